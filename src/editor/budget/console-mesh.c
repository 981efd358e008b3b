#include "editor/budget/console-mesh.h"

#include "editor/console/ps1-cuts.h"
#include "editor/console/ps1-meshes.h"
#include "editor/exchange/engines/n64-limits.h"
#include "editor/exchange/engines/n64-triangles.h"
#include "model/game/culling.h"
#include "model/level/level-query.h"

#include <meshoptimizer.h>

#define CLUSTER_SIZE 32
/* Cutting stops here, which is far beyond what fits. */
#define MAX_CUT_TRIANGLES 1e6F
/* Tiny3D loads up to 70 vertices of 16 bytes at a time, and has a byte for each index. */
#define N64_VERTEX_CACHE 70
#define N64_VERTEX_BYTES 16

typedef struct {
    const ScLevel *level;
    const ScTextureFit *textures;
    ScConsoleMesh *mesh;
    GArray *part; /* ScConsoleTriangle: those that end_part() has yet to put into clusters */
} Builder;

static void end_part(const Builder *builder, int region, ScId sky_of)
{
    const GArray *part = builder->part;
    GArray *all = builder->mesh->triangles;
    if (part->len == 0)
        return;
    /* Neighbours in a row make small clusters. */
    g_autofree unsigned *places = g_new(unsigned, part->len);
    meshopt_spatialSortRemap(places, g_array_index(part, ScConsoleTriangle, 0).corners[0].raw,
                             part->len, sizeof(ScConsoleTriangle));
    const guint start = all->len;
    g_array_set_size(all, start + part->len);
    for (guint i = 0; i < part->len; i++)
        g_array_index(all, ScConsoleTriangle, start + places[i]) =
            g_array_index(part, ScConsoleTriangle, i);
    for (guint first = start; first < all->len; first += CLUSTER_SIZE) {
        ScTriangleCluster cluster = {first, MIN(CLUSTER_SIZE, all->len - first), sc_bounds_empty(),
                                     region, sky_of};
        for (guint i = first; i < first + cluster.count; i++)
            cluster.bounds =
                sc_bounds_union(cluster.bounds, g_array_index(all, ScConsoleTriangle, i).bounds);
        g_array_append_val(builder->mesh->clusters, cluster);
    }
    g_array_set_size(builder->part, 0);
}

static void add_triangle(const Builder *builder, vec3s a, vec3s b, vec3s c, bool two_sided)
{
    ScConsoleTriangle triangle = {{a, b, c}};
    triangle.bounds = sc_bounds_add(sc_bounds_add((ScBounds){a, a}, b), c);
    if (!two_sided)
        triangle.normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    g_array_append_val(builder->part, triangle);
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

/* Three ScVertex for each triangle, after the Nintendo 64's cuts. */
static GArray *corners_of(const Builder *builder, const ScMesh *mesh, const ScMeshRun *run)
{
    const ScMaterial *material = sc_level_material(builder->level, run->material);
    const vec2s size = sc_n64_texture_size(
        sc_fitted_texture_of(builder->textures->textures, builder->level, material));
    GArray *pieces = g_array_sized_new(FALSE, FALSE, sizeof(ScVertex), 3 * run->triangle_count);
    for (guint first = 0; first < 3 * run->triangle_count; first += 3) {
        ScVertex corners[3];
        vec2s uvs[3];
        for (guint i = 0; i < 3; i++) {
            corners[i] = sc_mesh_vertex(mesh, run->indices[first + i]);
            uvs[i] = corners[i].uv;
        }
        const guint so_far = builder->mesh->triangles->len + builder->part->len + pieces->len / 3;
        if (builder->textures->platform == SC_PLATFORM_N64 &&
            (float)so_far + sc_n64_added_triangles(uvs, material, size) < MAX_CUT_TRIANGLES)
            sc_n64_halve_triangle(corners, size, pieces);
        else
            g_array_append_vals(pieces, corners, 3);
    }
    return pieces;
}

/* Returns how many triangles it adds. */
static guint add_mesh(const Builder *builder, const ScMesh *mesh, const mat4s *matrix, bool is_sky)
{
    const int second = sc_matrix_is_mirrored(matrix) ? 2 : 1;
    const guint before = builder->part->len;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const bool two_sided =
            is_sky || sc_level_material(builder->level, run.material)->double_sided;
        g_autoptr(GArray) all = corners_of(builder, mesh, &run);
        for (guint i = 0; i < all->len; i += 3) {
            const ScVertex *corners = &g_array_index(all, ScVertex, i);
            add_triangle(builder, sc_matrix_point(matrix, corners[0].position),
                         sc_matrix_point(matrix, corners[second].position),
                         sc_matrix_point(matrix, corners[3 - second].position), two_sided);
        }
    }
    return builder->part->len - before;
}

