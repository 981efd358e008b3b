/* Gaps in the floor through which a player falls out of the level. The search walks a lattice from
 * where the player arrives, so the tops of walls and sealed spaces raise no alarm. */
#include "editor/problems/problems-private.h"

#include "editor/play/body.h"
#include "model/game/collision-shapes.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* In cells. Less than the width of the narrowest gap that a body falls through. */
#define SPACING 0.5F
/* Keeps the lattice off the seams and walls that lie on round fractions. */
#define OFFSET 0.1171F
/* In cells. Anything wider is the edge of the level. */
#define MAX_WIDTH 8
/* The search stops at this many points, which are the nearest to where the player arrives. */
#define MAX_POINTS 250000
#define HEAD_RAY_HEIGHT 1.5F
#define MAX_PUSH 0.01F
#define SIDES 4

typedef struct {
    int32_t x, z;
    float y;
    guint next; /* the number, from 1, of another point with the same hash; or 0 */
} Point;

/* Those in one column that are less than a step apart are the same point. */
typedef struct {
    GArray *points;    /* Point, as they were added */
    GHashTable *first; /* a column's hash to the number, from 1, of a point */
} PointSet;

typedef struct {
    ScCollisionWorld *world;
    ScBounds bounds; /* of the level */
    PointSet floor;  /* where the player can stand */
    PointSet gaps;   /* at the height of the floor beside them */
} Survey;

static PointSet point_set_new(void)
{
    return (PointSet){g_array_new(FALSE, FALSE, sizeof(Point)), g_hash_table_new(NULL, NULL)};
}

static void point_set_clear(PointSet *set)
{
    g_array_unref(set->points);
    g_hash_table_unref(set->first);
}

static gpointer column_hash(Point point)
{
    /* Large odd factors, since GLib's table is slow with runs of consecutive keys. */
    return GUINT_TO_POINTER((guint)point.x * 0x9E3779B1U + (guint)point.z * 0x85EBCA77U);
}

static Point point_at(const PointSet *set, guint index)
{
    return g_array_index(set->points, Point, index);
}

static bool contains(const PointSet *set, Point point)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(set->first, column_hash(point)));
    while (number != 0) {
        const Point other = point_at(set, number - 1);
        if (other.x == point.x && other.z == point.z && fabsf(other.y - point.y) < SC_STEP_HEIGHT)
            return true;
        number = other.next;
    }
    return false;
}

static void add(PointSet *set, Point point)
{
    if (contains(set, point))
        return;
    point.next = GPOINTER_TO_UINT(g_hash_table_lookup(set->first, column_hash(point)));
    g_array_append_val(set->points, point);
    g_hash_table_insert(set->first, column_hash(point), GUINT_TO_POINTER(set->points->len));
}

/* East, south, west and north. */
static Point step(Point point, int side, int count)
{
    const int signed_count = side < 2 ? count : -count;
    point.x += side % 2 == 0 ? signed_count : 0;
    point.z += side % 2 == 1 ? signed_count : 0;
    return point;
}

static vec3s position_of(Point point)
{
    return sc_vec3(point.x * SPACING + OFFSET, point.y, point.z * SPACING + OFFSET);
}

/* What a body with its feet there stands or falls on. */
static ScCollisionHit ground_under(const Survey *survey, vec3s feet)
{
    feet.y += SC_STEP_HEIGHT;
    return sc_collision_cast(survey->world, SC_COLLISION_SOLID | SC_COLLISION_DEADLY,
                             (ScRay){feet, sc_vec3(0, -1, 0)}, feet.y - survey->bounds.min.y + 1);
}

static bool is_blocked(const Survey *survey, Point from, int side, float height)
{
    const Point unit = step((Point){0}, side, 1);
    from.y += height;
    return sc_collision_cast(survey->world, SC_COLLISION_SOLID,
                             (ScRay){position_of(from), sc_vec3(unit.x, 0, unit.z)}, SPACING)
        .found;
}

static bool meets_wall(const Survey *survey, Point from, int side)
{
    return is_blocked(survey, from, side, SC_STEP_HEIGHT) ||
           is_blocked(survey, from, side, HEAD_RAY_HEIGHT);
}

static void stand_on(Survey *survey, Point point, const ScCollisionHit *ground)
{
    point.y = ground->point.y;
    if (ground->found && ground->normal.y >= SC_MIN_FLOOR_NORMAL_Y &&
        ground->role != SC_SURFACE_SEA && ground->role != SC_SURFACE_DEATH_PLANE)
        add(&survey->floor, point);
}

