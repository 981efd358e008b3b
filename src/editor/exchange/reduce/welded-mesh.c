#include "editor/exchange/reduce/welded-mesh.h"

#include "model/geometry/weld.h"
#include "model/level/level-query.h"

/* In cells. Far less than a shape's smallest corner, since welding moves vertices. */
#define WELD_DISTANCE 2e-4F

static void add_vertices(ScWeldedMesh *mesh, ScWelder *welder, guint index, uint32_t *color_count)
{
    const ScWeldedTile *source = sc_welded_tile(mesh, index);
    const ScMeshData *data = &source->mesh->data;
    const guint frames = source->batch->frame_count;
    g_autofree ScRgba *finals = g_new0(ScRgba, data->vertex_count);
    for (guint frame = 0; frame < frames; frame++) {
        /* The colours of what is not drawn keep no vertex. */
        if (source->tile->visible)
            sc_tile_final_colors(source->tile, source->mesh, frame, finals);
        for (guint i = 0; i < data->vertex_count; i++)
            mesh->colors[*color_count + (size_t)i * frames + frame] = finals[i];
    }
    for (guint i = 0; i < data->vertex_count; i++, *color_count += frames) {
        const vec3s place = sc_matrix_point(&source->tile->placed.matrix, data->positions[i]);
        const uint32_t point = sc_welder_add(welder, place);
        if (point == mesh->point_count) {
            mesh->points[mesh->point_count++] = place;
            mesh->first_corner[point] = SC_NO_INDEX;
        }
        mesh->vertices[mesh->vertex_count++] = (ScWeldedVertex){point, index, i, *color_count};
    }
}

static void add_triangle(ScWeldedMesh *mesh, ScWeldedTriangle triangle)
{
    uint32_t *points = triangle.points;
    const vec2s *uvs = sc_welded_tile(mesh, triangle.tile)->mesh->data.uvs;
    for (int i = 0; i < 3; i++) {
        const ScWeldedVertex *vertex = &mesh->vertices[triangle.vertices[i]];
        points[i] = vertex->point;
        triangle.uvs[i] = uvs != NULL ? uvs[vertex->own] : glms_vec2_zero();
    }
    if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0])
        return;
    for (guint i = 0; i < 3; i++) {
        const uint32_t corner = 3 * mesh->triangle_count + i;
        mesh->next_corner[corner] = mesh->first_corner[points[i]];
        mesh->first_corner[points[i]] = corner;
    }
    mesh->triangles[mesh->triangle_count++] = triangle;
}

static void add_triangles(ScWeldedMesh *mesh, guint index, uint32_t first)
{
    const ScWeldedTile *source = sc_welded_tile(mesh, index);
    const int second = sc_matrix_is_mirrored(&source->tile->placed.matrix) ? 2 : 1;
    for (ScMeshRun run = {0}; sc_mesh_next_run(source->mesh, &run);) {
        for (size_t i = 0; i < run.triangle_count; i++) {
            const uint32_t *own = &run.indices[3 * i];
            add_triangle(mesh, (ScWeldedTriangle){.vertices = {first + own[0], first + own[second],
                                                               first + own[3 - second]},
                                                  .tile = index,
                                                  .material = source->tile->visible ? run.material
                                                                                    : SC_NO_ID,
                                                  .chart = SC_NO_INDEX});
        }
    }
}

