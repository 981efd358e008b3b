#include "editor/exchange/reduce/charts.h"

#include "model/geometry/brush-mesh.h"
#include "model/level/level-query.h"
#include "model/records/terrain.h"

/* In cells, and in texels: what rounding may have put a vertex off by. */
#define PLANE_SLACK 1e-3F
#define TEXEL_SLACK 0.125F
/* Cosines: of a flat chart's triangle with its first, and of two neighbours in a curved one. */
#define SAME_FACING 0.9F
#define MAX_BEND 0.7F
/* Of the light error, the part that may go on closing faint seams between tiles. */
#define SEAM_SHARE 0.25F

/* The plane and the texture of a chart's first triangle. */
typedef struct {
    vec3s origin, normal;
    vec2s uv;        /* at the origin */
    vec3s slopes[2]; /* of u and v */
    vec2s slack;     /* infinite without a texture */
    bool repeats[2];
} Mapping;

typedef struct {
    ScWeldedMesh *mesh;
    int color_gap;
    GArray *queue;     /* the indices of the chart's triangles */
    uint32_t *reached; /* for each point, 1 more than the last chart that has it */
    vec2s *uvs;        /* for each point, in that chart */
    Mapping mapping;
    bool may_curve;
    ScChart chart;
} Flood;

int sc_seam_gap(ScReduceLimits limits)
{
    return (int)(SEAM_SHARE * limits.light);
}

static Mapping mapping_of(const ScWeldedMesh *mesh, const ScWeldedTriangle *seed)
{
    const ScFacet facet = sc_welded_facet(mesh, seed);
    const ScMaterial *material = sc_level_material(mesh->level, seed->material);
    const ScTexture *texture = sc_level_texture(mesh->level, material->texture);
    if (texture == NULL)
        texture = sc_level_texture(mesh->level, material->flip_book);
    Mapping mapping = {.origin = facet.corners[0],
                       .normal = sc_facet_normal(&facet),
                       .uv = seed->uvs[0],
                       .slack = texture != NULL ? (vec2s){{TEXEL_SLACK / texture->width,
                                                           TEXEL_SLACK / texture->height}}
                                                : glms_vec2_fill(INFINITY),
                       .repeats = {texture != NULL && material->wrap_u == SC_WRAP_REPEAT,
                                   texture != NULL && material->wrap_v == SC_WRAP_REPEAT}};
    const float doubled_area = glms_vec3_norm(sc_facet_cross(&facet));
    for (int i = 1; i < 3 && doubled_area > 0; i++) {
        const vec3s opposite =
            glms_vec3_sub(facet.corners[(i + 2) % 3], facet.corners[(i + 1) % 3]);
        const vec3s rise = glms_vec3_divs(glms_vec3_cross(mapping.normal, opposite), doubled_area);
        const vec2s change = glms_vec2_sub(seed->uvs[i], mapping.uv);
        for (int axis = 0; axis < 2; axis++)
            mapping.slopes[axis] = sc_vec3_step(mapping.slopes[axis], rise, change.raw[axis]);
    }
    return mapping;
}

static const ScTerrainChunk *chunk_of(const ScWeldedMesh *mesh, const ScWeldedTriangle *triangle)
{
    return sc_terrain_chunk_cast(&sc_welded_tile(mesh, triangle->tile)->tile->placed.record);
}

/* 0 unless the triangle is of a terrain's ground, and its material has one size there. */
static float ground_texture_size(const ScWeldedMesh *mesh, const ScWeldedTriangle *triangle)
{
    const ScTerrainChunk *chunk = chunk_of(mesh, triangle);
    if (chunk == NULL || sc_welded_tile(mesh, triangle->tile)->mesh != chunk->mesh ||
        mesh->vertices[triangle->vertices[0]].own >= chunk->ground_vertices)
        return 0;
    const GPtrArray *slots =
        sc_terrain_cast(sc_level_find(mesh->level, (ScKey){SC_KIND_TERRAIN, chunk->terrain}))
            ->materials;
    float size = 0;
    for (guint i = 0; slots != NULL && i < slots->len; i++) {
        const ScTerrainMaterial *slot = slots->pdata[i];
        if (slot->material != (triangle->material & ~SC_BLENDED_MATERIAL))
            continue;
        if (size != 0 && size != slot->texture_size)
            return 0;
        size = slot->texture_size;
    }
    return size;
}

