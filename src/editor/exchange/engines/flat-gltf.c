#include "editor/exchange/engines/flat-gltf.h"

/* Where in a byte's step its value is put: so that cutting and rounding both give that byte. */
#define WITHIN_STEP 0.4

typedef struct {
    uint16_t r, g, b, a;
} WideColor;

static json_object *named(const char *name)
{
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", name);
    return json;
}

json_object *sc_flat_gltf_add_root(ScGltfWriter *writer, const char *name)
{
    json_object *root = named(name);
    json_object *scene = json_object_new_object();
    sc_gltf_append(scene, "nodes", json_object_new_int(sc_gltf_writer_add(writer, "nodes", root)));
    sc_gltf_set_int(sc_gltf_writer_root(writer), "scene",
                    sc_gltf_writer_add(writer, "scenes", scene));
    return root;
}

json_object *sc_flat_gltf_add_node(ScGltfWriter *writer, json_object *parent, const char *name)
{
    json_object *node = named(name);
    sc_gltf_append(parent, "children",
                   json_object_new_int(sc_gltf_writer_add(writer, "nodes", node)));
    return node;
}

json_object *sc_flat_gltf_add_extras(json_object *node, const char *kind)
{
    json_object *extras =
        sc_gltf_set_object(sc_gltf_set_object(node, "extras"), SC_GLTF_EXTRAS_KEY);
    sc_gltf_set_text(extras, "kind", kind);
    return extras;
}

void sc_flat_gltf_place_sky(json_object *node, ScSkyPlace place)
{
    const float half = glm_rad(-place.yaw) / 2;
    sc_gltf_set_floats(node, "translation", place.centre.raw, 3);
    sc_gltf_set_floats(node, "rotation", (const float[]){0, sinf(half), 0, cosf(half)}, 4);
    sc_gltf_set_floats(node, "scale", glms_vec3_fill(place.radius).raw, 3);
}

/* Returns the attributes of the new primitive. */
static json_object *add_primitive(ScGltfWriter *writer, json_object *node, int indices,
                                  int material)
{
    if (sc_gltf_member(node, "mesh") == NULL)
        sc_gltf_set_int(node, "mesh",
                        sc_gltf_writer_add(writer, "meshes",
                                           named(sc_gltf_string(sc_gltf_member(node, "name")))));
    json_object *meshes = sc_gltf_member(sc_gltf_writer_root(writer), "meshes");
    json_object *primitive = json_object_new_object();
    sc_gltf_append(sc_gltf_follow(node, "mesh", meshes), "primitives", primitive);
    sc_gltf_set_int(primitive, "indices", indices);
    if (material >= 0)
        sc_gltf_set_int(primitive, "material", material);
    return sc_gltf_set_object(primitive, "attributes");
}

static void add_attribute(ScGltfWriter *writer, json_object *attributes, const char *key,
                          ScGltfStream stream, const GArray *elements)
{
    sc_gltf_set_int(attributes, key,
                    sc_gltf_writer_add_accessor(writer, stream, elements->data, elements->len));
}

static uint16_t widened(uint8_t byte, float power)
{
    const double unit = byte == 0 ? 0 : MIN((byte + WITHIN_STEP) / UINT8_MAX, 1);
    return (uint16_t)lround(UINT16_MAX * (power == 1 ? unit : pow(unit, 1 / power)));
}

void sc_flat_gltf_add_primitive(ScGltfWriter *writer, json_object *node,
                                const ScDrawBatch *draw_batch, int material, float color_power)
{
    const int indices = sc_gltf_writer_add_accessor(
        writer, SC_STREAM_SHORT_INDICES, draw_batch->indices->data, draw_batch->indices->len);
    json_object *attributes = add_primitive(writer, node, indices, material);
    add_attribute(writer, attributes, "POSITION", SC_STREAM_POSITIONS, draw_batch->positions);
    add_attribute(writer, attributes, "NORMAL", SC_STREAM_NORMALS, draw_batch->normals);
    add_attribute(writer, attributes, "TEXCOORD_0", SC_STREAM_UVS, draw_batch->uvs);
    g_autoptr(GArray) colors = g_array_new(FALSE, FALSE, sizeof(WideColor));
    for (guint i = 0; i < draw_batch->positions->len; i++) {
        const ScRgba color = sc_draw_batch_colors(draw_batch, 0)[i];
        const WideColor wide = {widened(color.r, color_power), widened(color.g, color_power),
                                widened(color.b, color_power), widened(color.a, 1)};
        g_array_append_val(colors, wide);
    }
    add_attribute(writer, attributes, "COLOR_0", SC_STREAM_COLORS, colors);
}

guint sc_flat_gltf_add_triangles(ScGltfWriter *writer, json_object *node, const vec3s *positions,
                                 const uint32_t *indices, guint triangle_count, float metres,
                                 int material)
{
    const size_t count = 3 * (size_t)triangle_count;
    g_autoptr(GHashTable) slots = g_hash_table_new(NULL, NULL); /* an index to the new one + 1 */
    g_autoptr(GArray) used = g_array_new(FALSE, FALSE, sizeof(vec3s));
    g_autofree uint32_t *corners = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        gpointer key = GUINT_TO_POINTER(indices[i]);
        if (!g_hash_table_contains(slots, key)) {
            const vec3s position = glms_vec3_scale(positions[indices[i]], metres);
            g_hash_table_insert(slots, key,
                                GUINT_TO_POINTER(g_array_append_val(used, position)->len));
        }
        corners[i] = GPOINTER_TO_UINT(g_hash_table_lookup(slots, key)) - 1;
    }
    const int accessor =
        sc_gltf_writer_add_accessor(writer, SC_STREAM_LONG_INDICES, corners, count);
    add_attribute(writer, add_primitive(writer, node, accessor, material), "POSITION",
                  SC_STREAM_POSITIONS, used);
    return used->len;
}

GBytes *sc_flat_gltf_finish(ScGltfWriter *writer, GError **error)
{
    g_autoptr(GBytes) buffer = sc_gltf_writer_finish(writer, NULL);
    return sc_glb_pack(sc_gltf_writer_root(writer), buffer, error);
}
