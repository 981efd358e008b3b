/* A ray scene of the whole level would make the first dab wait, so each step builds a small one of
 * the triangles around it. */
#include "editor/paint/canvas.h"

#include "editor/paint/paint.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#define CHUNK_TRIANGLES 32
/* In cells, plus a share of the distance from the origin, where floats get coarser. */
#define CLEARANCE 0.004F
#define CLEARANCE_PER_CELL 4e-6F
/* A vertex counts as inside a wall if the wall's far side is this near. In cells. */
#define DEEPEST_BURIAL 1.0F

typedef struct {
    ScBounds bounds;
    const uint32_t *indices;
    guint triangle_count;
    const ScMaterial *material;
} Chunk;

typedef struct {
    ScBounds box;
    float reach;
} Range;

struct ScCanvas {
    ScLevel *level;
    GArray *targets; /* ScPaintTarget */
};

static void clear_target(gpointer data)
{
    ScPaintTarget *target = data;
    sc_tile_unref(target->tile);
    g_clear_pointer(&target->chunks, g_array_unref);
    g_free(target->points);
    g_free(target->weights);
    g_free(target->gains);
    g_free(target->colors);
}

static bool is_selected(const ScLevel *level, const ScSelection *selection, const ScRecord *tile)
{
    const ScRecord *node = sc_level_find(level, sc_level_node_of(level, sc_record_key(tile)));
    while (node != NULL && !sc_selection_contains(selection, sc_record_key(node)))
        node = SC_RECORD(sc_level_parent_of(level, node));
    return node != NULL;
}

ScCanvas *sc_canvas_new(const ScLevel *level, const ScSelection *selection)
{
    ScCanvas *canvas = g_new(ScCanvas, 1);
    *canvas = (ScCanvas){sc_level_copy(level), g_array_new(FALSE, FALSE, sizeof(ScPaintTarget))};
    g_array_set_clear_func(canvas->targets, clear_target);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if (tile->placed.hidden || !tile->visible)
            continue;
        const bool chosen = selection == NULL || is_selected(level, selection, walk.record);
        const ScPaintTarget target = {
            (ScTile *)sc_record_ref(walk.record), sc_level_mesh_of(level, walk.record),
            sc_level_bounds_of(level, walk.record), chosen && !tile->placed.locked};
        g_array_append_val(canvas->targets, target);
    }
    return canvas;
}

void sc_canvas_free(ScCanvas *canvas)
{
    g_array_unref(canvas->targets);
    sc_level_free(canvas->level);
    g_free(canvas);
}

static void add_chunks(ScPaintTarget *target, const ScMeshRun *run, const ScMaterial *material)
{
    for (guint first = 0; first < run->triangle_count; first += CHUNK_TRIANGLES) {
        Chunk chunk = {sc_bounds_empty(), run->indices + 3 * (size_t)first,
                       MIN(run->triangle_count - first, CHUNK_TRIANGLES), material};
        for (guint i = 0; i < 3 * chunk.triangle_count; i++) {
            const vec3s position = target->mesh->data.positions[chunk.indices[i]];
            chunk.bounds.min = glms_vec3_minv(chunk.bounds.min, position);
            chunk.bounds.max = glms_vec3_maxv(chunk.bounds.max, position);
        }
        chunk.bounds = sc_bounds_transform(chunk.bounds, &target->tile->placed.matrix);
        g_array_append_val(target->chunks, chunk);
    }
}

static void prepare(const ScCanvas *canvas, ScPaintTarget *target)
{
    const guint count = target->mesh->data.vertex_count;
    target->chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    for (ScMeshRun run = {0}; sc_mesh_next_run(target->mesh, &run);)
        add_chunks(target, &run, sc_level_material(canvas->level, run.material));
    target->points = g_new0(guint, count);
    target->weights = g_new0(float, count);
    target->gains = g_new(float, count);
    target->colors = g_new(ScRgba, count);
    for (guint i = 0; i < count; i++) {
        const ScVertexPaint vertex_paint = sc_vertex_paint_of(target->tile, i);
        target->gains[i] = vertex_paint.gain;
        target->colors[i] = sc_vertex_paint_bytes(vertex_paint);
    }
}

static ScPaintVertex *point_at(const ScPaintArea *paint_area, guint index)
{
    return &g_array_index(paint_area->points, ScPaintVertex, index);
}

static guint point_for(ScPaintArea *paint_area, ScPaintTarget *target, uint32_t vertex,
                       vec3s position, const mat3s *normal_matrix)
{
    const guint known = target->points[vertex];
    if (known < paint_area->points->len && point_at(paint_area, known)->target == target &&
        point_at(paint_area, known)->vertex == vertex)
        return known;
    const ScPaintVertex point = {
        target, vertex, position,
        sc_matrix_normal(normal_matrix, target->mesh->data.normals[vertex]), .centroid = position};
    g_array_append_val(paint_area->points, point);
    target->points[vertex] = paint_area->points->len - 1;
    return target->points[vertex];
}

static bool touches(const Range *range, const ScBounds *bounds)
{
    float distance2 = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float gap = MAX(bounds->min.raw[axis] - range->box.max.raw[axis],
                              range->box.min.raw[axis] - bounds->max.raw[axis]);
        distance2 += gap > 0 ? gap * gap : 0;
    }
    return distance2 <= range->reach * range->reach;
}

