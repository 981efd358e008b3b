#include "editor/budget/console-mesh.h"

#include "editor/console/ps1-cuts.h"
#include "editor/console/ps1-meshes.h"
#include "model/game/culling.h"
#include "model/level/level-query.h"

#define CLUSTER_SIZE 64
/* Tiny3D loads up to 70 vertices of 16 bytes at a time, and has a byte for each index. */
#define N64_VERTEX_CACHE 70
#define N64_VERTEX_BYTES 16

typedef struct {
    const ScLevel *level;
    ScPlatform platform;
    ScConsoleMesh *mesh;
    ScTriangleCluster next; /* has the region and the sky of what is being added */
} Builder;

static void end_cluster(Builder *builder)
{
    if (builder->next.count > 0)
        g_array_append_val(builder->mesh->clusters, builder->next);
    builder->next.first = builder->mesh->triangles->len;
    builder->next.count = 0;
    builder->next.bounds = sc_bounds_empty();
}

static void begin_part(Builder *builder, int region, ScId sky_of)
{
    end_cluster(builder);
    builder->next.region = region;
    builder->next.sky_of = sky_of;
}

static void add_triangle(Builder *builder, vec3s a, vec3s b, vec3s c, bool two_sided)
{
    ScConsoleTriangle triangle = {{a, b, c}};
    triangle.bounds = sc_bounds_add(sc_bounds_add((ScBounds){a, a}, b), c);
    if (!two_sided)
        triangle.normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    g_array_append_val(builder->mesh->triangles, triangle);
    builder->next.bounds = sc_bounds_union(builder->next.bounds, triangle.bounds);
    if (++builder->next.count == CLUSTER_SIZE)
        end_cluster(builder);
}

static size_t n64_bytes(const ScMesh *mesh)
{
    g_autofree guint *loaded_in = g_new0(guint, mesh->data.vertex_count);
    guint load = 0;
    size_t vertices = 0;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        guint held = N64_VERTEX_CACHE;
        for (guint i = 0; i < 3 * run.triangle_count; i++) {
            if (i % 3 == 0 && held + 3 > N64_VERTEX_CACHE) {
                load++;
                held = 0;
            }
            const bool is_new = loaded_in[run.indices[i]] != load;
            loaded_in[run.indices[i]] = load;
            held += is_new;
            vertices += is_new;
        }
    }
    return vertices * N64_VERTEX_BYTES + (size_t)3 * mesh->data.triangle_count;
}

static void add_mesh(Builder *builder, const ScMesh *mesh, const mat4s *matrix)
{
    const int second = sc_matrix_is_mirrored(matrix) ? 2 : 1;
    const vec3s *positions = mesh->data.positions;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const bool two_sided = builder->next.sky_of != SC_NO_ID ||
                               sc_level_material(builder->level, run.material)->double_sided;
        for (guint i = 0; i < 3 * run.triangle_count; i += 3)
            add_triangle(builder, sc_matrix_point(matrix, positions[run.indices[i]]),
                         sc_matrix_point(matrix, positions[run.indices[i + second]]),
                         sc_matrix_point(matrix, positions[run.indices[i + 3 - second]]),
                         two_sided);
    }
}

static void store(const Builder *builder, const ScMesh *mesh, const ScPlaced *placed)
{
    builder->mesh->triangle_count += mesh->data.triangle_count;
    builder->mesh->bytes += builder->platform == SC_PLATFORM_PS1
                                ? sc_ps1_mesh_bytes(builder->level, placed)
                                : n64_bytes(mesh);
}

/* It turns to the camera, so its two triangles stand along the diagonals of all that it sweeps. */
static void add_sprite(Builder *builder, ScBounds box)
{
    const vec3s top = sc_vec3(sc_bounds_center(box).x, box.max.y, sc_bounds_center(box).z);
    add_triangle(builder, sc_bounds_corner(box, 0), sc_bounds_corner(box, 5), top, true);
    add_triangle(builder, sc_bounds_corner(box, 1), sc_bounds_corner(box, 4), top, true);
}

static void add_batch(Builder *builder, const ScExportBatch *batch)
{
    begin_part(builder, batch->region, SC_NO_ID);
    for (guint i = 0; sc_batch_is_visible(batch) && i < batch->members->len; i++) {
        const ScPlaced *placed = batch->members->pdata[i];
        const ScMesh *mesh = sc_level_mesh_of(builder->level, &placed->record);
        const ScBounds drawn = sc_drawn_bounds_of(builder->level, &placed->record);
        if (mesh != NULL) {
            add_mesh(builder, mesh, &placed->matrix);
            store(builder, mesh, placed);
        } else if (!sc_bounds_is_empty(drawn)) {
            add_sprite(builder, drawn);
        }
    }
}

static void add_skies(Builder *builder)
{
    g_autoptr(GHashTable) stored = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(builder->level, SC_KIND_BIT(SC_KIND_ZONE));
         sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        const ScMesh *mesh = sc_level_mesh(builder->level, zone->sky);
        if (mesh == NULL)
            continue;
        ScTransform turn = sc_transform_identity();
        turn.rotation.y = -zone->sky_yaw;
        ScObject sky = *sc_object_cast(sc_record_defaults(SC_KIND_OBJECT));
        sky.mesh = zone->sky;
        sky.placed.matrix = sc_transform_matrix(&turn);
        begin_part(builder, SC_NO_REGION, zone->record.id);
        add_mesh(builder, mesh, &sky.placed.matrix);
        if (g_hash_table_add(stored, (gpointer)mesh))
            store(builder, mesh, &sky.placed);
    }
}

static ScConsoleMesh *mesh_of(const ScLevel *level, const GPtrArray *batches, ScPlatform platform)
{
    ScConsoleMesh *mesh = g_new(ScConsoleMesh, 1);
    *mesh = (ScConsoleMesh){g_array_new(FALSE, FALSE, sizeof(ScConsoleTriangle)),
                            g_array_new(FALSE, FALSE, sizeof(ScTriangleCluster))};
    Builder builder = {level, platform, mesh};
    for (guint i = 0; i < batches->len; i++)
        add_batch(&builder, batches->pdata[i]);
    add_skies(&builder);
    end_cluster(&builder);
    return mesh;
}

ScConsoleMesh *sc_console_mesh_new(ScExportGeometry *geometry, const ScTextureFit *textures,
                                   ScProgress *progress, GError **error)
{
    if (textures->platform == SC_PLATFORM_PS1 &&
        !sc_ps1_cut_level(geometry->scenarios->level, geometry->batches, textures, progress, error))
        return NULL;
    return mesh_of(geometry->level, geometry->batches, textures->platform);
}

ScConsoleMesh *sc_console_mesh_new_uncut(const ScLevel *level)
{
    g_autoptr(GPtrArray) batches = sc_batches_of(level, false);
    return mesh_of(level, batches, SC_PLATFORM_NONE);
}

void sc_console_mesh_free(ScConsoleMesh *mesh)
{
    g_array_unref(mesh->triangles);
    g_array_unref(mesh->clusters);
    g_free(mesh);
}
