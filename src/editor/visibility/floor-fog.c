/* A player takes a zone's fog along until another zone fires, so it spreads over the floors from
 * where the zone is entered. A door does not stop it, since nobody has to use one. */
#include "editor/visibility/floor-fog.h"

#include "editor/visibility/floor-grid.h"
#include "model/game/zones.h"

/* How far a camera can be behind the player, in camera heights. */
#define CAMERA_LAG 1.5F

float sc_zone_draw_distance(const ScZone *zone)
{
    const float end = MAX(zone->fog_min[1], zone->fog_max[1]);
    return zone->fog_mode == SC_FOG_NONE || end <= 0 ? INFINITY : end;
}

float sc_furthest_fog_end(const ScLevel *level)
{
    float furthest = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);)
        furthest = MAX(furthest, sc_zone_draw_distance(sc_zone_cast(walk.record)));
    return furthest > 0 ? furthest : INFINITY;
}

bool sc_fog_shortens(const ScLevel *level, float draw_distance)
{
    bool nearer = false;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);)
        nearer |= sc_zone_draw_distance(sc_zone_cast(walk.record)) < draw_distance;
    return nearer && draw_distance <= sc_furthest_fog_end(level);
}

static int compare_fog_ends(gconstpointer a, gconstpointer b)
{
    const float first = sc_zone_draw_distance(*(const ScZone *const *)a);
    const float second = sc_zone_draw_distance(*(const ScZone *const *)b);
    return (first < second) - (first > second);
}

static vec3s feet_on(const ScFloorGrid *floor_grid, const ScFloorSample *sample)
{
    return sc_column_point(floor_grid, sample->column, sample->floor);
}

static void enter(ScFloorGrid *floor_grid, uint32_t index, float distance, GArray *pending)
{
    if (index == SC_NO_FLOOR_SAMPLE || sc_floor_sample(floor_grid, index)->draw_distance > 0)
        return;
    sc_floor_sample(floor_grid, index)->draw_distance = distance;
    g_array_append_val(pending, index);
}

static void enter_zone(ScFloorGrid *floor_grid, const ScLevel *level, const ScZone *zone,
                       GArray *pending)
{
    const float distance = sc_zone_draw_distance(zone);
    ScStance stance = sc_zone_arrival(level, zone);
    if (sc_zone_kind(zone) == SC_ZONE_ENVIRONMENT)
        stance.position.y -= (float)zone->height_test;
    enter(floor_grid, sc_floor_sample_at(floor_grid, stance.position), distance, pending);
    if (!zone->start) {
        stance = sc_zone_carry(zone, stance);
        enter(floor_grid, sc_floor_sample_at(floor_grid, stance.position), distance, pending);
        return;
    }
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        if (sc_profile_class(sc_level_profile(level), object->class_name)->role ==
            SC_OBJECT_PLAYER_START)
            enter(floor_grid, sc_floor_sample_at(floor_grid, object->placed.transform.position),
                  distance, pending);
    }
}

/* Over the floors that no thinner fog has reached. */
static void spread_zone(ScFloorGrid *floor_grid, const ScVisibilityScene *scene,
                        const ScLevel *level, const ScZone *zone)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) landings = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    enter_zone(floor_grid, level, zone, pending);
    const guint arrivals = pending->len;
    for (guint next = 0; next < pending->len; next++) {
        const uint32_t index = g_array_index(pending, uint32_t, next);
        const ScFloorSample *sample = sc_floor_sample(floor_grid, index);
        const ScZone *fired = sample->is_exit && next >= arrivals
                                  ? sc_level_zone_fired(level, feet_on(floor_grid, sample))
                                  : NULL;
        if (fired != NULL && sc_zone_draw_distance(fired) < sc_zone_draw_distance(zone))
            continue;
        sc_floor_sample_moves(floor_grid, scene, index, g_array_set_size(landings, 0));
        for (guint i = 0; i < landings->len; i++)
            enter(floor_grid, g_array_index(landings, uint32_t, i), sc_zone_draw_distance(zone),
                  pending);
    }
}

/* A jump may take the player out of a volume, or into another. */
static float in_volumes(const ScFloorGrid *floor_grid, const ScLevel *level,
                        const ScFloorSample *sample, float outside)
{
    float furthest = 0;
    for (int jumped = 0; jumped <= 1; jumped++) {
        vec3s feet = feet_on(floor_grid, sample);
        feet.y += (float)jumped * SC_JUMP_HEIGHT * floor_grid->player_height;
        const ScZone *volume = sc_level_volume_at(level, feet, NULL);
        furthest = MAX(furthest, volume != NULL ? sc_zone_draw_distance(volume) : outside);
    }
    return furthest;
}

/* The fog is that of the player's zone, also while the camera is over a floor of the next one. */
static void allow_for_lag(ScFloorGrid *floor_grid)
{
    const guint count = floor_grid->samples->len;
    g_autofree float *before = g_new(float, count);
    const int steps = (int)ceilf(CAMERA_LAG * floor_grid->camera_height / floor_grid->spacing);
    bool changed = true;
    for (int step = 0; step < steps && changed; step++) {
        changed = false;
        for (uint32_t i = 0; i < count; i++)
            before[i] = sc_floor_sample(floor_grid, i)->draw_distance;
        for (uint32_t i = 0; i < count; i++) {
            const ScFloorSample *sample = sc_floor_sample(floor_grid, i);
            for (int side = 0; sample->chosen && side < SC_COLUMN_SIDES; side++) {
                const uint32_t to = sample->links[side];
                if (to == SC_NO_FLOOR_SAMPLE ||
                    sc_floor_sample(floor_grid, to)->draw_distance >= before[i])
                    continue;
                sc_floor_sample(floor_grid, to)->draw_distance = before[i];
                changed = true;
            }
        }
    }
}

void sc_floor_grid_spread_fog(ScFloorGrid *floor_grid, const ScVisibilityScene *scene,
                              const ScLevel *level, float draw_distance)
{
    if (!sc_fog_shortens(level, draw_distance)) {
        for (uint32_t i = 0; i < floor_grid->samples->len; i++)
            sc_floor_sample(floor_grid, i)->draw_distance = draw_distance;
        return;
    }
    g_autoptr(GPtrArray) zones = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        if (!sc_zone_is_volume(sc_zone_cast(walk.record)))
            g_ptr_array_add(zones, SC_RECORD(walk.record));
    }
    g_ptr_array_sort(zones, compare_fog_ends);
    for (guint i = 0; i < zones->len; i++)
        spread_zone(floor_grid, scene, level, zones->pdata[i]);
    const bool has_volumes = zones->len < sc_level_count(level, SC_KIND_ZONE);
    const float unknown = zones->len > 0 ? sc_zone_draw_distance(zones->pdata[0]) : INFINITY;
    for (uint32_t i = 0; i < floor_grid->samples->len; i++) {
        ScFloorSample *sample = sc_floor_sample(floor_grid, i);
        float distance = sample->draw_distance > 0 ? sample->draw_distance : unknown;
        if (has_volumes)
            distance = in_volumes(floor_grid, level, sample, distance);
        sample->draw_distance = MIN(distance, draw_distance);
    }
    allow_for_lag(floor_grid);
}