static void add_chunk(ScPaintArea *paint_area, ScPaintTarget *target, const Chunk *chunk,
                      const Range *range)
{
    const mat4s *matrix = &target->tile->placed.matrix;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    for (guint triangle = 0; triangle < chunk->triangle_count; triangle++) {
        const uint32_t *vertices = &chunk->indices[3 * triangle];
        vec3s corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = sc_matrix_point(matrix, target->mesh->data.positions[vertices[i]]);
        const ScBounds bounds = {
            glms_vec3_minv(glms_vec3_minv(corners[0], corners[1]), corners[2]),
            glms_vec3_maxv(glms_vec3_maxv(corners[0], corners[1]), corners[2])};
        if (!touches(range, &bounds))
            continue;
        const vec3s side = glms_vec3_sub(corners[1], corners[0]);
        const vec3s other = glms_vec3_sub(corners[2], corners[0]);
        const vec3s middle = sc_vec3_step(corners[0], glms_vec3_add(side, other), 1.0F / 3);
        ScPaintFace facet = {.area = glms_vec3_norm(glms_vec3_cross(side, other)) / 2,
                             .blocks = chunk->material->alpha_mode == SC_ALPHA_OPAQUE};
        for (int i = 0; i < 3; i++) {
            facet.points[i] =
                point_for(paint_area, target, vertices[i], corners[i], &normal_matrix);
            ScPaintVertex *point = point_at(paint_area, facet.points[i]);
            point->area += facet.area;
            if (facet.area > 0)
                point->centroid = glms_vec3_lerp(point->centroid, middle, facet.area / point->area);
            point->double_sided = point->double_sided || chunk->material->double_sided;
        }
        g_array_append_val(paint_area->facets, facet);
    }
}

static bool build_walls(ScPaintArea *paint_area, GError **error)
{
    const ScPaintFace *facets = (const ScPaintFace *)paint_area->facets->data;
    size_t count = 0;
    for (guint i = 0; i < paint_area->facets->len; i++)
        count += facets[i].blocks;
    const ScRaySceneOptions plan = {paint_area->points->len, .solid = count, .threads = 1};
    paint_area->walls = sc_ray_scene_new(&plan, error);
    if (paint_area->walls == NULL)
        return false;
    vec3s *vertices = sc_ray_scene_vertices(paint_area->walls);
    for (guint i = 0; count > 0 && i < paint_area->points->len; i++)
        vertices[i] = point_at(paint_area, i)->position;
    uint32_t *indices = sc_ray_scene_indices(paint_area->walls);
    for (guint i = 0; i < paint_area->facets->len; i++) {
        for (int corner = 0; facets[i].blocks && corner < 3; corner++)
            *indices++ = facets[i].points[corner];
    }
    return sc_ray_scene_build(paint_area->walls, error);
}

ScPaintArea *sc_canvas_area(ScCanvas *canvas, ScBounds box, float reach, GError **error)
{
    const Range range = {box, reach};
    g_autoptr(ScPaintArea) paint_area = g_new0(ScPaintArea, 1);
    paint_area->points = g_array_new(FALSE, FALSE, sizeof(ScPaintVertex));
    paint_area->facets = g_array_new(FALSE, FALSE, sizeof(ScPaintFace));
    for (guint i = 0; i < canvas->targets->len; i++) {
        ScPaintTarget *target = &g_array_index(canvas->targets, ScPaintTarget, i);
        if (!touches(&range, &target->bounds))
            continue;
        if (target->chunks == NULL)
            prepare(canvas, target);
        for (guint j = 0; j < target->chunks->len; j++) {
            const Chunk *chunk = &g_array_index(target->chunks, Chunk, j);
            if (touches(&range, &chunk->bounds))
                add_chunk(paint_area, target, chunk, &range);
        }
    }
    return build_walls(paint_area, error) ? g_steal_pointer(&paint_area) : NULL;
}

void sc_paint_area_free(ScPaintArea *paint_area)
{
    g_clear_pointer(&paint_area->walls, sc_ray_scene_free);
    g_array_unref(paint_area->points);
    g_array_unref(paint_area->facets);
    g_free(paint_area);
}

bool sc_paint_area_is_clear(const ScPaintArea *paint_area, vec3s from, vec3s to)
{
    return sc_ray_scene_clear(paint_area->walls, from, to);
}

float sc_paint_area_clearance(vec3s place)
{
    return CLEARANCE + CLEARANCE_PER_CELL * glms_vec3_max(glms_vec3_abs(place));
}

vec3s sc_paint_area_probe(const ScPaintArea *paint_area, const ScPaintVertex *point, vec3s normal)
{
    const float clearance = sc_paint_area_clearance(point->position);
    vec3s inwards = glms_vec3_sub(point->centroid, point->position);
    inwards = sc_vec3_step(inwards, normal, -glms_vec3_dot(inwards, normal));
    const float depth = glms_vec3_norm(inwards);
    const vec3s above = sc_vec3_step(point->position, normal, clearance);
    if (depth < clearance)
        return above;
    /* A vertex in the plane of a wall belongs to the side that its triangles are on. */
    const vec3s probe = sc_vec3_step(above, inwards, clearance / 2 / depth);
    /* The same goes for a vertex inside a wall, as where kit walls stand on the borders of floor
     * tiles. */
    const vec3s centroid = glms_vec3_add(above, inwards);
    const bool buried =
        !sc_paint_area_is_clear(paint_area, probe, centroid) &&
        !sc_paint_area_is_clear(paint_area, probe,
                                sc_vec3_step(probe, inwards, -DEEPEST_BURIAL / depth));
    return buried ? centroid : probe;
}