static void store(const Builder *builder, const ScPlaced *placed, guint triangles)
{
    const ScMesh *mesh = sc_level_mesh_of(builder->level, &placed->record);
    /* A cut adds a triangle and a vertex. */
    const size_t cuts = triangles - mesh->data.triangle_count;
    builder->mesh->triangle_count += triangles;
    builder->mesh->bytes += builder->textures->platform == SC_PLATFORM_PS1
                                ? sc_ps1_mesh_bytes(builder->level, placed)
                                : n64_bytes(mesh) + cuts * (N64_VERTEX_BYTES + 3);
}

/* It turns to the camera, so its two triangles stand along the diagonals of all that it sweeps. */
static void add_sprite(const Builder *builder, ScBounds box)
{
    const vec3s top = sc_vec3(sc_bounds_center(box).x, box.max.y, sc_bounds_center(box).z);
    add_triangle(builder, sc_bounds_corner(box, 0), sc_bounds_corner(box, 5), top, true);
    add_triangle(builder, sc_bounds_corner(box, 1), sc_bounds_corner(box, 4), top, true);
}

static void add_batch(const Builder *builder, const ScExportBatch *batch)
{
    for (guint i = 0; sc_batch_is_visible(batch) && i < batch->members->len; i++) {
        const ScPlaced *placed = batch->members->pdata[i];
        const ScMesh *mesh = sc_level_mesh_of(builder->level, &placed->record);
        const ScBounds drawn = sc_drawn_bounds_of(builder->level, &placed->record);
        if (mesh != NULL)
            store(builder, placed, add_mesh(builder, mesh, &placed->matrix, false));
        else if (!sc_bounds_is_empty(drawn))
            add_sprite(builder, drawn);
    }
    end_part(builder, batch->region, SC_NO_ID);
}

static void add_skies(const Builder *builder)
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
        const guint triangles = add_mesh(builder, mesh, &sky.placed.matrix, true);
        end_part(builder, SC_NO_REGION, zone->record.id);
        if (g_hash_table_add(stored, (gpointer)mesh))
            store(builder, &sky.placed, triangles);
    }
}

static ScConsoleMesh *mesh_of(const ScLevel *level, const GPtrArray *batches,
                              const ScTextureFit *textures)
{
    ScConsoleMesh *mesh = g_new(ScConsoleMesh, 1);
    *mesh = (ScConsoleMesh){g_array_new(FALSE, FALSE, sizeof(ScConsoleTriangle)),
                            g_array_new(FALSE, FALSE, sizeof(ScTriangleCluster))};
    g_autoptr(GArray) part = g_array_new(FALSE, FALSE, sizeof(ScConsoleTriangle));
    const Builder builder = {level, textures, mesh, part};
    for (guint i = 0; i < batches->len; i++)
        add_batch(&builder, batches->pdata[i]);
    add_skies(&builder);
    return mesh;
}

ScConsoleMesh *sc_console_mesh_new(ScExportGeometry *geometry, const ScTextureFit *textures,
                                   ScProgress *progress, GError **error)
{
    if (textures->platform == SC_PLATFORM_PS1 &&
        !sc_ps1_cut_level(geometry->scenarios->level, geometry->batches, textures, progress, error))
        return NULL;
    return mesh_of(geometry->level, geometry->batches, textures);
}

ScConsoleMesh *sc_console_mesh_new_uncut(const ScLevel *level, const GPtrArray *batches)
{
    return mesh_of(level, batches, &(ScTextureFit){SC_PLATFORM_NONE});
}

void sc_console_mesh_free(ScConsoleMesh *mesh)
{
    g_array_unref(mesh->triangles);
    g_array_unref(mesh->clusters);
    g_free(mesh);
}
