#include "editor/exchange/gltf/meshes.h"

#include "editor/exchange/export/scenarios.h"
#include "editor/exchange/gltf/color-sets.h"
#include "model/level/level-query.h"

#include <cglm/struct/affine.h>

#define NO_ACCESSOR (-1)

/* The accessors that tiles share. */
typedef struct {
    int positions, normals, uvs;
    int first_indices; /* each part that has triangles takes the next one */
} Geometry;

typedef struct {
    uint16_t r, g, b, a;
} LinearColor;

struct ScGltfMeshes {
    ScGltfWriter *writer;
    ScGltfMaterials *materials;
    const ScLevel *level;
    const ScGains *gains;
    const ScLinearColors *colors;
    GHashTable *geometries; /* a mesh and its stretch, as text, to Geometry */
    GHashTable *color_sets; /* a mesh to ScColorSets */
};

ScGltfMeshes *sc_gltf_meshes_new(ScGltfWriter *writer, ScGltfMaterials *materials,
                                 const ScLevel *level, const ScGains *gains,
                                 const ScLinearColors *colors)
{
    ScGltfMeshes *meshes = g_new(ScGltfMeshes, 1);
    *meshes = (ScGltfMeshes){
        .writer = writer,
        .materials = materials,
        .level = level,
        .gains = gains,
        .colors = colors,
        .geometries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .color_sets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sc_color_sets_free),
    };
    return meshes;
}

void sc_gltf_meshes_free(ScGltfMeshes *meshes)
{
    g_hash_table_unref(meshes->geometries);
    g_hash_table_unref(meshes->color_sets);
    g_free(meshes);
}

static int add_uvs(const ScGltfMeshes *meshes, const ScMesh *mesh)
{
    const guint count = mesh->data.vertex_count;
    if (mesh->data.uvs != NULL)
        return sc_gltf_writer_add_accessor(meshes->writer, SC_STREAM_UVS, mesh->data.uvs, count);
    /* A textured primitive must have some. */
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        if (sc_level_material(meshes->level, run.material)->texture == SC_NO_ID)
            continue;
        g_autofree vec2s *zeros = g_new0(vec2s, count);
        return sc_gltf_writer_add_accessor(meshes->writer, SC_STREAM_UVS, zeros, count);
    }
    return NO_ACCESSOR;
}

static int add_indices(const ScGltfMeshes *meshes, const ScMesh *mesh, const ScMeshRun *run,
                       bool mirrored)
{
    const size_t count = 3 * (size_t)run->triangle_count;
    g_autofree uint32_t *wide = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const size_t corner = i % 3;
        wide[i] = run->indices[mirrored ? i - corner + (3 - corner) % 3 : i];
    }
    /* The index 65535 is reserved. */
    if (mesh->data.vertex_count > UINT16_MAX)
        return sc_gltf_writer_add_accessor(meshes->writer, SC_STREAM_LONG_INDICES, wide, count);
    g_autofree uint16_t *narrow = g_new(uint16_t, count);
    for (size_t i = 0; i < count; i++)
        narrow[i] = (uint16_t)wide[i];
    return sc_gltf_writer_add_accessor(meshes->writer, SC_STREAM_SHORT_INDICES, narrow, count);
}

