#include "editor/exchange/scene/gltf-input.h"

#include "editor/exchange/gltf/gltf.h"
#include "editor/exchange/scene/input-file.h"

#include <glib/gi18n.h>
#include <json_visit.h>
#include <string.h>

/* Where a node's real name is kept. */
#define NAME_KEY "sconce_name"
/* The modes of a primitive that make triangles. */
#define MODE_TRIANGLES 4
#define MODE_STRIP 5
#define MODE_FAN 6

static bool check_extensions(ScSource *source, GError **error)
{
    static const char *const packing[] = {"EXT_meshopt_compression", "KHR_meshopt_compression",
                                          "KHR_mesh_quantization", NULL};
    static const char *const lossy[] = {"EXT_mesh_gpu_instancing", "KHR_materials_variants",
                                        "KHR_materials_transmission", "KHR_texture_basisu", NULL};
    static const char *const understood[] = {"KHR_materials_unlit",
                                             "KHR_texture_transform",
                                             "KHR_lights_punctual",
                                             "KHR_draco_mesh_compression",
                                             "KHR_materials_pbrSpecularGlossiness",
                                             NULL};
    json_object *required = sc_gltf_member(source->gltf, "extensionsRequired");
    for (size_t i = 0; i < sc_gltf_length(required); i++) {
        const char *name = sc_gltf_string(sc_gltf_entry(required, i));
        if (g_strv_contains(packing, name))
            return sc_fail(error, SC_ERROR_UNSUPPORTED,
                           _("its meshes are packed with %s; export it again without compression"),
                           name);
        if (g_str_equal(name, "KHR_texture_basisu"))
            return sc_fail(
                error, SC_ERROR_UNSUPPORTED,
                _("its textures are compressed as KTX2 (%s); export it again with PNG or "
                  "JPEG textures"),
                name);
        if (!g_strv_contains(understood, name))
            sc_notes_name(source->notes, SC_NOTE_EXTENSION, name);
    }
    json_object *used = sc_gltf_member(source->gltf, "extensionsUsed");
    for (size_t i = 0; i < sc_gltf_length(used); i++) {
        const char *name = sc_gltf_string(sc_gltf_entry(used, i));
        if (g_strv_contains(lossy, name))
            sc_notes_name(source->notes, SC_NOTE_EXTENSION, name);
    }
    return true;
}

static bool check_buffer(ScSource *source, json_object *buffer, GError **error)
{
    const char *uri = sc_gltf_string(sc_gltf_member(buffer, "uri"));
    if (uri[0] == '\0' || g_str_has_prefix(uri, "data:"))
        return true;
    g_autofree char *path = sc_finder_find(source->finder, uri);
    if (path == NULL)
        return sc_fail(error, SC_ERROR_INVALID,
                       _("its geometry is in “%s”, which was not found; put that file beside it"),
                       uri);
    g_autoptr(GBytes) bytes = sc_input_file_read(source->status, path, error);
    if (bytes == NULL) {
        g_prefix_error(error, "%s: ", uri);
        return false;
    }
    if ((double)g_bytes_get_size(bytes) < sc_gltf_number(sc_gltf_member(buffer, "byteLength"), 0))
        return sc_fail(error, SC_ERROR_INVALID,
                       _("%s: the file ends too early; it may have been cut off"), uri);
    return true;
}

/* The "attributes" object of every primitive. */
static GPtrArray *list_attributes(json_object *gltf)
{
    GPtrArray *list = g_ptr_array_new();
    json_object *meshes = sc_gltf_member(gltf, "meshes");
    for (size_t i = 0; i < sc_gltf_length(meshes); i++) {
        json_object *primitives = sc_gltf_member(sc_gltf_entry(meshes, i), "primitives");
        for (size_t each = 0; each < sc_gltf_length(primitives); each++)
            g_ptr_array_add(list, sc_gltf_member(sc_gltf_entry(primitives, each), "attributes"));
    }
    return list;
}

