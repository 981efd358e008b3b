/* A ray scene of the whole level would make the first dab wait, so each step builds a small one of
 * the triangles around it. */
#include "editor/paint/canvas.h"

#include "editor/paint/layer-fit.h"
#include "editor/paint/paint.h"
#include "model/level-query.h"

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
} Zone;

struct ScCanvas {
    ScLevel *level;
    GArray *sheets; /* ScPaintSheet */
};

static void clear_sheet(gpointer data)
{
    ScPaintSheet *sheet = data;
    sc_tile_unref(sheet->tile);
    g_clear_pointer(&sheet->chunks, g_array_unref);
    g_free(sheet->nodes);
    g_free(sheet->weights);
    g_free(sheet->gains);
    g_free(sheet->colors);
}

ScCanvas *sc_canvas_new(const ScLevel *level, const ScSelection *selection)
{
    ScCanvas *canvas = g_new(ScCanvas, 1);
    *canvas = (ScCanvas){sc_level_copy(level), g_array_new(FALSE, FALSE, sizeof(ScPaintSheet))};
    g_array_set_clear_func(canvas->sheets, clear_sheet);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if (tile->placed.hidden || !tile->visible)
            continue;
        const bool chosen =
            selection == NULL || sc_selection_contains(selection, sc_record_key(walk.record));
        const ScPaintSheet sheet = {
            (ScTile *)sc_record_ref(walk.record), sc_level_mesh_of(level, walk.record),
            sc_level_bounds_of(level, walk.record), chosen && !tile->placed.locked};
        g_array_append_val(canvas->sheets, sheet);
    }
    return canvas;
}

void sc_canvas_free(ScCanvas *canvas)
{
    g_array_unref(canvas->sheets);
    sc_level_free(canvas->level);
    g_free(canvas);
}

static void add_chunks(ScPaintSheet *sheet, const ScMeshRun *run, const ScMaterial *material)
{
    for (guint first = 0; first < run->triangle_count; first += CHUNK_TRIANGLES) {
        Chunk chunk = {sc_bounds_empty(), run->indices + 3 * (size_t)first,
                       MIN(run->triangle_count - first, CHUNK_TRIANGLES), material};
        for (guint i = 0; i < 3 * chunk.triangle_count; i++) {
            const vec3s position = sheet->mesh->data.positions[chunk.indices[i]];
            chunk.bounds.min = glms_vec3_minv(chunk.bounds.min, position);
            chunk.bounds.max = glms_vec3_maxv(chunk.bounds.max, position);
        }
        chunk.bounds = sc_bounds_transform(chunk.bounds, &sheet->tile->placed.matrix);
        g_array_append_val(sheet->chunks, chunk);
    }
}

static void prepare(const ScCanvas *canvas, ScPaintSheet *sheet)
{
    const guint count = sheet->mesh->data.vertex_count;
    if (!sc_tile_check_layers(sheet->tile, count, NULL)) {
        g_autoptr(ScTile) unfit = sheet->tile;
        sheet->tile = (ScTile *)sc_record_copy(SC_RECORD(unfit));
        sc_tile_drop_unfit_layers(sheet->tile, count);
    }
    sheet->chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    for (ScMeshRun run = {0}; sc_mesh_next_run(sheet->mesh, &run);)
        add_chunks(sheet, &run, sc_level_material(canvas->level, run.material));
    sheet->nodes = g_new0(guint, count);
    sheet->weights = g_new0(float, count);
    sheet->gains = g_new(float, count);
    sheet->colors = g_new(ScRgba, count);
    for (guint i = 0; i < count; i++) {
        const ScCoat coat = sc_coat_of(sheet->tile, i);
        sheet->gains[i] = coat.gain;
        sheet->colors[i] = sc_coat_bytes(coat);
    }
}

static ScNode *node_at(const ScPatch *patch, guint index)
{
    return &g_array_index(patch->nodes, ScNode, index);
}

static guint node_for(ScPatch *patch, ScPaintSheet *sheet, uint32_t vertex, vec3s position,
                      const mat3s *normal_matrix)
{
    const guint known = sheet->nodes[vertex];
    if (known < patch->nodes->len && node_at(patch, known)->sheet == sheet &&
        node_at(patch, known)->vertex == vertex)
        return known;
    const ScNode node = {sheet, vertex, position,
                         sc_matrix_normal(normal_matrix, sheet->mesh->data.normals[vertex]),
                         .heart = position};
    g_array_append_val(patch->nodes, node);
    sheet->nodes[vertex] = patch->nodes->len - 1;
    return sheet->nodes[vertex];
}

static bool touches(const Zone *zone, const ScBounds *bounds)
{
    float distance2 = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float gap = MAX(bounds->min.raw[axis] - zone->box.max.raw[axis],
                              zone->box.min.raw[axis] - bounds->max.raw[axis]);
        distance2 += gap > 0 ? gap * gap : 0;
    }
    return distance2 <= zone->reach * zone->reach;
}