static Geometry write_geometry(const ScGltfMeshes *meshes, const ScMesh *mesh, vec3s stretch)
{
    const guint count = mesh->data.vertex_count;
    const mat4s matrix = glms_scale_make(stretch);
    const mat3s normal_matrix = sc_matrix_for_normals(&matrix);
    const vec3s scale = glms_vec3_scale(stretch, sc_level_grid(meshes->level)->metres_per_cell);
    g_autofree vec3s *vectors = g_new(vec3s, count);
    Geometry geometry = {.first_indices = NO_ACCESSOR};
    for (guint i = 0; i < count; i++)
        vectors[i] = glms_vec3_mul(mesh->data.positions[i], scale);
    geometry.positions =
        sc_gltf_writer_add_accessor(meshes->writer, SC_STREAM_POSITIONS, vectors, count);
    for (guint i = 0; i < count; i++)
        vectors[i] = sc_matrix_normal(&normal_matrix, mesh->data.normals[i]);
    geometry.normals =
        sc_gltf_writer_add_accessor(meshes->writer, SC_STREAM_NORMALS, vectors, count);
    geometry.uvs = add_uvs(meshes, mesh);
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        if (run.triangle_count == 0)
            continue;
        const int accessor = add_indices(meshes, mesh, &run, sc_matrix_is_mirrored(&matrix));
        if (geometry.first_indices == NO_ACCESSOR)
            geometry.first_indices = accessor;
    }
    return geometry;
}

static const Geometry *geometry_of(ScGltfMeshes *meshes, const ScMesh *mesh, vec3s stretch)
{
    g_autofree char *key =
        g_strdup_printf("%p %a %a %a", (gconstpointer)mesh, stretch.x, stretch.y, stretch.z);
    Geometry *geometry = g_hash_table_lookup(meshes->geometries, key);
    if (geometry == NULL) {
        geometry = g_new(Geometry, 1);
        *geometry = write_geometry(meshes, mesh, stretch);
        g_hash_table_insert(meshes->geometries, g_steal_pointer(&key), geometry);
    }
    return geometry;
}

static void set_accessor(const ScGltfMeshes *meshes, json_object *owner, const char *key,
                         ScGltfStream stream, gconstpointer elements, size_t count)
{
    sc_gltf_set_int(owner, key,
                    sc_gltf_writer_add_accessor(meshes->writer, stream, elements, count));
}

static uint16_t to_short(float unit)
{
    return (uint16_t)lroundf(unit * UINT16_MAX);
}

/* What a vertex's colours depend on, besides its light. */
typedef struct {
    vec3s place; /* in metres, in the level's space */
    ScId material;
    float gain; /* 1 for what is not visible */
} Shading;

static void add_frame(const ScGltfMeshes *meshes, guint frame, const char *key,
                      const ScRgba *finals, const Shading *shadings, guint count,
                      json_object *attributes)
{
    if (frame == 0) {
        g_autofree LinearColor *colors = g_new(LinearColor, count);
        for (guint i = 0; i < count; i++) {
            const vec3s color = sc_linear_colors_find(meshes->colors, shadings[i].material,
                                                      shadings[i].place, finals[i]);
            colors[i] = (LinearColor){to_short(color.x), to_short(color.y), to_short(color.z),
                                      finals[i].a * (UINT16_MAX / UINT8_MAX)};
        }
        set_accessor(meshes, attributes, "COLOR_0", SC_STREAM_COLORS, colors, count);
    }
    g_autofree ScRgba *lights = g_new(ScRgba, count);
    for (guint i = 0; i < count; i++)
        lights[i] = sc_vertex_light(finals[i], shadings[i].gain);
    set_accessor(meshes, attributes, key, SC_STREAM_LIGHTS, lights, count);
}

static json_object *add_primitive(const ScGltfMeshes *meshes, json_object *mesh,
                                  json_object *attributes, ScId material, bool visible)
{
    json_object *primitive = json_object_new_object();
    json_object_object_add(primitive, "attributes", json_object_get(attributes));
    sc_gltf_set_int(primitive, "material",
                    visible ? sc_gltf_materials_add(meshes->materials, material)
                            : sc_gltf_materials_invisible(meshes->materials));
    sc_gltf_append(mesh, "primitives", primitive);
    return primitive;
}

/* A mesh as one node shows it. */
typedef struct {
    const char *name;
    const ScMesh *mesh;
    const ScTile *layers;
    guint frame_count;
    vec3s stretch;
    mat4s matrix;
    guint scenario_count; /* as in ScExportBatch */
} Instance;

