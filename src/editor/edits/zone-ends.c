#include "editor/edits/zone-ends.h"

#include "editor/edits/placed-index.h"
#include "model/game/collision-shapes.h"
#include "model/game/zones.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

/* All of these are in cells. */
#define MAX_STEP_UP 0.5F /* how far above an end its floor may be */
#define MAX_DROP 4.0F    /* and how far below */
#define SAME_HEIGHT 0.1F
#define WALL_HEIGHT 1.5F /* walls are looked for this high, which is above most furniture */
#define WALL_REACH 16.0F
#define DOOR_REACH 2.5F /* a target this near to a door is where one comes out of it */
#define DOOR_FRAME 1.0F /* a wall this near to a door has the door in it */
#define ON_FACET 1e-3F
/* Of the four sides. One may be a doorway, or open. */
#define MIN_WALLS 3
#define FACING_FRACTIONS 1000

typedef struct {
    const ScLevel *level;
    GHashTable *moving; /* the set of records */
    ScBounds bounds;    /* of those that are placed */
    /* Both are NULL until an end is near enough to need them. */
    ScPlacedIndex *solids, *exits;
} Search;

static bool is_moving(const Search *search, const ScPlaced *placed)
{
    return placed != NULL && g_hash_table_contains(search->moving, placed);
}

static bool is_solid(const ScLevel *level, const ScRecord *record)
{
    return sc_tile_is_solid(level, sc_tile_or_brush(record));
}

static ScBounds around(vec3s point, float reach)
{
    return sc_bounds_grow((ScBounds){point, point}, reach);
}

/* -INFINITY if the triangle is not over or under the point. */
static float height_at(const ScFacet *facet, vec3s point)
{
    const vec3s normal = sc_facet_normal(facet);
    point.y -= glms_vec3_dot(normal, glms_vec3_sub(point, facet->corners[0])) / normal.y;
    const bool inside = glms_vec3_distance(sc_facet_nearest(facet, point), point) < ON_FACET;
    return inside ? point.y : -INFINITY;
}

static float footprint(ScBounds bounds)
{
    const vec3s size = sc_bounds_size(bounds);
    return size.x * size.z;
}

/* The highest; of those that are level the smallest, which is a room's floor and not the ground
 * under it; and of those one that stays. NULL for none. */
static const ScPlaced *floor_under(const Search *search, vec3s point)
{
    const ScBounds column = {sc_vec3(point.x, point.y - MAX_DROP, point.z),
                             sc_vec3(point.x, point.y + MAX_STEP_UP, point.z)};
    g_autoptr(GArray) floors =
        sc_placed_index_floors(search->solids, sc_bounds_grow(column, ON_FACET));
    ScPlacedBox best = {0};
    float highest = -INFINITY;
    for (guint i = 0; i < floors->len; i++) {
        const ScFloor *each = &g_array_index(floors, ScFloor, i);
        const float height = height_at(&each->facet, point);
        if (height < column.min.y || height > column.max.y || height < highest - SAME_HEIGHT)
            continue;
        const float excess = footprint(each->tile.bounds) - footprint(best.bounds);
        if (height > highest + SAME_HEIGHT || excess < -ON_FACET ||
            (excess < ON_FACET && !is_moving(search, each->tile.placed)))
            best = each->tile;
        highest = MAX(highest, height);
    }
    return best.placed;
}

/* By its box, which has no holes for doors and windows. */
static const ScPlaced *first_wall(const Search *search, ScRay ray)
{
    const vec3s far = sc_vec3_step(ray.origin, ray.direction, WALL_REACH);
    g_autoptr(GArray) boxes =
        sc_placed_index_find(search->solids, sc_bounds_add(around(ray.origin, 0), far));
    const ScPlaced *first = NULL;
    float nearest = INFINITY;
    for (guint i = 0; i < boxes->len; i++) {
        const ScPlacedBox *box = &g_array_index(boxes, ScPlacedBox, i);
        const float distance = sc_ray_enter_bounds(ray, box->bounds);
        if (distance > 0 &&
            (distance < nearest || (distance == nearest && !is_moving(search, box->placed)))) {
            first = box->placed;
            nearest = distance;
        }
    }
    return first;
}