ScWeldedMesh *sc_welded_mesh_new(const ScLevel *level, const GPtrArray *batches)
{
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(ScWeldedTile));
    size_t vertices = 0;
    size_t triangles = 0;
    size_t colors = 0;
    for (guint i = 0; i < batches->len; i++) {
        const ScExportBatch *batch = batches->pdata[i];
        for (guint each = 0; each < batch->members->len; each++) {
            const ScRecord *record = batch->members->pdata[each];
            const ScWeldedTile source = {sc_tile_or_brush(record), sc_level_mesh_of(level, record),
                                         batch};
            if (source.tile == NULL)
                continue;
            g_array_append_val(tiles, source);
            vertices += source.mesh->data.vertex_count;
            triangles += source.mesh->data.triangle_count;
            colors += (size_t)source.mesh->data.vertex_count * batch->frame_count;
        }
    }
    ScWeldedMesh *mesh = g_new(ScWeldedMesh, 1);
    *mesh = (ScWeldedMesh){.level = level,
                           .tiles = tiles,
                           .points = g_new(vec3s, vertices + 1),
                           .vertices = g_new(ScWeldedVertex, vertices + 1),
                           .triangles = g_new(ScWeldedTriangle, triangles + 1),
                           .colors = g_new0(ScRgba, colors + 1),
                           .first_corner = g_new(uint32_t, vertices + 1),
                           .next_corner = g_new(uint32_t, 3 * triangles + 1)};
    g_autoptr(ScWelder) welder = sc_welder_new(WELD_DISTANCE, vertices);
    uint32_t color_count = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const uint32_t first = mesh->vertex_count;
        add_vertices(mesh, welder, i, &color_count);
        add_triangles(mesh, i, first);
    }
    mesh->fitted = g_memdup2(mesh->colors, (colors + 1) * sizeof(ScRgba));
    return mesh;
}

void sc_welded_mesh_free(ScWeldedMesh *mesh)
{
    g_array_unref(mesh->tiles);
    g_free(mesh->points);
    g_free(mesh->vertices);
    g_free(mesh->triangles);
    g_free(mesh->colors);
    g_free(mesh->fitted);
    g_free(mesh->first_corner);
    g_free(mesh->next_corner);
    g_free(mesh);
}

bool sc_welded_corners(const ScWeldedMesh *mesh, uint32_t point, uint32_t corners[SC_MAX_VALENCE],
                       guint *count)
{
    *count = 0;
    for (uint32_t *link = &mesh->first_corner[point]; *link != SC_NO_INDEX;) {
        if (mesh->triangles[*link / 3].removed) {
            *link = mesh->next_corner[*link];
            continue;
        }
        if (*count == SC_MAX_VALENCE)
            return false;
        corners[(*count)++] = *link;
        link = &mesh->next_corner[*link];
    }
    return true;
}

void sc_welded_move_corner(ScWeldedMesh *mesh, uint32_t corner, uint32_t vertex, vec2s uv)
{
    ScWeldedTriangle *triangle = &mesh->triangles[corner / 3];
    uint32_t *link = &mesh->first_corner[triangle->points[corner % 3]];
    while (*link != corner)
        link = &mesh->next_corner[*link];
    *link = mesh->next_corner[corner];
    const uint32_t point = mesh->vertices[vertex].point;
    mesh->next_corner[corner] = mesh->first_corner[point];
    mesh->first_corner[point] = corner;
    triangle->points[corner % 3] = point;
    triangle->vertices[corner % 3] = vertex;
    triangle->uvs[corner % 3] = uv;
    triangle->reshaped = true;
}

int sc_welded_color_gap(const ScWeldedMesh *mesh, uint32_t a, uint32_t b)
{
    const guint frames = sc_welded_frames(mesh, a);
    const uint8_t *first = (const uint8_t *)&mesh->colors[mesh->vertices[a].colors];
    const uint8_t *second = (const uint8_t *)&mesh->colors[mesh->vertices[b].colors];
    int gap = 0;
    for (size_t i = 0; i < frames * sizeof(ScRgba); i++)
        gap = MAX(gap, ABS(first[i] - second[i]));
    return gap;
}

static bool has_no_holes(const ScRayHit *hit, gconstpointer data)
{
    return false;
}

ScRayScene *sc_welded_ray_scene(const ScWeldedMesh *mesh, const GArray *triangles, GError **error)
{
    const ScRaySceneOptions options = {.vertices = mesh->point_count,
                                       .solid = triangles->len,
                                       .is_hole = has_no_holes,
                                       .brief = true};
    g_autoptr(ScRayScene) scene = sc_ray_scene_new(&options, error);
    if (scene == NULL)
        return NULL;
    memcpy(sc_ray_scene_vertices(scene), mesh->points, mesh->point_count * sizeof(vec3s));
    for (size_t i = 0; i < triangles->len; i++)
        memcpy(sc_ray_scene_indices(scene) + 3 * i,
               mesh->triangles[g_array_index(triangles, guint, i)].points, 3 * sizeof(uint32_t));
    return sc_ray_scene_build(scene, error) ? g_steal_pointer(&scene) : NULL;
}