static ScChart curving_chart_of(const ScWeldedMesh *mesh, const ScWeldedTriangle *seed,
                                const Mapping *mapping, float shape_error)
{
    ScChart chart = {true, glms_vec2_fill(INFINITY), ground_texture_size(mesh, seed)};
    /* The texture may slide as far as the surface may move. */
    for (int axis = 0; axis < 2 && chart.texture_size == 0; axis++)
        chart.slack.raw[axis] =
            mapping->slack.raw[axis] + shape_error * glms_vec3_norm(mapping->slopes[axis]);
    return chart;
}

static vec2s mapped_uv(const Mapping *mapping, vec3s place)
{
    const vec3s offset = glms_vec3_sub(place, mapping->origin);
    return glms_vec2_add(mapping->uv, (vec2s){{glms_vec3_dot(mapping->slopes[0], offset),
                                               glms_vec3_dot(mapping->slopes[1], offset)}});
}

static bool uvs_agree(const Mapping *mapping, vec2s a, vec2s b)
{
    return fabsf(a.x - b.x) <= mapping->slack.x && fabsf(a.y - b.y) <= mapping->slack.y;
}

/* With its texture moved by `shift`. */
static bool is_even(const Flood *flood, const ScWeldedTriangle *triangle, vec2s shift)
{
    const Mapping *mapping = &flood->mapping;
    const ScFacet facet = sc_welded_facet(flood->mesh, triangle);
    for (int i = 0; i < 3; i++) {
        const vec3s way = glms_vec3_sub(facet.corners[i], mapping->origin);
        if (fabsf(glms_vec3_dot(mapping->normal, way)) > PLANE_SLACK ||
            !uvs_agree(mapping, glms_vec2_add(triangle->uvs[i], shift),
                       mapped_uv(mapping, facet.corners[i])))
            return false;
    }
    return glms_vec3_dot(sc_facet_normal(&facet), mapping->normal) > SAME_FACING;
}

/* Whether a curved chart runs on from one triangle to its neighbour. */
static bool runs_on(const Flood *flood, const ScWeldedTriangle *from,
                    const ScWeldedTriangle *triangle, vec2s shift)
{
    const ScWeldedMesh *mesh = flood->mesh;
    if (ground_texture_size(mesh, triangle) != flood->chart.texture_size)
        return false;
    if (flood->chart.texture_size > 0)
        return chunk_of(mesh, triangle)->terrain == chunk_of(mesh, from)->terrain;
    for (int i = 0; i < 3; i++) {
        const uint32_t point = triangle->points[i];
        if (flood->reached[point] == from->chart + 1 &&
            !uvs_agree(&flood->mapping, glms_vec2_add(triangle->uvs[i], shift), flood->uvs[point]))
            return false;
    }
    const ScFacet facets[] = {sc_welded_facet(mesh, from), sc_welded_facet(mesh, triangle)};
    return glms_vec3_dot(sc_facet_normal(&facets[0]), sc_facet_normal(&facets[1])) > MAX_BEND;
}

static void join(const Flood *flood, uint32_t index, uint32_t chart, vec2s shift)
{
    ScWeldedTriangle *triangle = &flood->mesh->triangles[index];
    triangle->chart = chart;
    for (int i = 0; i < 3 && flood->chart.texture_size == 0; i++) {
        const uint32_t point = triangle->points[i];
        if (flood->reached[point] != chart + 1)
            flood->uvs[point] = glms_vec2_add(triangle->uvs[i], shift);
        flood->reached[point] = chart + 1;
        triangle->uvs[i] = flood->uvs[point];
    }
    g_array_append_val(flood->queue, index);
}