/* Assimp takes the bytes of these for floats whatever they are. */
static bool check_attributes(json_object *gltf, json_object *attributes, GError **error)
{
    static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD_0", "TEXCOORD_1"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        json_object *accessor =
            sc_gltf_follow(attributes, names[i], sc_gltf_member(gltf, "accessors"));
        if (sc_gltf_number(sc_gltf_member(accessor, "componentType"), SC_GLTF_FLOAT) !=
            SC_GLTF_FLOAT)
            return sc_fail(error, SC_ERROR_UNSUPPORTED,
                           _("its %s values are packed into integers; export it again without "
                             "quantisation"),
                           names[i]);
    }
    return true;
}

static bool check_contents(ScSource *source, GError **error)
{
    json_object *gltf = source->gltf;
    const char *version = sc_gltf_string(sc_gltf_member(sc_gltf_member(gltf, "asset"), "version"));
    if (version[0] != '2')
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("this is not glTF 2.0: its asset.version is “%s”"), version);
    if (!check_extensions(source, error))
        return false;
    json_object *buffers = sc_gltf_member(gltf, "buffers");
    for (size_t i = 0; i < sc_gltf_length(buffers); i++) {
        if (!check_buffer(source, sc_gltf_entry(buffers, i), error))
            return false;
    }
    g_autoptr(GPtrArray) attributes = list_attributes(gltf);
    for (guint i = 0; i < attributes->len; i++) {
        if (!check_attributes(gltf, attributes->pdata[i], error))
            return false;
    }
    return true;
}

/* glTF lets an integer be written 1.0, which Assimp reads as missing. */
static int respell_number(json_object *value, int flags, json_object *parent, const char *key,
                          size_t *index, void *all_finite)
{
    if (!json_object_is_type(value, json_type_double))
        return JSON_C_VISIT_RETURN_CONTINUE;
    const double number = json_object_get_double(value);
    if (!isfinite(number))
        *(bool *)all_finite = false;
    if (number == trunc(number) && fabs(number) <= UINT32_MAX)
        json_object_set_serializer(value, json_object_userdata_to_json_string,
                                   g_strdup_printf("%.0f", number + 0.0),
                                   json_object_free_userdata);
    return JSON_C_VISIT_RETURN_CONTINUE;
}

static void rename_nodes(json_object *gltf)
{
    json_object *nodes = sc_gltf_member(gltf, "nodes");
    for (size_t i = 0; i < sc_gltf_length(nodes); i++) {
        json_object *node = sc_gltf_entry(nodes, i);
        if (!json_object_is_type(node, json_type_object))
            continue;
        g_autofree char *index = g_strdup_printf("%zu", i);
        json_object_object_add(node, NAME_KEY, json_object_get(sc_gltf_member(node, "name")));
        json_object_object_add(node, "name", json_object_new_string(index));
    }
}

/* The transform may name a set of coordinates of its own, which Assimp overlooks. */
static void lift_uv_sets(json_object *gltf)
{
    json_object *materials = sc_gltf_member(gltf, "materials");
    for (size_t i = 0; i < sc_gltf_length(materials); i++) {
        json_object *pbr = sc_gltf_member(sc_gltf_entry(materials, i), "pbrMetallicRoughness");
        json_object *use = sc_gltf_member(pbr, "baseColorTexture");
        json_object *transform =
            sc_gltf_member(sc_gltf_member(use, "extensions"), "KHR_texture_transform");
        json_object *set = sc_gltf_member(transform, "texCoord");
        if (set != NULL)
            json_object_object_add(use, "texCoord", json_object_get(set));
    }
}

/* Puts an export's _LIGHT, which Assimp drops, in the place of COLOR_0. False if any is missing. */
static bool use_unclipped_colors(json_object *gltf)
{
    g_autoptr(GPtrArray) attributes = list_attributes(gltf);
    for (guint i = 0; i < attributes->len; i++) {
        if (sc_gltf_member(attributes->pdata[i], "_LIGHT") == NULL)
            return false;
    }
    for (guint i = 0; i < attributes->len; i++)
        json_object_object_add(attributes->pdata[i], "COLOR_0",
                               json_object_get(sc_gltf_member(attributes->pdata[i], "_LIGHT")));
    return true;
}

