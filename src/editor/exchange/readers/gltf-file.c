#include "editor/exchange/readers/gltf-file.h"

#include "editor/exchange/scene/input-file.h"

#include <glib/gi18n.h>
#include <meshoptimizer.h>
#include <string.h>

#define BASE64_MARK ";base64,"
/* In bytes, by the specification of meshopt compression. */
#define MAX_PACKED_STRIDE 256
#define MAX_UNPACKED_SIZE ((size_t)SC_MAX_FILE_MEGABYTES << 20U)

json_object *sc_gltf_extension(json_object *owner, const char *name)
{
    return sc_gltf_member(sc_gltf_member(owner, "extensions"), name);
}

json_object *sc_gltf_own_extras(json_object *owner)
{
    return sc_gltf_member(sc_gltf_member(owner, "extras"), SC_GLTF_EXTRAS_KEY);
}

float sc_gltf_float(json_object *owner, const char *key, float fallback)
{
    const float value = (float)sc_gltf_number(sc_gltf_member(owner, key), fallback);
    return isfinite(value) ? value : fallback;
}

size_t sc_gltf_size(json_object *owner, const char *key, size_t fallback)
{
    json_object *member = sc_gltf_member(owner, key);
    const double value = sc_gltf_number(member, -1);
    if (member == NULL)
        return fallback;
    return value >= 0 && value <= UINT32_MAX ? (size_t)value : SIZE_MAX;
}

const char *sc_gltf_text(json_object *owner, const char *key)
{
    return sc_gltf_string(sc_gltf_member(owner, key));
}

void sc_gltf_floats(json_object *owner, const char *key, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (float)sc_gltf_number(sc_gltf_entry(sc_gltf_member(owner, key), i), values[i]);
}

json_object *sc_gltf_file_get(const ScGltfFile *file, json_object *owner, const char *key,
                              const char *list)
{
    return sc_gltf_follow(owner, key, sc_gltf_member(file->json, list));
}

bool sc_gltf_damaged(const char *part, GError **error)
{
    return sc_fail(error, SC_ERROR_INVALID, _("the file is damaged: one of its “%s” is wrong"),
                   part);
}

static bool check_extensions(const ScGltfFile *file, GError **error)
{
    static const char *const lossy[] = {"KHR_materials_variants", "KHR_materials_transmission",
                                        "KHR_texture_basisu", NULL};
    static const char *const understood[] = {
        "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",
        "EXT_texture_webp",           "FAST64_materials_n64",
        "KHR_draco_mesh_compression", "KHR_lights_punctual",
        "KHR_materials_unlit",        "KHR_materials_emissive_strength",
        "KHR_mesh_quantization",      "KHR_materials_pbrSpecularGlossiness",
        "KHR_meshopt_compression",    "KHR_node_visibility",
        "KHR_texture_transform",      NULL,
    };
    json_object *required = sc_gltf_member(file->json, "extensionsRequired");
    for (size_t i = 0; i < sc_gltf_length(required); i++) {
        const char *name = sc_gltf_string(sc_gltf_entry(required, i));
        if (g_str_equal(name, "KHR_texture_basisu"))
            return sc_fail(
                error, SC_ERROR_UNSUPPORTED,
                _("its textures are compressed as KTX2 (%s); export it again with PNG or "
                  "JPEG textures"),
                name);
        if (!g_strv_contains(understood, name))
            sc_notes_name(file->source->notes, SC_NOTE_EXTENSION, name);
    }
    json_object *used = sc_gltf_member(file->json, "extensionsUsed");
    for (size_t i = 0; i < sc_gltf_length(used); i++) {
        const char *name = sc_gltf_string(sc_gltf_entry(used, i));
        if (g_strv_contains(lossy, name))
            sc_notes_name(file->source->notes, SC_NOTE_EXTENSION, name);
    }
    return true;
}

static json_object *meshopt_extension(json_object *owner)
{
    json_object *extension = sc_gltf_extension(owner, "EXT_meshopt_compression");
    return extension != NULL ? extension : sc_gltf_extension(owner, "KHR_meshopt_compression");
}

/* NULL for a URI that names a file. */
static GBytes *decode_data_uri(const char *uri)
{
    if (!g_str_has_prefix(uri, "data:"))
        return NULL;
    const char *mark = strstr(uri, BASE64_MARK);
    size_t size = 0;
    guchar *data = mark != NULL ? g_base64_decode(mark + strlen(BASE64_MARK), &size) : NULL;
    return g_bytes_new_take(data, size);
}

