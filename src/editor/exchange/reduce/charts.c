#include "editor/exchange/reduce/charts.h"

#include "model/level/level-query.h"

/* In cells, and in texels: what rounding may have put a vertex off by. */
#define PLANE_SLACK 1e-3F
#define TEXEL_SLACK 0.125F
#define SAME_FACING 0.9F

static ScChart chart_of(const ScWeldedMesh *mesh, const ScWeldedTriangle *seed)
{
    const ScFacet facet = sc_welded_facet(mesh, seed);
    const ScMaterial *material = sc_level_material(mesh->level, seed->material);
    const ScTexture *texture = sc_level_texture(mesh->level, material->texture);
    if (texture == NULL)
        texture = sc_level_texture(mesh->level, material->flip_book);
    ScChart chart = {.origin = facet.corners[0],
                     .normal = sc_facet_normal(&facet),
                     .uv = sc_welded_uv(mesh, seed->vertices[0]),
                     .slack = texture != NULL ? (vec2s){{TEXEL_SLACK / texture->width,
                                                         TEXEL_SLACK / texture->height}}
                                              : glms_vec2_fill(INFINITY),
                     .repeats = {texture != NULL && material->wrap_u == SC_WRAP_REPEAT,
                                 texture != NULL && material->wrap_v == SC_WRAP_REPEAT}};
    const float doubled_area = glms_vec3_norm(sc_facet_cross(&facet));
    for (int i = 1; i < 3 && doubled_area > 0; i++) {
        const vec3s opposite =
            glms_vec3_sub(facet.corners[(i + 2) % 3], facet.corners[(i + 1) % 3]);
        const vec3s rise = glms_vec3_divs(glms_vec3_cross(chart.normal, opposite), doubled_area);
        const vec2s change = glms_vec2_sub(sc_welded_uv(mesh, seed->vertices[i]), chart.uv);
        for (int axis = 0; axis < 2; axis++)
            chart.slopes[axis] = sc_vec3_step(chart.slopes[axis], rise, change.raw[axis]);
    }
    return chart;
}

/* From a vertex's own texture coordinates to the chart's at that place. */
static vec2s uv_gap(const ScChart *chart, const ScWeldedMesh *mesh, uint32_t vertex)
{
    const vec3s offset = glms_vec3_sub(mesh->points[mesh->vertices[vertex].point], chart->origin);
    const vec2s along = {
        {glms_vec3_dot(chart->slopes[0], offset), glms_vec3_dot(chart->slopes[1], offset)}};
    return glms_vec2_sub(glms_vec2_add(chart->uv, along), sc_welded_uv(mesh, vertex));
}

static vec2s whole_repeats(const ScChart *chart, vec2s gap)
{
    return (vec2s){{chart->repeats[0] ? roundf(gap.x) : 0, chart->repeats[1] ? roundf(gap.y) : 0}};
}

vec2s sc_chart_uv(const ScChart *chart, const ScWeldedMesh *mesh, uint32_t vertex)
{
    return glms_vec2_add(sc_welded_uv(mesh, vertex),
                         whole_repeats(chart, uv_gap(chart, mesh, vertex)));
}

static bool fits(const ScChart *chart, const ScWeldedMesh *mesh, const ScWeldedTriangle *triangle)
{
    const ScFacet facet = sc_welded_facet(mesh, triangle);
    for (int i = 0; i < 3; i++) {
        if (fabsf(glms_vec3_dot(chart->normal, glms_vec3_sub(facet.corners[i], chart->origin))) >
            PLANE_SLACK)
            return false;
    }
    const vec2s shift = whole_repeats(chart, uv_gap(chart, mesh, triangle->vertices[0]));
    for (int i = 0; i < 3; i++) {
        const vec2s off = glms_vec2_sub(uv_gap(chart, mesh, triangle->vertices[i]), shift);
        if (fabsf(off.x) > chart->slack.x || fabsf(off.y) > chart->slack.y)
            return false;
    }
    return glms_vec3_dot(sc_facet_normal(&facet), chart->normal) > SAME_FACING;
}

typedef struct {
    ScWeldedMesh *mesh;
    ScChart chart;
    int color_gap;
    GArray *queue; /* the indices of the chart's triangles */
} Flood;

/* Adds the triangle on the other side of the edge that starts at this corner. */
static void cross_edge(const Flood *flood, const ScWeldedTriangle *from, int start)
{
    const ScWeldedMesh *mesh = flood->mesh;
    const int end = (start + 1) % 3;
    uint32_t corners[SC_MAX_VALENCE];
    guint count = 0;
    sc_welded_corners(mesh, from->points[end], corners, &count);
    for (guint i = 0; i < count; i++) {
        const uint32_t index = corners[i] / 3;
        const guint at_end = corners[i] % 3;
        const guint at_start = (at_end + 1) % 3;
        ScWeldedTriangle *other = &mesh->triangles[index];
        if (other->chart != SC_NO_INDEX || other->points[at_start] != from->points[start] ||
            other->material != from->material ||
            sc_welded_tile(mesh, other->tile)->batch != sc_welded_tile(mesh, from->tile)->batch ||
            !fits(&flood->chart, mesh, other) ||
            sc_welded_color_gap(mesh, from->vertices[start], other->vertices[at_start]) >
                flood->color_gap ||
            sc_welded_color_gap(mesh, from->vertices[end], other->vertices[at_end]) >
                flood->color_gap)
            continue;
        other->chart = from->chart;
        g_array_append_val(flood->queue, index);
        return;
    }
}

static void share_vertices(const ScWeldedMesh *mesh, uint32_t point, int color_gap)
{
    uint32_t corners[SC_MAX_VALENCE];
    guint count = 0;
    sc_welded_corners(mesh, point, corners, &count);
    for (guint i = 1; i < count; i++) {
        ScWeldedTriangle *triangle = &mesh->triangles[corners[i] / 3];
        uint32_t *vertex = &triangle->vertices[corners[i] % 3];
        for (guint earlier = 0; earlier < i; earlier++) {
            const ScWeldedTriangle *other = &mesh->triangles[corners[earlier] / 3];
            const uint32_t shared = other->vertices[corners[earlier] % 3];
            if (other->chart == triangle->chart &&
                (shared == *vertex || sc_welded_color_gap(mesh, shared, *vertex) <= color_gap)) {
                *vertex = shared;
                break;
            }
        }
    }
}

GArray *sc_charts_find(ScWeldedMesh *mesh, int color_gap)
{
    GArray *charts = g_array_new(FALSE, FALSE, sizeof(ScChart));
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t seed = 0; seed < mesh->triangle_count; seed++) {
        if (mesh->triangles[seed].chart != SC_NO_INDEX)
            continue;
        const Flood flood = {mesh, chart_of(mesh, &mesh->triangles[seed]), color_gap, queue};
        mesh->triangles[seed].chart = charts->len;
        g_array_append_val(charts, flood.chart);
        g_array_append_val(g_array_set_size(queue, 0), seed);
        for (guint next = 0; next < queue->len; next++) {
            for (int edge = 0; edge < 3; edge++)
                cross_edge(&flood, &mesh->triangles[g_array_index(queue, uint32_t, next)], edge);
        }
    }
    for (uint32_t point = 0; point < mesh->point_count; point++)
        share_vertices(mesh, point, color_gap);
    return charts;
}