static const ScColorSets *color_sets_of(ScGltfMeshes *meshes, const ScMesh *mesh)
{
    ScColorSets *sets = g_hash_table_lookup(meshes->color_sets, mesh);
    if (sets == NULL) {
        sets = sc_color_sets_new(meshes->level, mesh);
        g_hash_table_insert(meshes->color_sets, (gpointer)mesh, sets);
    }
    return sets;
}

/* `owners` is NULL for what is not visible. */
static Shading *shadings_of(const ScGltfMeshes *meshes, const Instance *instance,
                            const ScMaterial *const *owners)
{
    const ScMeshData *data = &instance->mesh->data;
    const float metres = sc_level_grid(meshes->level)->metres_per_cell;
    Shading *shadings = g_new(Shading, data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++) {
        const bool shown = owners != NULL && owners[i] != NULL;
        const ScId material = shown ? owners[i]->record.id : SC_NO_ID;
        shadings[i] = (Shading){
            glms_vec3_scale(sc_matrix_point(&instance->matrix, data->positions[i]), metres),
            material, shown ? sc_gains_find(meshes->gains, material).light : 1};
    }
    return shadings;
}

static json_object *add_attributes(const ScGltfMeshes *meshes, const Instance *instance,
                                   const Geometry *geometry, const ScMaterial *const *owners)
{
    g_autofree Shading *shadings = shadings_of(meshes, instance, owners);
    const guint count = instance->mesh->data.vertex_count;
    json_object *attributes = json_object_new_object();
    sc_gltf_set_int(attributes, "POSITION", geometry->positions);
    sc_gltf_set_int(attributes, "NORMAL", geometry->normals);
    if (geometry->uvs != NO_ACCESSOR)
        sc_gltf_set_int(attributes, "TEXCOORD_0", geometry->uvs);
    g_autofree ScRgba *finals = g_new(ScRgba, count);
    for (guint frame = 0; frame < instance->frame_count; frame++) {
        sc_tile_final_colors(instance->layers, instance->mesh, frame, finals);
        g_autofree char *key =
            sc_light_attribute_name(frame, instance->frame_count, instance->scenario_count);
        add_frame(meshes, frame, key, finals, shadings, count, attributes);
    }
    return attributes;
}

/* A vertex counts once, however many materials clip it. */
static size_t count_clipped(const Instance *instance, const ScGains *gains)
{
    const guint count = instance->mesh->data.vertex_count;
    g_autofree ScRgba *finals = g_new(ScRgba, count);
    sc_tile_final_colors(instance->layers, instance->mesh, 0, finals);
    g_autofree bool *counted = g_new0(bool, count);
    size_t clipped = 0;
    for (ScMeshRun run = {0}; sc_mesh_next_run(instance->mesh, &run);) {
        const float gain = sc_gains_find(gains, run.material).light;
        for (size_t i = 0; i < 3 * (size_t)run.triangle_count; i++) {
            const uint32_t vertex = run.indices[i];
            if (!counted[vertex] && sc_vertex_is_clipped(finals[vertex], gain)) {
                counted[vertex] = true;
                clipped++;
            }
        }
    }
    return clipped;
}

static int add_instance(ScGltfMeshes *meshes, const Instance *instance, ScExportStats *stats)
{
    const ScMesh *mesh = instance->mesh;
    const bool visible = instance->layers->visible;
    const Geometry *geometry = geometry_of(meshes, mesh, instance->stretch);
    const ScColorSets *sets = visible ? color_sets_of(meshes, mesh) : NULL;
    g_autoptr(json_object) attributes = json_object_new_array(); /* of each set */
    for (guint i = 0; i < (visible ? sets->owners->len : 1); i++)
        json_object_array_add(attributes, add_attributes(meshes, instance, geometry,
                                                         visible ? sets->owners->pdata[i] : NULL));
    stats->clipped += visible ? count_clipped(instance, meshes->gains) : 0;
    stats->vertices += mesh->data.vertex_count;
    stats->triangles += mesh->data.triangle_count;

    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", instance->name);
    int indices = geometry->first_indices;
    guint part = 0;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run); part++) {
        if (run.triangle_count == 0)
            continue;
        const guint set = visible ? g_array_index(sets->set_of_part, guint, part) : 0;
        json_object *primitive =
            add_primitive(meshes, json, sc_gltf_entry(attributes, set), run.material, visible);
        sc_gltf_set_int(primitive, "indices", indices++);
        stats->draw_calls++;
    }
    return sc_gltf_writer_add(meshes->writer, "meshes", json);
}

