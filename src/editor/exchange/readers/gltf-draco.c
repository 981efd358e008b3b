#include "editor/exchange/readers/gltf-draco.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <glib/gi18n.h>

/* Assimp hands on the colour sets of a mesh as they are, so every attribute poses as one. */
static char *alias_of(size_t place)
{
    return place == 0 ? g_strdup("POSITION") : g_strdup_printf("COLOR_%zu", place - 1);
}

static void append_accessor(GString *list, json_object *json)
{
    g_string_append_printf(list, "%s{'componentType': %zu, 'count': %zu, 'type': '%s'}",
                           list->len > 0 ? "," : "", sc_gltf_size(json, "componentType", 0),
                           sc_gltf_size(json, "count", 0),
                           sc_accessor_width(json) > 0 ? sc_gltf_text(json, "type") : "");
}

/* A GLB of nothing but this primitive. `wanted` has indices into `names`. */
static GBytes *isolate(ScGltfFile *file, json_object *primitive, const char *const *names,
                       const GArray *wanted, GError **error)
{
    json_object *draco = sc_gltf_extension(primitive, SC_DRACO_EXTENSION);
    GBytes *data = sc_gltf_file_view(file, draco, error);
    if (data == NULL)
        return NULL;
    g_autoptr(GString) accessors = g_string_new(NULL);
    g_autoptr(GString) plain = g_string_new(NULL);
    g_autoptr(GString) packed = g_string_new(NULL);
    for (guint i = 0; i < wanted->len; i++) {
        const char *name = names[g_array_index(wanted, size_t, i)];
        g_autofree char *alias = alias_of(i);
        append_accessor(accessors, sc_gltf_file_get(file, sc_gltf_member(primitive, "attributes"),
                                                    name, "accessors"));
        g_string_append_printf(plain, "%s'%s': %u", i > 0 ? "," : "", alias, i);
        g_string_append_printf(packed, "%s'%s': %zu", i > 0 ? "," : "", alias,
                               sc_gltf_size(sc_gltf_member(draco, "attributes"), name, 0));
    }
    append_accessor(accessors, sc_gltf_file_get(file, primitive, "indices", "accessors"));
    const size_t size = g_bytes_get_size(data);
    g_autofree char *text = g_strdup_printf(
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
        " 'nodes': [{'mesh': 0}], 'extensionsUsed': ['" SC_DRACO_EXTENSION "'],"
        " 'extensionsRequired': ['" SC_DRACO_EXTENSION "'], 'buffers': [{'byteLength': %zu}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'accessors': [%s],"
        " 'meshes': [{'primitives': [{'attributes': {%s}, 'indices': %u, 'extensions':"
        " {'" SC_DRACO_EXTENSION "': {'bufferView': 0, 'attributes': {%s}}}}]}]}",
        size, size, accessors->str, plain->str, wanted->len, packed->str);
    g_autoptr(json_object) json = json_tokener_parse(g_strdelimit(text, "'", '"'));
    return sc_glb_pack(json, data, error);
}

static void take_attribute(const struct aiMesh *mesh, size_t place, json_object *json,
                           ScAccessor *out)
{
    const float *values =
        place == 0 ? (const float *)mesh->mVertices : (const float *)mesh->mColors[place - 1];
    const size_t stride = place == 0 ? 3 : 4;
    /* Assimp takes every integer colour for a normalised one. */
    const bool whole = place > 0 && sc_accessor_range(json) > 1 &&
                       !json_object_get_boolean(sc_gltf_member(json, "normalized"));
    *out =
        (ScAccessor){values != NULL ? mesh->mNumVertices : 0, MIN(sc_accessor_width(json), stride)};
    out->values = g_new(double, out->count * out->width);
    for (size_t i = 0; values != NULL && i < out->count * out->width; i++) {
        const double value = values[i / out->width * stride + i % out->width];
        out->values[i] = whole ? round(value * sc_accessor_range(json)) : value;
    }
}

static void take_indices(const struct aiMesh *mesh, ScAccessor *out)
{
    *out = (ScAccessor){0, 1, g_new(double, 3 * (size_t)mesh->mNumFaces)};
    for (guint i = 0; i < mesh->mNumFaces; i++) {
        for (guint each = 0; mesh->mFaces[i].mNumIndices == 3 && each < 3; each++)
            out->values[out->count++] = mesh->mFaces[i].mIndices[each];
    }
}

bool sc_draco_decode(ScGltfFile *file, json_object *primitive, const char *const *names,
                     size_t count, ScAccessor *attributes, ScAccessor *indices, GError **error)
{
    g_assert(count <= SC_DRACO_MAX_ATTRIBUTES + 1);
    json_object *packed =
        sc_gltf_member(sc_gltf_extension(primitive, SC_DRACO_EXTENSION), "attributes");
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || sc_gltf_member(packed, names[i]) != NULL)
            g_array_append_val(wanted, i);
    }
    g_autoptr(GBytes) glb = isolate(file, primitive, names, wanted, error);
    if (glb == NULL)
        return false;
    const struct aiScene *scene =
        aiImportFileFromMemory(g_bytes_get_data(glb, NULL), g_bytes_get_size(glb), 0, "glb");
    const bool decoded = scene != NULL && scene->mNumMeshes == 1;
    for (guint i = 0; decoded && i < wanted->len; i++) {
        const size_t which = g_array_index(wanted, size_t, i);
        json_object *json = sc_gltf_file_get(file, sc_gltf_member(primitive, "attributes"),
                                             names[which], "accessors");
        take_attribute(scene->mMeshes[0], i, json, &attributes[which]);
    }
    if (decoded)
        take_indices(scene->mMeshes[0], indices);
    aiReleaseImport(scene);
    g_autofree char *cause = g_utf8_make_valid(aiGetErrorString(), -1);
    return decoded || sc_fail(error, SC_ERROR_INVALID, _("its Draco meshes cannot be decoded (%s)"),
                              g_strstrip(cause));
}