/* A building in one mesh: its box holds the point, and its roof is above. */
static const ScPlaced *moving_shell(const Search *search, vec3s point)
{
    const ScBounds above = {point, sc_vec3(point.x, INFINITY, point.z)};
    g_autoptr(GArray) roofs = sc_placed_index_floors(search->solids, above);
    ScPlacedBox smallest = {0};
    for (guint i = 0; i < roofs->len; i++) {
        const ScFloor *roof = &g_array_index(roofs, ScFloor, i);
        if (roof->tile.bounds.min.y < point.y && height_at(&roof->facet, point) > point.y &&
            (smallest.placed == NULL || footprint(roof->tile.bounds) < footprint(smallest.bounds)))
            smallest = roof->tile;
    }
    return is_moving(search, smallest.placed) ? smallest.placed : NULL;
}

/* Part of the building that the point is in, if that moves. It need have no floor of its own. */
static const ScPlaced *moving_building(const Search *search, vec3s point)
{
    static const vec3s sides[] = {{{1, 0, 0}}, {{-1, 0, 0}}, {{0, 0, 1}}, {{0, 0, -1}}};
    point.y += WALL_HEIGHT;
    const ScPlaced *found = NULL;
    int walls = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const ScPlaced *wall = first_wall(search, (ScRay){point, sides[i]});
        if (is_moving(search, wall)) {
            found = wall;
            walls++;
        }
    }
    return walls >= MIN_WALLS ? found : moving_shell(search, point);
}

/* The door that the point is in front of, if that moves along with its wall. */
static const ScPlaced *moving_doorway(const Search *search, vec3s point)
{
    g_autoptr(GArray) exits = sc_placed_index_find(search->exits, around(point, DOOR_REACH));
    const ScPlaced *door = NULL;
    float nearest = DOOR_REACH;
    for (guint i = 0; i < exits->len; i++) {
        const ScPlaced *each = g_array_index(exits, ScPlacedBox, i).placed;
        const float distance = glms_vec3_distance(each->transform.position, point);
        if (each->record.kind == SC_KIND_OBJECT && distance < nearest) {
            door = each;
            nearest = distance;
        }
    }
    if (!is_moving(search, door))
        return NULL;
    const vec3s middle = glms_vec3_add(door->transform.position, sc_vec3(0, WALL_HEIGHT, 0));
    g_autoptr(GArray) walls = sc_placed_index_find(search->solids, around(middle, DOOR_FRAME));
    for (guint i = 0; i < walls->len; i++) {
        if (is_moving(search, g_array_index(walls, ScPlacedBox, i).placed))
            return door;
    }
    return NULL;
}

/* The point of `part`, a piece of the exit floor in the trigger cell, that the trigger follows. One
 * that keeps its distance from the floor's corner lets moves of less than a cell add up. */
static vec3s point_on_exit(const Search *search, const ScZone *zone, const ScPlacedBox *part)
{
    const vec3s corner = sc_level_bounds_of(search->level, &part->placed->record).min;
    vec3s point = sc_bounds_center(part->bounds);
    for (int axis = 0; axis < 3; axis += 2) {
        const float middle = corner.raw[axis] + 0.5F;
        const float fixed = (float)zone->trigger[axis] + middle - floorf(middle);
        const bool at_edge = fixed == (float)zone->trigger[axis];
        if (!at_edge && fixed >= part->bounds.min.raw[axis] && fixed <= part->bounds.max.raw[axis])
            point.raw[axis] = fixed;
    }
    return point;
}

/* For an end that no door or exit floor decides. `selected` is about its zone. */
static bool goes_by_place(const Search *search, ScZoneEnd *end, bool selected)
{
    /* A trigger's floor may be anywhere in its cell. */
    const vec3s feet = glms_vec3_add(end->point, sc_vec3(0, end->is_trigger ? 0.49F : 0, 0));
    const ScPlaced *ground = floor_under(search, feet);
    const ScPlaced *holder =
        is_moving(search, ground) ? ground : moving_building(search, end->point);
    if (holder == NULL && !end->is_trigger)
        holder = moving_doorway(search, end->point);
    if (holder != NULL)
        end->holder = sc_record_key(&holder->record);
    const bool near = sc_bounds_overlap(search->bounds, around(end->point, DOOR_REACH));
    return holder != NULL || (selected && (ground == NULL || near));
}

