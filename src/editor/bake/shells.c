#include "editor/bake/shells.h"

#define NONE UINT32_MAX
/* Places are rounded to so many steps a cell, which joins tiles that differ by rounding. */
#define STEPS_PER_CELL 1024
/* The share of all directions from its middle that a nearly closed shell fills. */
#define MIN_CLOSED_SHARE 0.8F
/* Rays through an edge must not slip between its two triangles. */
#define EDGE_SLACK 1e-4F

void sc_shells_free(ScShells *shells)
{
    g_free(shells->of_vertex);
    g_free(shells->bounds);
    g_free(shells);
}

static uint32_t root_of(uint32_t *parents, uint32_t vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

/* Of two roots. The lower one stays, so a parent never comes after its child. */
static uint32_t join(uint32_t *parents, uint32_t a, uint32_t b)
{
    parents[MAX(a, b)] = MIN(a, b);
    return MIN(a, b);
}

/* Well mixed, and long enough to stand for the place. */
static uint64_t key_of(vec3s place)
{
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        /* The offset makes the cast round, also below zero. */
        const int64_t step = (int64_t)((double)place.raw[axis] * STEPS_PER_CELL + (0x1p40 + 0.5));
        key = (key ^ key >> 32U ^ (uint64_t)step) * 0x9e3779b97f4a7c15U;
    }
    return key;
}

/* Gives each vertex the first one in its place as its parent. Every bake does this for every
 * vertex, which ScWelder is too slow for. */
static void weld(const ScTriangles *triangles, uint32_t *parents)
{
    const guint bits = g_bit_storage(triangles->vertex_count) + 1;
    const size_t mask = ((size_t)1 << bits) - 1;
    g_autofree uint32_t *slots = g_new(uint32_t, mask + 1);
    g_autofree uint64_t *keys = g_new(uint64_t, triangles->vertex_count);
    memset(slots, UINT8_MAX, (mask + 1) * sizeof *slots);
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++) {
        keys[vertex] = key_of(triangles->vertices[vertex]);
        size_t slot = keys[vertex] >> (64U - bits);
        while (slots[slot] < vertex && keys[slots[slot]] != keys[vertex])
            slot = (slot + 1) & mask;
        if (slots[slot] == NONE)
            slots[slot] = vertex;
        parents[vertex] = slots[slot];
    }
}

ScShells *sc_shells_new(const ScTriangles *triangles)
{
    uint32_t *parents = g_new0(uint32_t, triangles->vertex_count + 1);
    weld(triangles, parents);
    for (size_t i = 0; i < triangles->count; i++) {
        const uint32_t *corners = &triangles->indices[3 * i];
        const uint32_t root =
            join(parents, root_of(parents, corners[0]), root_of(parents, corners[1]));
        join(parents, root, root_of(parents, corners[2]));
    }
    /* Each parent has been replaced by its shell before its children come. */
    ScShells *shells = g_new(ScShells, 1);
    *shells = (ScShells){parents, g_new(ScBounds, triangles->vertex_count + 1)};
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++) {
        const vec3s place = triangles->vertices[vertex];
        const bool first = parents[vertex] == vertex;
        parents[vertex] = first ? shells->count++ : parents[parents[vertex]];
        ScBounds *bounds = &shells->bounds[parents[vertex]];
        *bounds = first ? (ScBounds){place, place} : sc_bounds_add(*bounds, place);
    }
    return shells;
}

float sc_facet_volume(const ScFacet *facet, vec3s point)
{
    return glms_vec3_dot(glms_vec3_sub(facet->corners[0], point),
                         glms_vec3_cross(glms_vec3_sub(facet->corners[1], point),
                                         glms_vec3_sub(facet->corners[2], point)));
}

float sc_facet_distance_along(const ScFacet *facet, ScRay ray)
{
    const vec3s first = glms_vec3_sub(facet->corners[1], facet->corners[0]);
    const vec3s second = glms_vec3_sub(facet->corners[2], facet->corners[0]);
    const vec3s offset = glms_vec3_sub(ray.origin, facet->corners[0]);
    const vec3s across = glms_vec3_cross(ray.direction, second);
    const float scale = 1 / glms_vec3_dot(first, across);
    const float u = glms_vec3_dot(offset, across) * scale;
    if (!(u >= -EDGE_SLACK && u <= 1 + EDGE_SLACK))
        return INFINITY;
    const vec3s along = glms_vec3_cross(offset, first);
    const float v = glms_vec3_dot(ray.direction, along) * scale;
    const float distance = glms_vec3_dot(second, along) * scale;
    return v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK && distance >= 0 ? distance : INFINITY;
}

/* The share of all directions from the point in which it sees the triangle's front; negative for
 * the back. */
static float share_in_front(const ScFacet *facet, vec3s point)
{
    ScFacet unit;
    for (int i = 0; i < 3; i++)
        unit.corners[i] = glms_vec3_normalize(glms_vec3_sub(facet->corners[i], point));
    float cosines = 1;
    for (int i = 0; i < 3; i++)
        cosines += glms_vec3_dot(unit.corners[i], unit.corners[(i + 1) % 3]);
    return -atan2f(sc_facet_volume(&unit, glms_vec3_zero()), cosines) / (2 * GLM_PIf);
}

typedef float (*Measure)(const ScFacet *facet, vec3s point);

/* Adds up a measure from the middle of each chosen shell. */
static float *measure_shells(const ScShells *shells, const ScTriangles *triangles,
                             const bool *chosen, Measure measure)
{
    float *sums = g_new0(float, shells->count + 1);
    for (size_t i = 0; i < triangles->count; i++) {
        const uint32_t shell = sc_shell_of(shells, triangles, i);
        if (!chosen[shell])
            continue;
        const ScFacet facet = sc_triangles_facet(triangles, i);
        sums[shell] += measure(&facet, sc_bounds_center(shells->bounds[shell]));
    }
    return sums;
}

void sc_collapse_inside_out_shells(const ScTriangles *triangles, GArray *found)
{
    g_autoptr(ScShells) shells = sc_shells_new(triangles);
    g_autofree bool *chosen = g_new0(bool, shells->count + 1);
    for (uint32_t i = 0; i < shells->count; i++)
        chosen[i] = sc_shell_is_small(shells->bounds[i]);
    /* Volumes are quicker than angles, and rule out nearly all. */
    g_autofree float *volumes = measure_shells(shells, triangles, chosen, sc_facet_volume);
    bool any = false;
    for (uint32_t i = 0; i < shells->count; i++) {
        chosen[i] = volumes[i] < 0;
        any = any || chosen[i];
    }
    if (!any)
        return;
    g_autofree float *shares = measure_shells(shells, triangles, chosen, share_in_front);
    for (uint32_t i = 0; i < shells->count; i++) {
        if (shares[i] >= MIN_CLOSED_SHARE)
            g_array_append_val(found, shells->bounds[i]);
    }
    for (size_t i = 0; i < triangles->count; i++) {
        if (shares[sc_shell_of(shells, triangles, i)] >= MIN_CLOSED_SHARE)
            sc_triangles_collapse(triangles, i);
    }
}