static GBytes *read_buffer_file(ScSource *source, const char *uri, GError **error)
{
    g_autofree char *path = sc_finder_find(source->finder, uri);
    if (path == NULL) {
        g_set_error(
            error, SC_ERROR, SC_ERROR_INVALID,
            sc_finder_has_refused(source->finder, uri)
                ? _("its geometry is in “%s”, which lies outside the scene’s folder and was "
                    "not read")
                : _("its geometry is in “%s”, which was not found; put that file beside it"),
            uri);
        return NULL;
    }
    GBytes *bytes = sc_input_file_read(source->status, path, error);
    if (bytes == NULL)
        g_prefix_error(error, "%s: ", uri);
    return bytes;
}

static bool read_buffer(ScGltfFile *file, json_object *buffer, GBytes *binary, GError **error)
{
    const char *uri = sc_gltf_text(buffer, "uri");
    /* It stands for what the packed data unpack to. */
    if (json_object_get_boolean(sc_gltf_member(meshopt_extension(buffer), "fallback")) ||
        (uri[0] == '\0' && binary == NULL))
        return true;
    GBytes *bytes = uri[0] == '\0' ? g_bytes_ref(binary) : decode_data_uri(uri);
    const bool separate = bytes == NULL;
    if (separate && (bytes = read_buffer_file(file->source, uri, error)) == NULL)
        return false;
    g_hash_table_insert(file->bytes, buffer, bytes);
    if (g_bytes_get_size(bytes) >= sc_gltf_size(buffer, "byteLength", 0))
        return true;
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                        _("the file ends too early; it may have been cut off"));
    if (separate)
        g_prefix_error(error, "%s: ", uri);
    return false;
}

ScGltfFile *sc_gltf_file_open(ScSource *source, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) text = NULL;
    g_autoptr(GBytes) binary = NULL;
    if (!sc_glb_has_magic(bytes))
        text = g_bytes_ref(bytes);
    else if (!sc_glb_unpack(bytes, &text, &binary, error))
        return NULL;
    g_autoptr(ScGltfFile) file = g_new(ScGltfFile, 1);
    *file = (ScGltfFile){
        source,
        sc_json_parse_object(text, error),
        .bytes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref),
        .shared = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    if (file->json == NULL)
        return NULL;
    json_object *asset = sc_gltf_member(file->json, "asset");
    if (sc_gltf_text(asset, "version")[0] != '2') {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("this is not glTF 2.0: its asset.version is “%s”"),
                    sc_gltf_text(asset, "version"));
        return NULL;
    }
    file->is_own = g_str_has_prefix(sc_gltf_text(asset, "generator"), SC_GLTF_GENERATOR " ");
    if (!check_extensions(file, error))
        return NULL;
    json_object *buffers = sc_gltf_member(file->json, "buffers");
    for (size_t i = 0; i < sc_gltf_length(buffers); i++) {
        if (!read_buffer(file, sc_gltf_entry(buffers, i), i == 0 ? binary : NULL, error))
            return NULL;
    }
    return g_steal_pointer(&file);
}

void sc_gltf_file_free(ScGltfFile *file)
{
    g_hash_table_unref(file->shared);
    g_hash_table_unref(file->bytes);
    json_object_put(file->json);
    g_free(file);
}

/* `range` is a buffer view, or its packed form. NULL if it does not lie in its buffer. */
static GBytes *slice(const ScGltfFile *file, json_object *range)
{
    GBytes *buffer =
        g_hash_table_lookup(file->bytes, sc_gltf_file_get(file, range, "buffer", "buffers"));
    const size_t offset = sc_gltf_size(range, "byteOffset", 0);
    const size_t length = sc_gltf_size(range, "byteLength", 0);
    const size_t size = sc_bytes_size(buffer);
    return buffer != NULL && offset <= size && length <= size - offset
               ? g_bytes_new_from_bytes(buffer, offset, length)
               : NULL;
}