static bool trigger_goes(const Search *search, const ScFiring *firing, ScZoneEnd *end,
                         bool selected)
{
    g_autoptr(GArray) places = sc_placed_index_firing(search->exits, firing);
    if (places->len == 0)
        return goes_by_place(search, end, selected);
    const ScPlacedBox *moving = NULL;
    for (guint i = 0; i < places->len; i++) {
        const ScPlacedBox *place = &g_array_index(places, ScPlacedBox, i);
        const bool moves = is_moving(search, place->placed);
        /* What stays still fires it. */
        if (!moves && !selected)
            return false;
        if (moves && moving == NULL)
            moving = place;
    }
    if (moving == NULL)
        return false;
    end->holder = sc_record_key(&moving->placed->record);
    end->point = end->holder.kind == SC_KIND_OBJECT ? moving->bounds.min
                                                    : point_on_exit(search, firing->zone, moving);
    return true;
}

/* A volume goes with its room, but not with the one floor tile under its middle. */
static bool volume_goes(const Search *search, const ScZone *zone, ScZoneEnd *end)
{
    return 2 * footprint(search->bounds) >= footprint(sc_zone_trigger_bounds(zone)) &&
           goes_by_place(search, end, false);
}

ScZoneEnd sc_zone_end_of(const ScZone *zone, bool is_trigger)
{
    if (sc_zone_is_volume(zone))
        return (ScZoneEnd){zone->record.id, is_trigger, .point = zone->target};
    const vec3s cell = glms_vec3_add(sc_zone_trigger_bounds(zone).min, sc_vec3(0.5F, 0, 0.5F));
    return (ScZoneEnd){zone->record.id, is_trigger, .point = is_trigger ? cell : zone->target};
}

/* Builds the indices, which most moves can do without. */
static bool may_go(Search *search, const ScZoneEnd *end, bool selected)
{
    ScBounds column = around(end->point, DOOR_REACH);
    column.min.y = -INFINITY;
    column.max.y = INFINITY;
    if (sc_bounds_is_empty(search->bounds) ||
        !(selected || sc_bounds_overlap(search->bounds, column)))
        return false;
    if (search->solids == NULL) {
        search->solids = sc_placed_index_new(search->level, SC_TILE_KINDS, is_solid);
        search->exits = sc_placed_index_new(search->level, SC_PLACED_KINDS, sc_is_exit);
    }
    return true;
}

/* Moving an instance moves its original, so only its own linked copy may take it along. */
static bool may_follow(const Search *search, const ScZone *zone, const ScZoneEnd *end)
{
    return zone->record.owner == SC_NO_ID || end->holder.id == SC_NO_ID ||
           sc_level_is_inside(search->level, sc_level_find(search->level, end->holder),
                              zone->record.owner);
}

static void add_ends(Search *search, const ScFiring *firing, GArray *ends)
{
    const ScZone *zone = firing->zone;
    const bool selected = g_hash_table_contains(search->moving, zone);
    const guint before = ends->len;
    ScZoneEnd trigger = sc_zone_end_of(zone, true);
    ScZoneEnd target = sc_zone_end_of(zone, false);
    if (may_go(search, &trigger, selected) &&
        (sc_zone_is_volume(zone) ? volume_goes(search, zone, &trigger)
                                 : trigger_goes(search, firing, &trigger, selected)) &&
        may_follow(search, zone, &trigger))
        g_array_append_val(ends, trigger);
    if (zone->moves_player && may_go(search, &target, selected) &&
        goes_by_place(search, &target, selected) && may_follow(search, zone, &target))
        g_array_append_val(ends, target);
    if (selected && ends->len == before)
        g_array_append_vals(ends, zone->moves_player ? &target : &trigger, 1);
}

/* The members of a group follow it even if they are locked. */
static GArray *moving_keys(const ScLevel *level, const ScKey *keys, guint count, bool locked_too)
{
    g_autoptr(GArray) unlocked = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < count; i++) {
        const ScRecord *record = sc_level_find(level, keys[i]);
        if (record != NULL && (locked_too || !sc_switch_is_on(record, SC_SWITCH_LOCKED)))
            g_array_append_val(unlocked, keys[i]);
    }
    return sc_level_with_members(level, (const ScKey *)unlocked->data, unlocked->len);
}

