#include "editor/exchange/gltf/meshes.h"

#include "model/level-query.h"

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
    ScGltfLooks *looks;
    const ScLevel *level;
    GHashTable *geometries;         /* a mesh and its stretch, as text, to Geometry */
    uint16_t linear[UINT8_MAX + 1]; /* COLOR_0 for each final byte */
};

ScGltfMeshes *sc_gltf_meshes_new(ScGltfWriter *writer, ScGltfLooks *looks, const ScLevel *level)
{
    ScGltfMeshes *meshes = g_new(ScGltfMeshes, 1);
    *meshes = (ScGltfMeshes){writer, looks, level,
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        const float display = MIN(sc_color_doubled((ScColor){byte}).x, 1);
        meshes->linear[byte] = (uint16_t)lroundf(sc_srgb_to_linear(display) * UINT16_MAX);
    }
    return meshes;
}

void sc_gltf_meshes_free(ScGltfMeshes *meshes)
{
    g_hash_table_unref(meshes->geometries);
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

/* Returns the number of vertices that COLOR_0 clips. */
static size_t add_colors(const ScGltfMeshes *meshes, const ScTile *tile, const ScMesh *mesh,
                         json_object *attributes)
{
    const guint count = mesh->data.vertex_count;
    g_autofree ScRgba *finals = g_new(ScRgba, count);
    g_autofree LinearColor *colors = g_new(LinearColor, count);
    sc_tile_final_colors(tile, mesh, 0, finals);
    size_t clipped = 0;
    for (guint i = 0; i < count; i++) {
        const ScRgba final = finals[i];
        colors[i] = (LinearColor){meshes->linear[final.r], meshes->linear[final.g],
                                  meshes->linear[final.b], final.a * (UINT16_MAX / UINT8_MAX)};
        clipped += MAX(final.r, MAX(final.g, final.b)) > SC_NEUTRAL_BYTE;
    }
    sc_gltf_set_int(attributes, "COLOR_0",
                    sc_gltf_writer_add_accessor(meshes->writer, SC_STREAM_COLORS, colors, count));
    sc_gltf_set_int(attributes, "_LIGHT",
                    sc_gltf_writer_add_accessor(meshes->writer, SC_STREAM_LIGHTS, finals, count));
    return clipped;
}

int sc_gltf_meshes_add(ScGltfMeshes *meshes, const ScPlaced *placed, const char *name,
                       vec3s stretch, ScExportStats *stats)
{
    const ScMesh *mesh = sc_level_mesh_of(meshes->level, &placed->record);
    const ScTile *tile = sc_tile_or_brush(&placed->record);
    /* An object has its mesh's own colours, as an unbaked tile does. */
    if (tile == NULL)
        tile = sc_tile_cast(sc_record_defaults(SC_KIND_TILE));
    const Geometry *geometry = geometry_of(meshes, mesh, stretch);
    g_autoptr(json_object) attributes = json_object_new_object();
    sc_gltf_set_int(attributes, "POSITION", geometry->positions);
    sc_gltf_set_int(attributes, "NORMAL", geometry->normals);
    if (geometry->uvs != NO_ACCESSOR)
        sc_gltf_set_int(attributes, "TEXCOORD_0", geometry->uvs);
    stats->clipped += add_colors(meshes, tile, mesh, attributes);
    stats->vertices += mesh->data.vertex_count;
    stats->triangles += mesh->data.triangle_count;

    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", name);
    int indices = geometry->first_indices;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        if (run.triangle_count == 0)
            continue;
        json_object *primitive = json_object_new_object();
        json_object_object_add(primitive, "attributes", json_object_get(attributes));
        sc_gltf_set_int(primitive, "indices", indices++);
        sc_gltf_set_int(primitive, "material",
                        tile->visible ? sc_gltf_looks_material(meshes->looks, run.material)
                                      : sc_gltf_looks_invisible(meshes->looks));
        sc_gltf_append(json, "primitives", primitive);
    }
    return sc_gltf_writer_add(meshes->writer, "meshes", json);
}