/* The library asserts on a stride that does not suit, so each is checked first. */
static bool decode(json_object *packing, GBytes *packed, guint8 *out, size_t count, size_t stride)
{
    const char *mode = sc_gltf_text(packing, "mode");
    const char *filter = sc_gltf_text(packing, "filter");
    size_t size = 0;
    const unsigned char *data = g_bytes_get_data(packed, &size);
    const bool is_index = stride == sizeof(uint16_t) || stride == sizeof(uint32_t);
    if (g_str_equal(mode, "TRIANGLES"))
        return is_index && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(out, count, stride, data, size) == 0;
    if (g_str_equal(mode, "INDICES"))
        return is_index && meshopt_decodeIndexSequence(out, count, stride, data, size) == 0;
    if (stride % 4 != 0 || meshopt_decodeVertexBuffer(out, count, stride, data, size) != 0)
        return false;
    if (g_str_equal(filter, "OCTAHEDRAL") && stride <= 4 * sizeof(int16_t))
        meshopt_decodeFilterOct(out, count, stride);
    else if (g_str_equal(filter, "QUATERNION") && stride == 4 * sizeof(int16_t))
        meshopt_decodeFilterQuat(out, count, stride);
    else if (g_str_equal(filter, "EXPONENTIAL"))
        meshopt_decodeFilterExp(out, count, stride);
    else
        return filter[0] == '\0' || g_str_equal(filter, "NONE");
    return true;
}

static GBytes *unpack(const ScGltfFile *file, json_object *packing, GError **error)
{
    g_autoptr(GBytes) packed = slice(file, packing);
    const size_t count = sc_gltf_size(packing, "count", 0);
    const size_t stride = sc_gltf_size(packing, "byteStride", 0);
    if (packed == NULL || stride == 0 || stride > MAX_PACKED_STRIDE || count == 0 ||
        count > MAX_UNPACKED_SIZE / stride) {
        sc_gltf_damaged("bufferViews", error);
        return NULL;
    }
    g_autofree guint8 *out = g_malloc(count * stride);
    if (decode(packing, packed, out, count, stride))
        return g_bytes_new_take(g_steal_pointer(&out), count * stride);
    g_set_error_literal(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                        _("its meshopt data are damaged, or newer than this computer’s "
                          "meshoptimizer; export it again with EXT_meshopt_compression"));
    return NULL;
}

static GBytes *bytes_of_view(ScGltfFile *file, json_object *view, GError **error)
{
    GBytes *bytes = view != NULL ? g_hash_table_lookup(file->bytes, view) : NULL;
    if (bytes != NULL)
        return bytes;
    if (meshopt_extension(view) != NULL)
        bytes = unpack(file, meshopt_extension(view), error);
    else if (view == NULL || (bytes = slice(file, view)) == NULL)
        sc_gltf_damaged("bufferViews", error);
    if (bytes != NULL)
        g_hash_table_insert(file->bytes, view, bytes);
    return bytes;
}

GBytes *sc_gltf_file_view(ScGltfFile *file, json_object *owner, GError **error)
{
    return bytes_of_view(file, sc_gltf_file_get(file, owner, "bufferView", "bufferViews"), error);
}

ScImageReference sc_gltf_file_image(ScGltfFile *file, json_object *texture)
{
    json_object *image = sc_gltf_file_get(file, texture, "source", "images");
    if (image == NULL)
        image = sc_gltf_file_get(file, sc_gltf_extension(texture, "EXT_texture_webp"), "source",
                                 "images");
    if (image == NULL)
        return (ScImageReference){0};
    const char *uri = sc_gltf_text(image, "uri");
    if (uri[0] != '\0' && !g_str_has_prefix(uri, "data:"))
        return (ScImageReference){uri};
    GBytes *bytes = g_hash_table_lookup(file->bytes, image);
    if (bytes == NULL) {
        /* One that is damaged is empty, and gets a note when it is decoded. */
        GBytes *view = uri[0] == '\0' ? sc_gltf_file_view(file, image, NULL) : NULL;
        bytes = view != NULL ? g_bytes_ref(view) : decode_data_uri(uri[0] != '\0' ? uri : "data:");
        g_hash_table_insert(file->bytes, image, bytes);
    }
    json_object *own = sc_gltf_own_extras(image);
    return (ScImageReference){
        sc_gltf_text(image, "name"), bytes, sc_gltf_float(own, "texture_gain", 1),
        bytes_of_view(file, sc_gltf_file_get(file, own, "overflow", "bufferViews"), NULL)};
}
