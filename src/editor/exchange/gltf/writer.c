#include "editor/exchange/gltf/writer.h"

#include "config.h"

#define VERTEX_TARGET 34962
#define INDEX_TARGET 34963
#define VIEW_ALIGNMENT 4

typedef struct {
    const char *type;
    ScGltfComponent component;
    size_t size; /* of one element */
    bool normalised;
    int target;
} Layout;

static const Layout layouts[SC_STREAM_COUNT] = {
    [SC_STREAM_POSITIONS] = {"VEC3", SC_GLTF_FLOAT, 12, false, VERTEX_TARGET},
    [SC_STREAM_NORMALS] = {"VEC3", SC_GLTF_FLOAT, 12, false, VERTEX_TARGET},
    [SC_STREAM_UVS] = {"VEC2", SC_GLTF_FLOAT, 8, false, VERTEX_TARGET},
    [SC_STREAM_COLORS] = {"VEC4", SC_GLTF_UNSIGNED_SHORT, 8, true, VERTEX_TARGET},
    [SC_STREAM_LIGHTS] = {"VEC4", SC_GLTF_UNSIGNED_BYTE, 4, true, VERTEX_TARGET},
    [SC_STREAM_SHORT_INDICES] = {"SCALAR", SC_GLTF_UNSIGNED_SHORT, 2, false, INDEX_TARGET},
    [SC_STREAM_LONG_INDICES] = {"SCALAR", SC_GLTF_UNSIGNED_INT, 4, false, INDEX_TARGET},
};

struct ScGltfWriter {
    json_object *root;
    GPtrArray *contents;        /* a GString for each buffer view */
    int views[SC_STREAM_COUNT]; /* -1 until the stream is used */
};

void sc_gltf_set_int(json_object *object, const char *key, int64_t value)
{
    json_object_object_add(object, key, json_object_new_int64(value));
}

void sc_gltf_set_bool(json_object *object, const char *key, bool value)
{
    json_object_object_add(object, key, json_object_new_boolean(value));
}

void sc_gltf_set_float(json_object *object, const char *key, float value)
{
    json_object_object_add(object, key, sc_json_new_float(value));
}

void sc_gltf_set_floats(json_object *object, const char *key, const float *values, int count)
{
    json_object *list = json_object_new_array_ext(count);
    for (int i = 0; i < count; i++)
        json_object_array_add(list, sc_json_new_float(values[i]));
    json_object_object_add(object, key, list);
}

void sc_gltf_set_text(json_object *object, const char *key, const char *text)
{
    if (text != NULL && text[0] != '\0')
        json_object_object_add(object, key, json_object_new_string(text));
}

json_object *sc_gltf_set_object(json_object *object, const char *key)
{
    json_object *member = json_object_new_object();
    json_object_object_add(object, key, member);
    return member;
}

int sc_gltf_append(json_object *object, const char *key, json_object *entry)
{
    json_object *list = json_object_object_get(object, key);
    if (list == NULL) {
        list = json_object_new_array_ext(1);
        json_object_object_add(object, key, list);
    }
    json_object_array_add(list, entry);
    return (int)json_object_array_length(list) - 1;
}

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

ScGltfWriter *sc_gltf_writer_new(void)
{
    ScGltfWriter *writer = g_new(ScGltfWriter, 1);
    writer->root = json_object_new_object();
    writer->contents = g_ptr_array_new_with_free_func(free_string);
    for (ScGltfStream stream = 0; stream < SC_STREAM_COUNT; stream++)
        writer->views[stream] = -1;
    json_object *asset = sc_gltf_set_object(writer->root, "asset");
    sc_gltf_set_text(asset, "version", "2.0");
    sc_gltf_set_text(asset, "generator", SC_GLTF_GENERATOR " " SC_VERSION);
    return writer;
}

void sc_gltf_writer_free(ScGltfWriter *writer)
{
    json_object_put(writer->root);
    g_ptr_array_unref(writer->contents);
    g_free(writer);
}

json_object *sc_gltf_writer_root(const ScGltfWriter *writer)
{
    return writer->root;
}

int sc_gltf_writer_add(ScGltfWriter *writer, const char *list, json_object *entry)
{
    return sc_gltf_append(writer->root, list, entry);
}

/* `layout` is NULL for an image. The offset and length follow when the file is finished. */
static int add_view(ScGltfWriter *writer, const Layout *layout, GString *contents)
{
    json_object *view = json_object_new_object();
    sc_gltf_set_int(view, "buffer", 0);
    if (layout != NULL)
        sc_gltf_set_int(view, "target", layout->target);
    if (layout != NULL && layout->target == VERTEX_TARGET)
        sc_gltf_set_int(view, "byteStride", (int64_t)layout->size);
    g_ptr_array_add(writer->contents, contents);
    return sc_gltf_writer_add(writer, "bufferViews", view);
}

int sc_gltf_writer_add_view(ScGltfWriter *writer, GBytes *bytes)
{
    return add_view(writer, NULL,
                    g_string_new_len(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
}

static void set_extremes(json_object *accessor, const vec3s *positions, size_t count)
{
    ScBounds bounds = sc_bounds_empty();
    for (size_t i = 0; i < count; i++)
        bounds = sc_bounds_add(bounds, positions[i]);
    sc_gltf_set_floats(accessor, "min", bounds.min.raw, 3);
    sc_gltf_set_floats(accessor, "max", bounds.max.raw, 3);
}

int sc_gltf_writer_add_accessor(ScGltfWriter *writer, ScGltfStream stream, gconstpointer elements,
                                size_t count)
{
    const Layout *layout = &layouts[stream];
    if (writer->views[stream] < 0)
        writer->views[stream] = add_view(writer, layout, g_string_new(NULL));
    GString *contents = writer->contents->pdata[writer->views[stream]];
    json_object *accessor = json_object_new_object();
    sc_gltf_set_int(accessor, "bufferView", writer->views[stream]);
    sc_gltf_set_int(accessor, "byteOffset", (int64_t)contents->len);
    sc_gltf_set_int(accessor, "componentType", layout->component);
    if (layout->normalised)
        sc_gltf_set_bool(accessor, "normalized", true);
    sc_gltf_set_int(accessor, "count", (int64_t)count);
    sc_gltf_set_text(accessor, "type", layout->type);
    if (stream == SC_STREAM_POSITIONS)
        set_extremes(accessor, elements, count);
    g_string_append_len(contents, elements, (gssize)(count * layout->size));
    return sc_gltf_writer_add(writer, "accessors", accessor);
}

GBytes *sc_gltf_writer_finish(ScGltfWriter *writer, const char *uri)
{
    GString *binary = g_string_new(NULL);
    for (guint i = 0; i < writer->contents->len; i++) {
        const GString *contents = writer->contents->pdata[i];
        json_object *view = sc_gltf_entry(sc_gltf_member(writer->root, "bufferViews"), i);
        sc_gltf_set_int(view, "byteOffset", (int64_t)binary->len);
        sc_gltf_set_int(view, "byteLength", (int64_t)contents->len);
        g_string_append_len(binary, contents->str, (gssize)contents->len);
        while (binary->len % VIEW_ALIGNMENT != 0)
            g_string_append_c(binary, '\0');
    }
    g_ptr_array_set_size(writer->contents, 0);
    if (binary->len > 0) {
        json_object *buffer = json_object_new_object();
        sc_gltf_set_text(buffer, "uri", uri);
        sc_gltf_set_int(buffer, "byteLength", (int64_t)binary->len);
        sc_gltf_writer_add(writer, "buffers", buffer);
    }
    return g_string_free_to_bytes(binary);
}
