#include "editor/exchange/readers/gltf-meshes.h"

#include "editor/exchange/readers/gltf-draco.h"
#include "editor/exchange/readers/gltf-materials.h"

typedef enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    STRIP,
    FAN
} Mode;

typedef enum {
    POSITION,
    NORMAL,
    UV,
    COLOR,
    JOINTS,
    WEIGHTS,
    MORE_JOINTS,
    MORE_WEIGHTS,
    ATTRIBUTE_COUNT,
} Attribute;

typedef struct {
    ScAccessor attributes[ATTRIBUTE_COUNT];
    ScAccessor indices;
    bool indexed;
    bool has_light; /* the colours are an export's _LIGHT */
} Data;

static void clear_data(Data *data)
{
    for (Attribute each = 0; each < ATTRIBUTE_COUNT; each++)
        sc_accessor_clear(&data->attributes[each]);
    sc_accessor_clear(&data->indices);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Data, clear_data)

static char *color_name(ScGltfFile *file, json_object *attributes)
{
    for (guint count = 0;; count++) {
        g_autofree char *name = g_strdup_printf("COLOR_%u", count);
        if (sc_gltf_member(attributes, name) == NULL)
            return g_strdup_printf("COLOR_%u", sc_source_color_layer(file->source, count));
    }
}

