#include "editor/bake/shells.h"

#include "model/geometry/weld.h"

/* Places are rounded to so many steps a cell, which joins tiles that differ by rounding. */
#define STEPS_PER_CELL 1024
/* A shell is nearly closed if it covers this fraction of the sphere around its centre. */
#define MIN_CLOSED_SHARE 0.8F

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

/* Merges two sets by their roots. The lower root stays, so a parent never comes after its child. */
static uint32_t join(uint32_t *parents, uint32_t a, uint32_t b)
{
    parents[MAX(a, b)] = MIN(a, b);
    return MIN(a, b);
}

/* For each vertex, the number of its rounded position. */
static uint32_t *weld(const ScTriangles *triangles)
{
    g_autofree int32_t *steps = g_new(int32_t, 3 * triangles->vertex_count);
    for (size_t i = 0; i < 3 * triangles->vertex_count; i++) {
        /* The offset makes the cast round, also below zero. */
        const double value = triangles->vertices[i / 3].raw[i % 3];
        steps[i] = (int32_t)(int64_t)(value * STEPS_PER_CELL + (0x1p40 + 0.5));
    }
    return sc_weld_identical(steps, triangles->vertex_count, 3 * sizeof *steps);
}

ScShells *sc_shells_new(const ScTriangles *triangles)
{
    uint32_t *points = weld(triangles);
    /* A union-find forest over the welded points, which are no more than the vertices. */
    g_autofree uint32_t *parents = g_new0(uint32_t, triangles->vertex_count + 1);
    for (uint32_t point = 0; point < triangles->vertex_count; point++)
        parents[point] = point;
    for (size_t i = 0; i < triangles->count; i++) {
        const uint32_t *corners = &triangles->indices[3 * i];
        const uint32_t root = join(parents, root_of(parents, points[corners[0]]),
                                   root_of(parents, points[corners[1]]));
        join(parents, root, root_of(parents, points[corners[2]]));
    }
    ScShells *shells = g_new(ScShells, 1);
    *shells = (ScShells){points, g_new(ScBounds, triangles->vertex_count + 1)};
    uint32_t seen = 0;
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++) {
        const uint32_t point = points[vertex];
        const vec3s position = triangles->vertices[vertex];
        const bool first = point == seen && parents[point] == point;
        /* A point's parent is replaced by its shell when the point is first met. Parents come
         * before their children, so the parent has its shell by then. */
        if (point == seen)
            parents[seen++] = first ? shells->count++ : parents[parents[point]];
        shells->of_vertex[vertex] = parents[point];
        ScBounds *bounds = &shells->bounds[parents[point]];
        *bounds = first ? (ScBounds){position, position} : sc_bounds_add(*bounds, position);
    }
    return shells;
}

/* The triangle's solid angle from the point, as a fraction of the sphere; negative from behind. */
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
    /* The signed volume is cheaper than the solid angle, and rules out nearly all shells. */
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
