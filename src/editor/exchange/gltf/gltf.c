#include "editor/exchange/gltf/gltf.h"

#include <glib/gi18n.h>
#include <string.h>

#define GLB_MAGIC 0x46546c67U /* "glTF" */
#define GLB_VERSION 2
#define JSON_CHUNK 0x4e4f534aU
#define BINARY_CHUNK 0x004e4942U
#define CHUNK_ALIGNMENT 4

typedef struct {
    uint32_t magic, version, length;
} Header;

typedef struct {
    uint32_t length, type;
} Chunk;

static bool read_at(GBytes *file, size_t offset, gpointer out, size_t size)
{
    gconstpointer data = g_bytes_get_region(file, size, offset, 1);
    if (data != NULL)
        memcpy(out, data, size);
    return data != NULL;
}

bool sc_glb_has_magic(GBytes *file)
{
    uint32_t magic = 0;
    return read_at(file, 0, &magic, sizeof magic) && magic == GLB_MAGIC;
}

/* NULL when no whole chunk of this type is there. */
static GBytes *read_chunk(GBytes *file, size_t offset, uint32_t type)
{
    Chunk chunk;
    if (!read_at(file, offset, &chunk, sizeof chunk) || chunk.type != type ||
        chunk.length > g_bytes_get_size(file) - offset - sizeof chunk)
        return NULL;
    return g_bytes_new_from_bytes(file, offset + sizeof chunk, chunk.length);
}

static size_t aligned(size_t size)
{
    return (size + CHUNK_ALIGNMENT - 1) / CHUNK_ALIGNMENT * CHUNK_ALIGNMENT;
}

bool sc_glb_unpack(GBytes *file, GBytes **json, GBytes **binary, GError **error)
{
    Header header;
    if (!read_at(file, 0, &header, sizeof header) || header.length > g_bytes_get_size(file))
        return sc_fail(error, SC_ERROR_INVALID,
                       _("the file ends too early; it may have been cut off"));
    if (header.version != GLB_VERSION)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("this is glTF version %u; export it again as glTF 2.0"), header.version);
    g_autoptr(GBytes) text = read_chunk(file, sizeof header, JSON_CHUNK);
    if (text == NULL)
        return sc_fail(error, SC_ERROR_INVALID, _("the file is damaged: it has no JSON chunk"));
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size);
    *binary = read_chunk(file, sizeof header + sizeof(Chunk) + aligned(size), BINARY_CHUNK);
    if (*binary == NULL)
        *binary = g_bytes_new(NULL, 0);
    /* Some programs pad with zeros and not with spaces. */
    while (size > 0 && data[size - 1] == '\0')
        size--;
    *json = g_bytes_new_from_bytes(text, 0, size);
    return true;
}

static void append_chunk(GString *out, uint32_t type, const char *data, size_t size, char padding)
{
    const Chunk chunk = {aligned(size), type};
    g_string_append_len(out, (const char *)&chunk, sizeof chunk);
    g_string_append_len(out, data, (gssize)size);
    for (size_t i = size; i < chunk.length; i++)
        g_string_append_c(out, padding);
}

GBytes *sc_glb_pack(json_object *json, GBytes *binary, GError **error)
{
    const char *text = sc_json_text(json);
    const size_t binary_size = g_bytes_get_size(binary);
    const size_t text_size = text != NULL ? strlen(text) : 0;
    const size_t size = sizeof(Header) + sizeof(Chunk) + aligned(text_size) +
                        (binary_size > 0 ? sizeof(Chunk) + aligned(binary_size) : 0);
    if (text == NULL || size > UINT32_MAX) {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED, _("a GLB file cannot be over 4 GB"));
        return NULL;
    }
    const Header header = {GLB_MAGIC, GLB_VERSION, size};
    GString *out = g_string_sized_new(size);
    g_string_append_len(out, (const char *)&header, sizeof header);
    append_chunk(out, JSON_CHUNK, text, text_size, ' ');
    if (binary_size > 0)
        append_chunk(out, BINARY_CHUNK, g_bytes_get_data(binary, NULL), binary_size, '\0');
    return g_string_free_to_bytes(out);
}

json_object *sc_gltf_member(json_object *object, const char *key)
{
    return json_object_is_type(object, json_type_object) ? json_object_object_get(object, key)
                                                         : NULL;
}

size_t sc_gltf_length(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

json_object *sc_gltf_entry(json_object *list, size_t index)
{
    return index < sc_gltf_length(list) ? json_object_array_get_idx(list, index) : NULL;
}

json_object *sc_gltf_follow(json_object *object, const char *key, json_object *list)
{
    const double index = sc_gltf_number(sc_gltf_member(object, key), -1);
    return index >= 0 && index <= UINT32_MAX ? sc_gltf_entry(list, (size_t)index) : NULL;
}

const char *sc_gltf_string(json_object *value)
{
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

double sc_gltf_number(json_object *value, double fallback)
{
    const bool number =
        json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    return number ? json_object_get_double(value) : fallback;
}
