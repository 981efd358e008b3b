#include "editor/spatial/pick.h"

#include "editor/spatial/pick-slice.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

/* A stroke is probed this often, in pixels of the user interface, within limits on the work. */
#define PROBE_SPACING 4.0F
#define MAX_PROBES 48
#define PROBED_TRIANGLES 400000
/* In pixels of the user interface. */
#define CUT_LINE_REACH 5.0F

static GPrivate thread_index = G_PRIVATE_INIT((GDestroyNotify)sc_pick_index_free);

static ScPickIndex *get_index(void)
{
    if (g_private_get(&thread_index) == NULL)
        g_private_set(&thread_index, sc_pick_index_new());
    return g_private_get(&thread_index);
}

void sc_pick_prepare(const ScLevel *level)
{
    sc_pick_index_update(get_index(), level);
}

void sc_pick_release(void)
{
    g_private_replace(&thread_index, NULL);
}

bool sc_is_selectable(const ScRecord *record)
{
    const ScPlaced *placed = sc_placed_cast(record);
    return placed != NULL && sc_is_pickable(placed, SC_PICK_SELECTABLE);
}

/* How far the ray goes before it is below the ceiling; INFINITY if it never is. */
static float distance_to_ceiling(ScRay ray, float ceiling)
{
    if (ray.origin.y <= ceiling)
        return 0;
    return ray.direction.y < 0 ? (ceiling - ray.origin.y) / ray.direction.y : INFINITY;
}

static ScHit pick_in_slice(const ScSlice *slice, ScRay ray, float ceiling, size_t *work)
{
    const ScHit miss = {.distance = INFINITY};
    const float skipped = distance_to_ceiling(ray, ceiling);
    if (isinf(skipped))
        return miss;
    ray.origin = sc_vec3_step(ray.origin, ray.direction, skipped);
    ScHit hit = sc_slice_pick(slice, ray, work);
    hit.distance += skipped;
    return ray.direction.y > 0 && hit.point.y > ceiling ? miss : hit;
}

static ScHit pick_drawn(const ScLevel *level, ScRay ray, ScPickMode mode, float ceiling,
                        ScRegionSet culled)
{
    g_autoptr(ScSlice) slice = sc_slice_new(get_index(), level, ray, ray, mode, culled);
    size_t work = 0;
    return pick_in_slice(slice, ray, ceiling, &work);
}

ScHit sc_pick(const ScLevel *level, ScRay ray, ScPickMode mode)
{
    return pick_drawn(level, ray, mode, INFINITY, 0);
}

ScHit sc_pick_below(const ScLevel *level, ScRay ray, ScPickMode mode, float ceiling)
{
    return pick_drawn(level, ray, mode, ceiling, 0);
}

bool sc_is_cut_away(const ScLevel *level, const ScRecord *record, const ScView *view)
{
    if (!view->cut)
        return false;
    const ScBounds bounds = sc_level_bounds_of(level, record);
    return !sc_bounds_is_empty(bounds) && bounds.min.y > sc_view_ceiling(view);
}

/* A wall has no top where it is cut, so short level rays feel for its sides there. */
static ScHit pick_cut_line(const ScLevel *level, const ScView *view, ScRay ray, ScRegionSet culled)
{
    const float distance = distance_to_ceiling(ray, sc_view_ceiling(view));
    if (distance == 0 || isinf(distance))
        return (ScHit){0};
    const vec3s point = sc_vec3_step(ray.origin, ray.direction, distance);
    const float reach = CUT_LINE_REACH * view->scale * sc_view_cells_per_pixel(view, point);
    for (int i = 0; i < 4; i++) {
        vec3s direction = {0};
        direction.raw[i & 2] = i % 2 == 0 ? 1 : -1;
        const ScRay feeler = {sc_vec3_step(point, direction, -reach), direction};
        const ScHit side = pick_drawn(level, feeler, SC_PICK_SELECTABLE, INFINITY, culled);
        if (side.found && side.distance <= 2 * reach)
            return (ScHit){true, side.key, point, sc_vec3(0, 1, 0), distance};
    }
    return (ScHit){0};
}

ScHit sc_pick_in_view(const ScLevel *level, const ScView *view, vec2s pixel, ScPickMode mode,
                      const ScFog *fog, ScRegionSet culled)
{
    const ScRay ray = sc_view_ray(view, pixel);
    const ScHit wall =
        mode == SC_PICK_SELECTABLE ? pick_cut_line(level, view, ray, culled) : (ScHit){0};
    if (wall.found)
        return wall;
    const float ceiling = sc_view_ceiling(view);
    const ScHit nearest = pick_drawn(level, ray, mode, ceiling, culled);
    const float reach = sc_fog_draw_distance(fog);
    if (!nearest.found || glms_vec3_distance(nearest.point, fog->centre) <= reach)
        return nearest;
    const vec3s to_centre = glms_vec3_sub(fog->centre, ray.origin);
    const float middle = glms_vec3_dot(to_centre, ray.direction);
    const float half_chord2 = reach * reach - (glms_vec3_norm2(to_centre) - middle * middle);
    if (half_chord2 <= 0 || middle < nearest.distance)
        return nearest;
    const float entry = middle - sqrtf(half_chord2);
    ScHit drawn =
        pick_drawn(level, (ScRay){sc_vec3_step(ray.origin, ray.direction, entry), ray.direction},
                   mode, ceiling, culled);
    drawn.distance += entry;
    return drawn.found && glms_vec3_distance(drawn.point, fog->centre) <= reach ? drawn : nearest;
}

GArray *sc_pick_along(const ScLevel *level, const ScView *view, vec2s from, vec2s to,
                      ScPickMode mode, ScRegionSet culled)
{
    const ScRay last_ray = sc_view_ray(view, to);
    g_autoptr(ScSlice) slice =
        sc_slice_new(get_index(), level, last_ray, sc_view_ray(view, from), mode, culled);
    size_t spent = 0;
    const ScHit last = pick_in_slice(slice, last_ray, sc_view_ceiling(view), &spent);

    const float wanted = ceilf(glms_vec2_distance(from, to) / (PROBE_SPACING * view->scale));
    const int affordable = PROBED_TRIANGLES / (spent + PROBED_TRIANGLES / MAX_PROBES);
    const int probes = (int)MIN(wanted, affordable);
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(ScHit));
    for (int i = 1; i < probes && spent < PROBED_TRIANGLES; i++) {
        const vec2s pixel = glms_vec2_lerp(from, to, (float)i / probes);
        const ScHit hit =
            pick_in_slice(slice, sc_view_ray(view, pixel), sc_view_ceiling(view), &spent);
        if (hit.found)
            g_array_append_val(hits, hit);
    }
    if (last.found)
        g_array_append_val(hits, last);
    return hits;
}

GArray *sc_pick_in_rectangle(const ScLevel *level, const ScView *view, vec2s from, vec2s to,
                             ScRegionSet culled)
{
    const vec2s low = glms_vec2_minv(from, to);
    const vec2s high = glms_vec2_maxv(from, to);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        if (!sc_is_selectable(walk.record) || sc_is_culled(level, walk.record, culled) ||
            sc_is_cut_away(level, walk.record, view))
            continue;
        const ScKey key = sc_level_node_of(level, sc_record_key(walk.record));
        const vec3s centre = sc_bounds_center(sc_level_bounds_of(level, sc_level_find(level, key)));
        vec2s pixel;
        if (!sc_view_project(view, centre, &pixel) || pixel.x < low.x || pixel.x > high.x ||
            pixel.y < low.y || pixel.y > high.y)
            continue;
        g_array_append_val(keys, key);
    }
    return keys;
}
