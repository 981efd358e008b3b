#include "model/game/zones.h"

#include <glib/gi18n.h>

/* In cells. A point on a floor that rounding has left a hair low is still in the cell above. */
#define FLOOR_SLACK 1e-3F

ScZoneKind sc_zone_kind(const ScZone *zone)
{
    if (zone->start)
        return SC_ZONE_START;
    return zone->moves_player ? SC_ZONE_TELEPORT : SC_ZONE_ENVIRONMENT;
}

const char *sc_zone_kind_label(ScZoneKind kind)
{
    static const char *const labels[] = {
        [SC_ZONE_START] = N_("Start zone"),
        [SC_ZONE_TELEPORT] = N_("Teleport"),
        [SC_ZONE_ENVIRONMENT] = N_("Environment"),
    };
    return _(labels[kind]);
}

ScBounds sc_zone_trigger_bounds(const ScZone *zone)
{
    if (sc_zone_is_volume(zone)) {
        const vec3s base =
            glms_vec3_sub(zone->target, sc_vec3(zone->size.x / 2, 0, zone->size.z / 2));
        return (ScBounds){base, glms_vec3_add(base, zone->size)};
    }
    const vec3s corner = sc_vec3(zone->trigger[0], zone->trigger[1], zone->trigger[2]);
    return (ScBounds){corner, glms_vec3_adds(corner, 1)};
}

void sc_cell_of(vec3s point, int32_t cell[3])
{
    point.y += FLOOR_SLACK;
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (int32_t)floor(CLAMP(point.raw[axis], -SC_MAX_COORDINATE, SC_MAX_COORDINATE));
}

void sc_zone_set_trigger(ScZone *zone, vec3s point)
{
    sc_cell_of(point, zone->trigger);
}

static const ScPlaced *first_player_start(const ScLevel *level)
{
    const ScProfile *profile = sc_level_profile(level);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        if (sc_profile_class(profile, object->class_name)->role == SC_OBJECT_PLAYER_START)
            return &object->placed;
    }
    return NULL;
}

ScStance sc_zone_arrival(const ScLevel *level, const ScZone *zone)
{
    const ScPlaced *start = zone->start ? first_player_start(level) : NULL;
    if (start != NULL)
        return (ScStance){start->transform.position, 0 - start->transform.rotation.y};
    if (sc_zone_kind(zone) != SC_ZONE_ENVIRONMENT || sc_zone_is_volume(zone))
        return (ScStance){zone->target, zone->facing};
    const vec3s corner = sc_zone_trigger_bounds(zone).min;
    return (ScStance){glms_vec3_add(corner, sc_vec3(0.5F, 0, 0.5F)), zone->facing};
}

const ScZone *sc_level_zone_or_start(const ScLevel *level, ScId id)
{
    const ScZone *zone = sc_zone_cast(sc_level_find(level, (ScKey){SC_KIND_ZONE, id}));
    if (zone == NULL)
        zone = sc_level_start_zone(level);
    return zone != NULL ? zone : sc_zone_cast(sc_record_defaults(SC_KIND_ZONE));
}

const ScZone *sc_level_volume_at(const ScLevel *level, vec3s point, const ScZone *outside)
{
    const ScZone *smallest = outside;
    float minimum = INFINITY;
    point.y += FLOOR_SLACK;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        const float volume = zone->size.x * zone->size.y * zone->size.z;
        if (sc_zone_is_volume(zone) && volume < minimum &&
            sc_bounds_overlap(sc_zone_trigger_bounds(zone), (ScBounds){point, point})) {
            smallest = zone;
            minimum = volume;
        }
    }
    return smallest;
}

const ScZone *sc_level_zone_near(const ScLevel *level, vec3s point)
{
    const ScZone *nearest = sc_level_zone_or_start(level, SC_NO_ID);
    float minimum = INFINITY;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        if (sc_zone_is_volume(zone))
            continue;
        const float distance = glms_vec3_distance(point, sc_zone_arrival(level, zone).position);
        if (distance < minimum || (distance == minimum && zone->start)) {
            nearest = zone;
            minimum = distance;
        }
    }
    return nearest;
}

/* The highest cell of the player's that passes the zone's height test. */
static int32_t highest_in_reach(const ScZone *zone)
{
    return zone->trigger[1] - zone->height_test;
}

const ScZone *sc_level_zone_fired(const ScLevel *level, vec3s position)
{
    int32_t cell[3];
    sc_cell_of(position, cell);
    const ScZone *lowest = NULL;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        const bool in_reach = !zone->start && !sc_zone_is_volume(zone) &&
                              zone->trigger[0] == cell[0] && zone->trigger[2] == cell[2] &&
                              cell[1] <= highest_in_reach(zone);
        if (in_reach && (lowest == NULL || zone->trigger[1] < lowest->trigger[1]))
            lowest = zone;
    }
    return lowest;
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
    const ScId first = ((const ScFiring *)a)->zone->record.id;
    const ScId second = ((const ScFiring *)b)->zone->record.id;
    return (first > second) - (first < second);
}

/* By column, and within one the zones that win first. */
static int compare_precedence(gconstpointer a, gconstpointer b)
{
    static const int axes[] = {0, 2, 1};
    const int32_t *first = ((const ScFiring *)a)->zone->trigger;
    const int32_t *second = ((const ScFiring *)b)->zone->trigger;
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++) {
        if (first[axes[i]] != second[axes[i]])
            return first[axes[i]] < second[axes[i]] ? -1 : 1;
    }
    return compare_ids(a, b);
}

GArray *sc_level_firings(const ScLevel *level)
{
    GArray *firings = g_array_new(FALSE, FALSE, sizeof(ScFiring));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        const ScFiring firing = {zone, INT32_MIN, highest_in_reach(zone)};
        if (!zone->start)
            g_array_append_val(firings, firing);
    }
    g_array_sort(firings, compare_precedence);
    const ScFiring *top = NULL; /* the one that reaches highest in this column so far */
    for (guint i = 0; i < firings->len; i++) {
        ScFiring *firing = &g_array_index(firings, ScFiring, i);
        const int32_t *trigger = firing->zone->trigger;
        if (sc_zone_is_volume(firing->zone)) {
            firing->min_y = firing->max_y + 1;
            continue;
        }
        if (top != NULL && top->zone->trigger[0] == trigger[0] &&
            top->zone->trigger[2] == trigger[2]) {
            firing->min_y = top->max_y + 1;
            if (firing->min_y > firing->max_y || top->zone->trigger[1] == trigger[1])
                firing->rival = top->zone;
        }
        if (firing->min_y <= firing->max_y)
            top = firing;
    }
    g_array_sort(firings, compare_ids);
    return firings;
}

bool sc_firing_holds(const ScFiring *firing, vec3s position)
{
    int32_t cell[3];
    sc_cell_of(position, cell);
    return cell[0] == firing->zone->trigger[0] && cell[2] == firing->zone->trigger[2] &&
           cell[1] >= firing->min_y && cell[1] <= firing->max_y;
}

ScStance sc_zone_carry(const ScZone *zone, ScStance player)
{
    if (zone->moves_player)
        player = (ScStance){zone->target, zone->facing};
    player.position = sc_vec3_step(player.position, sc_direction_from_angles(zone->facing, 0),
                                   zone->step_forward);
    return player;
}

float sc_facing_wrapped(float degrees)
{
    return fmodf(fmodf(degrees, 360) + 360, 360);
}
