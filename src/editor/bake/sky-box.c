#include "editor/bake/sky-box.h"

#include "editor/bake/samples.h"
#include "model/level/level-query.h"

/* These tell a sky box from a sealed room with something floating in it. In cells. */
#define MIN_WIDTH 20.0F
#define MIN_GAP 5.0F       /* to the sides and the top */
#define MIN_CLEARANCE 0.4F /* anywhere */
/* Contents narrower than this are a prop and no scene, unless the box is too wide for a room. */
#define MIN_SCENE_WIDTH 4.0F
#define MAX_ROOM_WIDTH 48.0F
/* As a share of the width. */
#define MIN_HEIGHT 0.25F

#define COVER_RAYS 32
#define MAX_OPEN_RAYS 3
/* A dome of clouds may lie inside a box of stars. */
#define MAX_LAYERS 4

static bool has_size_of_sky(ScBounds bounds)
{
    const vec3s size = sc_bounds_size(bounds);
    return !sc_bounds_is_empty(bounds) && MIN(size.x, size.z) >= MIN_WIDTH &&
           size.y >= MIN_HEIGHT * MIN(size.x, size.z);
}

/* May also be true for a triangle that only passes close by an edge of the box. */
static bool may_touch(const ScFacet *facet, ScBounds box)
{
    if (!sc_bounds_overlap(sc_facet_bounds(facet), box))
        return false;
    const vec3s normal = sc_facet_normal(facet);
    const float height =
        glms_vec3_dot(normal, glms_vec3_sub(sc_bounds_center(box), facet->corners[0]));
    return 2 * fabsf(height) <= glms_vec3_dot(glms_vec3_abs(normal), sc_bounds_size(box));
}

static bool meets_any(const GArray *facets, ScRay ray)
{
    for (guint i = 0; i < facets->len; i++) {
        if (isfinite(sc_facet_distance_along(&g_array_index(facets, ScFacet, i), ray)))
            return true;
    }
    return false;
}

/* Whether it covers the sky. Distant hills or walls do not, and so still cast shadows. */
static bool covers(const GArray *facets, vec3s point)
{
    int open = 0;
    for (int i = 0; i < COVER_RAYS && open <= MAX_OPEN_RAYS; i++) {
        const vec3s way = sc_fibonacci_direction(i, COVER_RAYS);
        open += !meets_any(facets, (ScRay){point, sc_vec3(way.x, way.z, way.y)});
    }
    return open <= MAX_OPEN_RAYS;
}

/* The box round the shells that lie wholly in `limit`. */
static ScBounds shells_within(const ScTriangles *triangles, const ScShells *shells, ScBounds limit)
{
    ScBounds all = sc_bounds_empty();
    uint32_t last = UINT32_MAX;
    for (size_t i = 0; i < triangles->count; i++) {
        const uint32_t shell = sc_shell_of(shells, triangles, i);
        const ScBounds *own = &shells->bounds[shell];
        if (shell != last && sc_box_holds(limit, own->min) && sc_box_holds(limit, own->max))
            all = sc_bounds_union(all, *own);
        last = shell;
    }
    return all;
}

/* Shrinks `bounds` to what lies inside its outermost shells, if those are a sky box. */
static bool strip_outer_shells(const ScTriangles *triangles, const ScShells *shells,
                               ScBounds *bounds)
{
    if (!has_size_of_sky(*bounds))
        return false;
    ScBounds far_inside = sc_bounds_grow(*bounds, -MIN_GAP);
    /* A dome may stand as low as the scene does. */
    far_inside.min.y = bounds->min.y;
    const ScBounds contents = shells_within(triangles, shells, far_inside);
    const vec3s inner = sc_bounds_size(contents);
    const vec3s outer = sc_bounds_size(*bounds);
    if (sc_bounds_is_empty(contents) ||
        (MAX(inner.x, inner.z) < MIN_SCENE_WIDTH && MIN(outer.x, outer.z) <= MAX_ROOM_WIDTH))
        return false;
    const ScBounds clear = sc_bounds_grow(contents, MIN_CLEARANCE);
    g_autoptr(GArray) facets = g_array_new(FALSE, FALSE, sizeof(ScFacet));
    for (size_t i = 0; i < triangles->count; i++) {
        const ScBounds *own = &shells->bounds[sc_shell_of(shells, triangles, i)];
        const ScFacet facet = sc_triangles_facet(triangles, i);
        if (!sc_box_holds(*bounds, facet.corners[0]) ||
            (sc_box_holds(far_inside, own->min) && sc_box_holds(far_inside, own->max)))
            continue;
        if (may_touch(&facet, clear))
            return false;
        g_array_append_val(facets, facet);
    }
    if (!covers(facets, sc_bounds_center(contents)))
        return false;
    *bounds = contents;
    return true;
}

ScSkyBox sc_sky_box_find(const ScLevel *level)
{
    g_autoptr(GPtrArray) casters = g_ptr_array_new();
    ScBounds bounds = sc_bounds_empty();
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (!sc_tile_or_brush(walk.record)->casts_shadow)
            continue;
        g_ptr_array_add(casters, SC_RECORD(walk.record));
        bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, walk.record));
    }
    ScSkyBox sky = {0};
    if (!has_size_of_sky(bounds))
        return sky;
    ScTriangles triangles = sc_casters_count(level, casters);
    g_autofree vec3s *vertices = g_new(vec3s, triangles.vertex_count);
    g_autofree uint32_t *indices = g_new(uint32_t, 3 * triangles.count);
    triangles.vertices = vertices;
    triangles.indices = indices;
    sc_casters_fill(level, casters, &triangles);
    g_autoptr(ScShells) shells = sc_shells_new(&triangles);
    bounds = shells_within(&triangles, shells, sc_bounds_grow(bounds, MIN_GAP));
    for (int i = 0; i < MAX_LAYERS && strip_outer_shells(&triangles, shells, &bounds); i++)
        sky = (ScSkyBox){true, sc_bounds_grow(bounds, MIN_CLEARANCE / 2)};
    return sky;
}