/* Adds the triangle on the other side of the edge that starts at this corner. */
static void cross_edge(Flood *flood, const ScWeldedTriangle *from, int start)
{
    const ScWeldedMesh *mesh = flood->mesh;
    const bool *repeats = flood->mapping.repeats;
    const int end = (start + 1) % 3;
    uint32_t corners[SC_MAX_VALENCE];
    guint count = 0;
    sc_welded_corners(mesh, from->points[end], corners, &count);
    for (guint i = 0; i < count; i++) {
        const guint at_end = corners[i] % 3;
        const guint at_start = (at_end + 1) % 3;
        const ScWeldedTriangle *other = &mesh->triangles[corners[i] / 3];
        if (other->chart != SC_NO_INDEX || other->points[at_start] != from->points[start] ||
            other->material != from->material ||
            sc_welded_tile(mesh, other->tile)->batch != sc_welded_tile(mesh, from->tile)->batch ||
            sc_welded_color_gap(mesh, from->vertices[start], other->vertices[at_start]) >
                flood->color_gap ||
            sc_welded_color_gap(mesh, from->vertices[end], other->vertices[at_end]) >
                flood->color_gap)
            continue;
        const vec2s gap = glms_vec2_sub(from->uvs[end], other->uvs[at_end]);
        const vec2s shift = {{repeats[0] ? roundf(gap.x) : 0, repeats[1] ? roundf(gap.y) : 0}};
        const bool even = flood->chart.flat && is_even(flood, other, shift);
        if (flood->may_curve ? runs_on(flood, from, other, shift) : even) {
            flood->chart.flat = even;
            join(flood, corners[i] / 3, from->chart, shift);
            return;
        }
    }
}

GArray *sc_charts_find(ScWeldedMesh *mesh, ScReduceLimits limits)
{
    GArray *charts = g_array_new(FALSE, FALSE, sizeof(ScChart));
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint32_t *reached = g_new0(uint32_t, mesh->point_count + 1);
    g_autofree vec2s *uvs = g_new(vec2s, mesh->point_count + 1);
    for (uint32_t seed = 0; seed < mesh->triangle_count; seed++) {
        const ScWeldedTriangle *first = &mesh->triangles[seed];
        if (first->chart != SC_NO_INDEX)
            continue;
        Flood flood = {mesh, sc_seam_gap(limits), queue, reached, uvs, mapping_of(mesh, first)};
        flood.may_curve = limits.shape > 0 && sc_welded_tile(mesh, first->tile)->tile->visible;
        flood.chart = flood.may_curve ? curving_chart_of(mesh, first, &flood.mapping, limits.shape)
                                      : (ScChart){.flat = true};
        g_array_set_size(queue, 0);
        join(&flood, seed, charts->len, glms_vec2_zero());
        for (guint next = 0; next < queue->len; next++) {
            for (int edge = 0; edge < 3; edge++)
                cross_edge(&flood, &mesh->triangles[g_array_index(queue, uint32_t, next)], edge);
        }
        g_array_append_val(charts, flood.chart);
    }
    return charts;
}

void sc_charts_project(ScWeldedMesh *mesh, const GArray *charts)
{
    for (uint32_t index = 0; index < mesh->triangle_count; index++) {
        ScWeldedTriangle *triangle = &mesh->triangles[index];
        const float size = g_array_index(charts, ScChart, triangle->chart).texture_size;
        if (size == 0 || !triangle->reshaped)
            continue;
        ScFacet own;
        for (int i = 0; i < 3; i++) {
            const ScWeldedVertex *vertex = &mesh->vertices[triangle->vertices[i]];
            own.corners[i] = sc_welded_tile(mesh, vertex->tile)->mesh->data.positions[vertex->own];
        }
        /* A mirrored terrain's triangles have been turned over. */
        const vec3s normal = sc_facet_normal(&own);
        const vec3s facing = normal.y < 0 ? glms_vec3_negate(normal) : normal;
        for (int i = 0; i < 3; i++)
            triangle->uvs[i] = sc_level_aligned_uv(own.corners[i], facing, size);
    }
}