int sc_gltf_meshes_add(ScGltfMeshes *meshes, const ScExportBatch *batch, vec3s stretch,
                       ScExportStats *stats)
{
    const ScPlaced *placed = sc_batch_first(batch);
    const Instance instance = {batch->name,
                               sc_level_mesh_of(meshes->level, &placed->record),
                               sc_layers_of(placed),
                               batch->frame_count,
                               stretch,
                               placed->matrix,
                               batch->scenario_count};
    return add_instance(meshes, &instance, stats);
}

int sc_gltf_meshes_add_sky(ScGltfMeshes *meshes, const ScMesh *mesh)
{
    const ScTile *unbaked = (const ScTile *)sc_record_defaults(SC_KIND_TILE);
    ScExportStats uncounted = {0};
    return add_instance(
        meshes,
        &(Instance){mesh->record.name, mesh, unbaked, 1, glms_vec3_one(), glms_mat4_identity()},
        &uncounted);
}

static void add_sheet(const ScGltfMeshes *meshes, const ScDrawBatch *draw_batch,
                      const ScExportBatch *batch, json_object *mesh, ScExportStats *stats)
{
    const bool visible = sc_batch_is_visible(batch);
    const guint count = draw_batch->positions->len;
    const ScGain gain = sc_gains_find(meshes->gains, draw_batch->material);
    g_autofree Shading *shadings = g_new(Shading, count);
    for (guint i = 0; i < count; i++)
        shadings[i] = (Shading){g_array_index(draw_batch->positions, vec3s, i),
                                draw_batch->material, visible ? gain.light : 1};
    for (guint i = 0; visible && i < count; i++)
        stats->clipped += sc_vertex_is_clipped(sc_draw_batch_colors(draw_batch, 0)[i], gain.light);
    g_autoptr(json_object) attributes = json_object_new_object();
    set_accessor(meshes, attributes, "POSITION", SC_STREAM_POSITIONS, draw_batch->positions->data,
                 count);
    set_accessor(meshes, attributes, "NORMAL", SC_STREAM_NORMALS, draw_batch->normals->data, count);
    set_accessor(meshes, attributes, "TEXCOORD_0", SC_STREAM_UVS, draw_batch->uvs->data, count);
    for (guint frame = 0; frame < draw_batch->frames->len; frame++) {
        g_autofree char *key =
            sc_light_attribute_name(frame, batch->frame_count, batch->scenario_count);
        add_frame(meshes, frame, key, sc_draw_batch_colors(draw_batch, frame), shadings, count,
                  attributes);
    }
    set_accessor(meshes, add_primitive(meshes, mesh, attributes, draw_batch->material, visible),
                 "indices", SC_STREAM_SHORT_INDICES, draw_batch->indices->data,
                 draw_batch->indices->len);
}

int sc_gltf_meshes_add_merged(ScGltfMeshes *meshes, const ScExportBatch *batch,
                              ScExportStats *stats)
{
    g_autoptr(GPtrArray) draw_batches = sc_draw_batches_of(meshes->level, batch, stats);
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", batch->name);
    for (guint i = 0; i < draw_batches->len; i++)
        add_sheet(meshes, draw_batches->pdata[i], batch, json, stats);
    return sc_gltf_writer_add(meshes->writer, "meshes", json);
}