static void add_chunk(ScPatch *patch, ScPaintSheet *sheet, const Chunk *chunk, const Zone *zone)
{
    const mat4s *matrix = &sheet->tile->placed.matrix;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    for (guint triangle = 0; triangle < chunk->triangle_count; triangle++) {
        const uint32_t *vertices = &chunk->indices[3 * triangle];
        vec3s corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = sc_matrix_point(matrix, sheet->mesh->data.positions[vertices[i]]);
        const ScBounds bounds = {
            glms_vec3_minv(glms_vec3_minv(corners[0], corners[1]), corners[2]),
            glms_vec3_maxv(glms_vec3_maxv(corners[0], corners[1]), corners[2])};
        if (!touches(zone, &bounds))
            continue;
        const vec3s side = glms_vec3_sub(corners[1], corners[0]);
        const vec3s other = glms_vec3_sub(corners[2], corners[0]);
        const vec3s middle = sc_vec3_step(corners[0], glms_vec3_add(side, other), 1.0F / 3);
        ScPatchFacet facet = {.area = glms_vec3_norm(glms_vec3_cross(side, other)) / 2,
                              .blocks = chunk->material->alpha_mode == SC_ALPHA_OPAQUE};
        for (int i = 0; i < 3; i++) {
            facet.nodes[i] = node_for(patch, sheet, vertices[i], corners[i], &normal_matrix);
            ScNode *node = node_at(patch, facet.nodes[i]);
            node->area += facet.area;
            if (facet.area > 0)
                node->heart = glms_vec3_lerp(node->heart, middle, facet.area / node->area);
            node->double_sided = node->double_sided || chunk->material->double_sided;
        }
        g_array_append_val(patch->facets, facet);
    }
}

static bool build_walls(ScPatch *patch, GError **error)
{
    const ScPatchFacet *facets = (const ScPatchFacet *)patch->facets->data;
    size_t count = 0;
    for (guint i = 0; i < patch->facets->len; i++)
        count += facets[i].blocks;
    const ScRayScenePlan plan = {patch->nodes->len, .solid = count, .threads = 1};
    patch->walls = sc_ray_scene_new(&plan, error);
    if (patch->walls == NULL)
        return false;
    vec3s *vertices = sc_ray_scene_vertices(patch->walls);
    for (guint i = 0; count > 0 && i < patch->nodes->len; i++)
        vertices[i] = node_at(patch, i)->position;
    uint32_t *indices = sc_ray_scene_indices(patch->walls);
    for (guint i = 0; i < patch->facets->len; i++) {
        for (int corner = 0; facets[i].blocks && corner < 3; corner++)
            *indices++ = facets[i].nodes[corner];
    }
    return sc_ray_scene_build(patch->walls, error);
}

ScPatch *sc_canvas_patch(ScCanvas *canvas, ScBounds box, float reach, GError **error)
{
    const Zone zone = {box, reach};
    g_autoptr(ScPatch) patch = g_new0(ScPatch, 1);
    patch->nodes = g_array_new(FALSE, FALSE, sizeof(ScNode));
    patch->facets = g_array_new(FALSE, FALSE, sizeof(ScPatchFacet));
    for (guint i = 0; i < canvas->sheets->len; i++) {
        ScPaintSheet *sheet = &g_array_index(canvas->sheets, ScPaintSheet, i);
        if (!touches(&zone, &sheet->bounds))
            continue;
        if (sheet->chunks == NULL)
            prepare(canvas, sheet);
        for (guint j = 0; j < sheet->chunks->len; j++) {
            const Chunk *chunk = &g_array_index(sheet->chunks, Chunk, j);
            if (touches(&zone, &chunk->bounds))
                add_chunk(patch, sheet, chunk, &zone);
        }
    }
    return build_walls(patch, error) ? g_steal_pointer(&patch) : NULL;
}

void sc_patch_free(ScPatch *patch)
{
    g_clear_pointer(&patch->walls, sc_ray_scene_free);
    g_array_unref(patch->nodes);
    g_array_unref(patch->facets);
    g_free(patch);
}

bool sc_patch_is_clear(const ScPatch *patch, vec3s from, vec3s to)
{
    return sc_ray_scene_clear(patch->walls, from, to);
}

float sc_patch_clearance(vec3s place)
{
    return CLEARANCE + CLEARANCE_PER_CELL * glms_vec3_max(glms_vec3_abs(place));
}

vec3s sc_patch_probe(const ScPatch *patch, const ScNode *node, vec3s normal)
{
    const float clearance = sc_patch_clearance(node->position);
    vec3s inwards = glms_vec3_sub(node->heart, node->position);
    inwards = sc_vec3_step(inwards, normal, -glms_vec3_dot(inwards, normal));
    const float depth = glms_vec3_norm(inwards);
    const vec3s above = sc_vec3_step(node->position, normal, clearance);
    if (depth < clearance)
        return above;
    /* A vertex in the plane of a wall belongs to the side that its triangles are on. */
    const vec3s probe = sc_vec3_step(above, inwards, clearance / 2 / depth);
    /* So does one inside a wall, as where kit walls stand on the borders of floor tiles. */
    const vec3s heart = glms_vec3_add(above, inwards);
    const bool buried =
        !sc_patch_is_clear(patch, probe, heart) &&
        !sc_patch_is_clear(patch, probe, sc_vec3_step(probe, inwards, -DEEPEST_BURIAL / depth));
    return buried ? heart : probe;
}