static bool read_data(ScGltfFile *file, json_object *json, guint uv_set, bool skinned, Data *data,
                      GError **error)
{
    json_object *attributes = sc_gltf_member(json, "attributes");
    g_autofree char *uv = g_strdup_printf("TEXCOORD_%u", uv_set);
    g_autofree char *color = color_name(file, attributes);
    data->has_light = file->is_own && sc_gltf_member(attributes, "_LIGHT") != NULL;
    data->indexed = sc_gltf_member(json, "indices") != NULL;
    const char *const names[ATTRIBUTE_COUNT] = {
        "POSITION",
        "NORMAL",
        sc_gltf_member(attributes, uv) != NULL ? uv : "TEXCOORD_0",
        data->has_light ? "_LIGHT" : color,
        "JOINTS_0",
        "WEIGHTS_0",
        "JOINTS_1",
        "WEIGHTS_1",
    };
    const size_t count = skinned ? ATTRIBUTE_COUNT : JOINTS;
    const bool compressed = sc_gltf_extension(json, SC_DRACO_EXTENSION) != NULL;
    if (compressed
            ? !sc_draco_decode(file, json, names, count, data->attributes, &data->indices, error)
            : !sc_accessor_read(file, json, "indices", &data->indices, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (data->attributes[i].width == 0 &&
            !sc_accessor_read(file, attributes, names[i], &data->attributes[i], error))
            return false;
    }
    /* Integer colours are always normalised, also where an exporter forgot to say so. */
    json_object *colors = sc_gltf_file_get(file, attributes, names[COLOR], "accessors");
    if (!json_object_get_boolean(sc_gltf_member(colors, "normalized")))
        data->attributes[COLOR].range = sc_accessor_range(colors);
    return true;
}

static uint32_t index_at(const Data *data, size_t place)
{
    const double index =
        data->indexed ? sc_accessor_number(&data->indices, place, 0) : (double)place;
    return index >= 0 && index < (double)data->attributes[POSITION].count ? (uint32_t)index
                                                                          : UINT32_MAX;
}

/* A primitive that uses a few of the vertices that it shares with others gets one for each corner,
 * so that it costs no more than its size. */
static bool is_unrolled(const Data *data)
{
    return data->indexed && data->indices.count < data->attributes[POSITION].count;
}

static size_t vertex_count(const Data *data)
{
    return is_unrolled(data) ? data->indices.count : data->attributes[POSITION].count;
}

/* Where the attributes have a vertex of the primitive. */
static size_t element_of(const Data *data, size_t vertex)
{
    return is_unrolled(data) ? index_at(data, vertex) : vertex;
}

static uint32_t corner_at(const Data *data, size_t place)
{
    const uint32_t index = index_at(data, place);
    return is_unrolled(data) && index != UINT32_MAX ? (uint32_t)place : index;
}

static void add_vertices(const ScSource *source, const Data *data, const ScGltfMaterial *material,
                         ScPrimitive *primitive)
{
    for (size_t each = 0; each < vertex_count(data); each++) {
        const size_t i = element_of(data, each);
        ScSourceVertex vertex = SC_PLAIN_VERTEX;
        sc_accessor_get(&data->attributes[POSITION], i, vertex.position.raw, 3);
        sc_accessor_get(&data->attributes[NORMAL], i, vertex.normal.raw, 3);
        vertex.has_uv = sc_accessor_get(&data->attributes[UV], i, vertex.uv.raw, 2);
        vec4s color = glms_vec4_one();
        sc_accessor_get(&data->attributes[COLOR], i, color.raw, 4);
        const vec3s shown = data->has_light ? glms_vec3_scale(glms_vec3(color), 2)
                                            : sc_display_color(glms_vec3(color));
        if (!material->ignores_vertex_color)
            vertex.color = glms_vec3_scale(shown, material->light_gain);
        if (!material->ignores_vertex_alpha)
            vertex.alpha = color.w;
        sc_primitive_add_vertex(primitive, source, &vertex);
    }
}

static void add_faces(const ScSource *source, const Data *data, size_t mode, ScPrimitive *primitive)
{
    const size_t count = data->indexed ? data->indices.count : data->attributes[POSITION].count;
    if (mode < TRIANGLES || mode > FAN) {
        sc_notes_count(source->notes, SC_NOTE_POINTS_AND_LINES, mode == LINES ? count / 2 : count);
        return;
    }
    for (size_t last = 2; last < count; last += mode == TRIANGLES ? 3 : 1) {
        const size_t odd = mode == STRIP ? last % 2 : 0;
        const uint32_t corners[] = {corner_at(data, mode == FAN ? 0 : last - 2 + odd),
                                    corner_at(data, last - 1 - odd), corner_at(data, last)};
        sc_primitive_add_polygon(primitive, source, corners, 3);
    }
}

static void add_influences(const Data *data, Attribute joints, Attribute weights,
                           GArray *influences)
{
    for (guint vertex = 0; data->attributes[joints].count > 0 && vertex < vertex_count(data);
         vertex++) {
        float numbers[4] = {0};
        float shares[4] = {0};
        sc_accessor_get(&data->attributes[joints], element_of(data, vertex), numbers, 4);
        sc_accessor_get(&data->attributes[weights], element_of(data, vertex), shares, 4);
        for (int i = 0; i < 4; i++) {
            if (numbers[i] >= 0 && numbers[i] <= UINT16_MAX)
                g_array_append_vals(influences,
                                    &(ScInfluence){vertex, (guint)numbers[i], shares[i]}, 1);
        }
    }
}

static bool add_primitive(ScGltfFile *file, json_object *json, const ScGltfMeshOptions *options,
                          ScSourceMesh *mesh, GError **error)
{
    const ScGltfMaterial *material = sc_gltf_material(
        file, options->plain ? NULL : sc_gltf_file_get(file, json, "material", "materials"));
    g_auto(Data) data = {0};
    if (!read_data(file, json, material->material->uv.set, mesh->skinned, &data, error))
        return false;
    ScSource *source = file->source;
    source->lit |= data.has_light;
    ScPrimitive *primitive = sc_source_mesh_add_primitive(mesh, material->material);
    add_vertices(source, &data, material, primitive);
    add_faces(source, &data, sc_gltf_size(json, "mode", TRIANGLES), primitive);
    sc_notes_count(source->notes, SC_NOTE_MORPH_TARGETS,
                   sc_gltf_length(sc_gltf_member(json, "targets")));
    if (mesh->skinned) {
        g_autoptr(GArray) influences = g_array_new(FALSE, FALSE, sizeof(ScInfluence));
        add_influences(&data, JOINTS, WEIGHTS, influences);
        add_influences(&data, MORE_JOINTS, MORE_WEIGHTS, influences);
        sc_primitive_skin(primitive, options->joints, influences, &options->fallback);
    }
    return true;
}

ScSourceMesh *sc_gltf_mesh_read(ScGltfFile *file, json_object *json,
                                const ScGltfMeshOptions *options, GError **error)
{
    ScSourceMesh *mesh = sc_source_add_mesh(file->source);
    mesh->skinned = options->joints != NULL;
    json_object *primitives = sc_gltf_member(json, "primitives");
    for (size_t i = 0; i < sc_gltf_length(primitives); i++) {
        if (!add_primitive(file, sc_gltf_entry(primitives, i), options, mesh, error))
            return NULL;
    }
    return mesh;
}