GArray *sc_zone_ends_find(const ScLevel *level, const ScKey *keys, guint count, bool locked_too)
{
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(ScZoneEnd));
    g_autoptr(GArray) firings = sc_level_firings(level);
    g_autoptr(GHashTable) moving = g_hash_table_new(NULL, NULL);
    Search search = {level, moving, sc_bounds_empty()};
    g_autoptr(GArray) all = moving_keys(level, keys, firings->len > 0 ? count : 0, locked_too);
    for (guint i = 0; i < all->len; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(all, ScKey, i));
        g_hash_table_add(moving, SC_RECORD(record));
        if (sc_placed_cast(record) != NULL)
            search.bounds = sc_bounds_union(search.bounds, sc_level_bounds_of(level, record));
    }
    for (guint i = 0; i < firings->len; i++) {
        const ScFiring *firing = &g_array_index(firings, ScFiring, i);
        const ScGroup *group = sc_level_parent_of(level, &firing->zone->record);
        if ((locked_too || !firing->zone->locked) && !g_hash_table_contains(moving, group))
            add_ends(&search, firing, ends);
    }
    g_clear_pointer(&search.solids, sc_placed_index_free);
    g_clear_pointer(&search.exits, sc_placed_index_free);
    return ends;
}

static float facing_after(float facing, const mat4s *matrix)
{
    const vec3s before = sc_direction_from_angles(facing, 0);
    const vec3s after = glms_mat4_mulv3(*matrix, before, 0);
    if (glms_vec3_eqv(before, after) || hypotf(after.x, after.z) < ON_FACET)
        return facing;
    const double degrees = atan2(after.x, -after.z) * 180 / G_PI;
    return sc_facing_wrapped((float)(round(degrees * FACING_FRACTIONS) / FACING_FRACTIONS));
}

void sc_edit_move_zone_end(ScEdit *edit, const ScZoneEnd *end, const mat4s *matrix)
{
    ScZone *zone = SC_EDIT(ScZone, edit, sc_edit_find(edit, (ScKey){SC_KIND_ZONE, end->zone}));
    vec3s point = sc_matrix_point(matrix, end->point);
    if (end->is_trigger != zone->moves_player)
        zone->facing = facing_after(zone->facing, matrix);
    if (!end->is_trigger || sc_zone_is_volume(zone)) {
        zone->target = point;
        zone->size = sc_zone_size_after(zone->size, matrix);
        return;
    }
    /* Doors often stand on the very edge of a cell, where rounding would pick the wrong one. */
    const ScObject *door =
        end->holder.kind == SC_KIND_OBJECT ? sc_object_cast(sc_edit_find(edit, end->holder)) : NULL;
    if (door != NULL && SC_RECORD(door) != sc_level_find(sc_edit_level(edit), end->holder))
        point = door->placed.transform.position;
    int32_t before[3];
    sc_cell_of(end->point, before);
    const int32_t above = zone->trigger[1] - before[1];
    sc_zone_set_trigger(zone, point);
    zone->trigger[1] += above;
}

static mat4s change_between(const ScTransform *before, const ScTransform *after)
{
    if (!glms_vec3_eqv(before->rotation, after->rotation) ||
        !glms_vec3_eqv(before->scale, after->scale))
        return glms_mat4_mul(sc_transform_matrix(after),
                             glms_mat4_inv(sc_transform_matrix(before)));
    /* Without an inverse there is no rounding. */
    return sc_transform_matrix(
        &(ScTransform){glms_vec3_sub(after->position, before->position), .scale = glms_vec3_one()});
}

void sc_edit_carry_zone_ends(ScEdit *edit, const ScKey *keys, guint count)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(GArray) ends = sc_zone_ends_find(level, keys, count, true);
    for (guint i = 0; i < ends->len; i++) {
        const ScZoneEnd *end = &g_array_index(ends, ScZoneEnd, i);
        if (end->holder.id == SC_NO_ID)
            continue;
        const ScRecord *moved = sc_level_find(level, end->holder);
        while (moved->parent != SC_NO_ID && sc_edit_find(edit, sc_record_key(moved)) == moved)
            moved = SC_RECORD(sc_level_parent_of(level, moved));
        const ScPlaced *after = (const ScPlaced *)sc_edit_find(edit, sc_record_key(moved));
        const mat4s matrix =
            change_between(&((const ScPlaced *)moved)->transform, &after->transform);
        sc_edit_move_zone_end(edit, end, &matrix);
    }
}