/* `from` is at the edge of a floor. It is a gap if there is ground or a wall on the far side. */
static void cross_gap(Survey *survey, Point from, int side)
{
    for (int width = 1; width * SPACING <= MAX_WIDTH; width++) {
        const Point last = step(from, side, width);
        if (ground_under(survey, position_of(step(last, side, 1))).found ||
            meets_wall(survey, last, side)) {
            for (int i = 1; i <= width; i++)
                add(&survey->gaps, step(from, side, i));
            return;
        }
    }
}

static void walk(Survey *survey)
{
    for (guint i = 0; i < MIN(survey->floor.points->len, MAX_POINTS); i++) {
        const Point from = point_at(&survey->floor, i);
        for (int side = 0; side < SIDES; side++) {
            const Point to = step(from, side, 1);
            if (contains(&survey->floor, to) || meets_wall(survey, from, side))
                continue;
            const ScCollisionHit ground = ground_under(survey, position_of(to));
            if (ground.found)
                stand_on(survey, to, &ground);
            else
                cross_gap(survey, from, side);
        }
    }
}

static void arrive_at(Survey *survey, vec3s feet)
{
    const Point point = {(int32_t)lroundf((feet.x - OFFSET) / SPACING),
                         (int32_t)lroundf((feet.z - OFFSET) / SPACING), feet.y};
    const ScCollisionHit ground = ground_under(survey, position_of(point));
    stand_on(survey, point, &ground);
}

/* For a level whose start is not over a floor yet: on the solid tile with the lowest top. */
static void arrive_on_lowest_floor(Survey *survey, const ScLevel *level)
{
    vec3s feet = sc_vec3(0, INFINITY, 0);
    for (ScWalk each = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&each);) {
        const ScBounds bounds = sc_level_bounds_of(level, each.record);
        if (sc_tile_is_solid(level, sc_tile_or_brush(each.record)) && bounds.max.y < feet.y) {
            feet = sc_bounds_center(bounds);
            feet.y = bounds.max.y;
        }
    }
    if (isfinite(feet.y))
        arrive_at(survey, feet);
}

/* Whether a body fits there, or between there and the next points, and finds no floor. */
static bool falls_through(const Survey *survey, Point point)
{
    for (int i = 0; i < 4; i++) {
        const vec3s feet =
            sc_vec3_step(position_of(point), sc_vec3(i & 1, 0, (i & 2) != 0), SPACING / 2);
        const vec3s centre = sc_vec3(feet.x, feet.y + SC_STEP_HEIGHT + SC_BODY_RADIUS, feet.z);
        if (!ground_under(survey, feet).found && !sc_body_at(survey->world, feet).grounded &&
            glms_vec3_distance(sc_collision_push(survey->world, centre, SC_BODY_RADIUS), centre) <
                MAX_PUSH)
            return true;
    }
    return false;
}

/* Reports the gap that `start` is in, and adds its points to `seen`. */
static void report_gap(const Survey *survey, Point start, PointSet *seen, ScProblemSearch *search)
{
    ScBounds place = sc_bounds_empty();
    bool falls = false;
    guint i = seen->points->len;
    for (add(seen, start); i < seen->points->len; i++) {
        const Point point = point_at(seen, i);
        place = sc_bounds_add(place, position_of(point));
        falls = falls || falls_through(survey, point);
        for (int side = 0; side < SIDES; side++) {
            if (contains(&survey->gaps, step(point, side, 1)))
                add(seen, step(point, side, 1));
        }
    }
    if (!falls)
        return;
    /* Adding zero gets rid of a negative one. */
    const vec3s middle = sc_bounds_center(place);
    sc_report(search, NULL,
              _("A player falls out of the level through a gap in the floor near %g, %g, %g"),
              roundf(middle.x) + 0.0F, roundf(middle.y) + 0.0F, roundf(middle.z) + 0.0F)
        ->place = place;
}

static void find(const ScLevel *level, ScProblemSearch *search)
{
    g_autoptr(ScCollisionWorld) world = sc_collision_new(level);
    Survey survey = {world, sc_level_bounds(level), point_set_new(), point_set_new()};
    for (ScWalk each = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&each);) {
        const ScZone *zone = sc_zone_cast(each.record);
        if (sc_zone_kind(zone) != SC_ZONE_ENVIRONMENT && !sc_bounds_is_empty(survey.bounds))
            arrive_at(&survey, sc_zone_arrival(level, zone).position);
    }
    if (survey.floor.points->len == 0)
        arrive_on_lowest_floor(&survey, level);
    walk(&survey);
    PointSet seen = point_set_new();
    for (guint i = 0; i < survey.gaps.points->len; i++)
        report_gap(&survey, point_at(&survey.gaps, i), &seen, search);
    point_set_clear(&seen);
    point_set_clear(&survey.gaps);
    point_set_clear(&survey.floor);
}

const ScProblemRule sc_rule_floor_gap = {"floor-gap", SC_SEVERITY_WARNING, find};