GBytes *sc_gltf_input_prepare(ScSource *source, GBytes *file, GError **error)
{
    g_autoptr(GBytes) text = NULL;
    g_autoptr(GBytes) binary = NULL;
    if (!sc_glb_has_magic(file)) {
        text = g_bytes_ref(file);
        binary = g_bytes_new(NULL, 0);
    } else if (!sc_glb_unpack(file, &text, &binary, error)) {
        return NULL;
    }
    json_object *gltf = sc_json_parse_object(text, error);
    source->gltf = gltf;
    if (gltf == NULL || !check_contents(source, error))
        return NULL;

    const size_t scenes = sc_gltf_length(sc_gltf_member(gltf, "scenes"));
    sc_notes_count(source->notes, SC_NOTE_OTHER_SCENES, MAX(scenes, 1) - 1);
    if (!source->options.as_figure) {
        sc_notes_count(source->notes, SC_NOTE_ANIMATIONS,
                       sc_gltf_length(sc_gltf_member(gltf, "animations")));
        json_object_object_del(gltf, "animations");
    }
    bool all_finite = true;
    json_c_visit(gltf, 0, respell_number, &all_finite);
    if (!all_finite) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            _("it holds NaN or Infinity, which glTF does not allow"));
        return NULL;
    }
    source->colors_are_final = sc_gltf_input_is_own(gltf) && use_unclipped_colors(gltf);
    rename_nodes(gltf);
    lift_uv_sets(gltf);
    if (g_bytes_get_size(binary) > 0)
        return sc_glb_pack(gltf, binary, error);
    const char *copy = sc_json_text(gltf);
    return g_bytes_new(copy, strlen(copy));
}

json_object *sc_gltf_input_node(json_object *gltf, const char *assimp_name, const char **name)
{
    guint64 index = 0;
    json_object *node = NULL;
    if (g_ascii_string_to_unsigned(assimp_name, 10, 0, UINT32_MAX, &index, NULL))
        node = sc_gltf_entry(sc_gltf_member(gltf, "nodes"), index);
    *name = sc_gltf_string(sc_gltf_member(node, NAME_KEY));
    if ((*name)[0] == '\0')
        *name = sc_gltf_string(
            sc_gltf_member(sc_gltf_follow(node, "mesh", sc_gltf_member(gltf, "meshes")), "name"));
    return node;
}

size_t sc_gltf_input_triangles(json_object *gltf, json_object *node)
{
    json_object *accessors = sc_gltf_member(gltf, "accessors");
    json_object *mesh = sc_gltf_follow(node, "mesh", sc_gltf_member(gltf, "meshes"));
    json_object *primitives = sc_gltf_member(mesh, "primitives");
    size_t triangles = 0;
    for (size_t i = 0; i < sc_gltf_length(primitives); i++) {
        json_object *primitive = sc_gltf_entry(primitives, i);
        json_object *corners = sc_gltf_follow(primitive, "indices", accessors);
        if (corners == NULL)
            corners =
                sc_gltf_follow(sc_gltf_member(primitive, "attributes"), "POSITION", accessors);
        const double count = sc_gltf_number(sc_gltf_member(corners, "count"), 0);
        const double mode = sc_gltf_number(sc_gltf_member(primitive, "mode"), MODE_TRIANGLES);
        if (mode == MODE_TRIANGLES)
            triangles += (size_t)CLAMP(count / 3, 0, UINT32_MAX);
        else if (mode == MODE_STRIP || mode == MODE_FAN)
            triangles += (size_t)CLAMP(count - 2, 0, UINT32_MAX);
    }
    return triangles;
}

bool sc_gltf_input_is_own(json_object *gltf)
{
    json_object *generator = sc_gltf_member(sc_gltf_member(gltf, "asset"), "generator");
    return g_str_has_prefix(sc_gltf_string(generator), SC_GLTF_GENERATOR " ");
}
