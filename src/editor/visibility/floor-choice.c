/* Which floors a camera can be over. */
#include "editor/visibility/floor-grid.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"

#include <string.h>

/* A share of the player's height. */
#define LEDGE_HALF_WIDTH 0.55F
/* A start zone's target that leads to a smaller share of the floors was never put anywhere. */
#define MIN_REACHED_SHARE 0.1

typedef struct {
    ScFloorGrid *floor_grid;
    const ScVisibilityScene *scene;
    GArray *chosen; /* uint32_t */
    guint followed; /* the moves from so many of those have been tried */
} Choice;

static void choose(Choice *choice, uint32_t index)
{
    if (index == SC_NO_FLOOR_SAMPLE || sc_floor_sample(choice->floor_grid, index)->chosen)
        return;
    sc_floor_sample(choice->floor_grid, index)->chosen = true;
    g_array_append_val(choice->chosen, index);
}

static void follow_moves(Choice *choice)
{
    g_autoptr(GArray) landings = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (; choice->followed < choice->chosen->len; choice->followed++) {
        sc_floor_sample_moves(choice->floor_grid, choice->scene,
                              g_array_index(choice->chosen, uint32_t, choice->followed),
                              g_array_set_size(landings, 0));
        for (guint i = 0; i < landings->len; i++)
            choose(choice, g_array_index(landings, uint32_t, i));
    }
}

static bool drops_within(const ScFloorGrid *floor_grid, uint32_t index, int side, int steps)
{
    for (int step = 0; step < steps && index != SC_NO_FLOOR_SAMPLE; step++) {
        if (sc_floor_sample(floor_grid, index)->at_drop)
            return true;
        index = sc_floor_sample(floor_grid, index)->links[side];
    }
    return false;
}

/* Whether there is no drop in a square around the sample, which tells a floor from the top of a
 * wall. */
static bool is_wide(const ScFloorGrid *floor_grid, uint32_t centre)
{
    const int steps =
        (int)ceilf(LEDGE_HALF_WIDTH * floor_grid->player_height / floor_grid->spacing);
    for (int side = 0; side < SC_COLUMN_SIDES; side++) {
        uint32_t index = centre;
        for (int step = 0; step <= steps && index != SC_NO_FLOOR_SAMPLE; step++) {
            if (drops_within(floor_grid, index, (side + 1) % SC_COLUMN_SIDES, steps + 1))
                return false;
            index = sc_floor_sample(floor_grid, index)->links[side];
        }
    }
    return true;
}

/* Whether it is an entity of a map that takes the player where no walk does. */
static bool carries_player(const ScObject *object)
{
    static const char *const words[] = {"plat", "train", "ladder", "water", "push"};
    const char *name = "";
    if (object->properties != NULL)
        g_variant_lookup(object->properties, "classname", "&s", &name);
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        found |= strstr(name, words[i]) != NULL;
    return found;
}

static void choose_around(Choice *choice, ScBounds box)
{
    const ScFloorGrid *floor_grid = choice->floor_grid;
    box = sc_bounds_grow(box, SC_JUMP_HEIGHT * floor_grid->player_height);
    const uint32_t first = sc_column_near(floor_grid, box.min);
    const uint32_t last = sc_column_near(floor_grid, box.max);
    const uint32_t across = (last - first) % floor_grid->width;
    for (uint32_t row = first; row <= last; row += floor_grid->width) {
        for (uint32_t i = floor_grid->first[row]; i < floor_grid->first[row + across + 1]; i++) {
            const float y = sc_floor_sample(floor_grid, i)->floor;
            if (y >= box.min.y && y <= box.max.y)
                choose(choice, i);
        }
    }
}

/* An item or an enemy is where the player can go, by whatever means the game has. */
static void choose_by_objects(Choice *choice, const ScLevel *level)
{
    const ScFloorGrid *floor_grid = choice->floor_grid;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        const vec3s position = object->placed.transform.position;
        const uint32_t under = sc_floor_sample_at(floor_grid, position);
        if (carries_player(object))
            choose_around(choice, sc_level_bounds_of(level, walk.record));
        else if (under != SC_NO_FLOOR_SAMPLE &&
                 position.y - sc_floor_sample(floor_grid, under)->floor < floor_grid->player_height)
            choose(choice, under);
    }
}

/* False if it is not known where the player is. */
static bool choose_reached(Choice *choice, const ScLevel *level)
{
    const ScFloorGrid *floor_grid = choice->floor_grid;
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        const ScZone *zone = sc_zone_cast(walk.record);
        if (zone != NULL && !zone->start && zone->moves_player)
            choose(choice, sc_floor_sample_at(floor_grid, zone->target));
        if (object != NULL && sc_profile_class(sc_level_profile(level), object->class_name)->role ==
                                  SC_OBJECT_PLAYER_START)
            choose(choice, sc_floor_sample_at(floor_grid, object->placed.transform.position));
    }
    const bool placed = choice->chosen->len > 0;
    const ScZone *start = sc_level_start_zone(level);
    if (start != NULL)
        choose(choice, sc_floor_sample_at(floor_grid, sc_zone_arrival(level, start).position));
    follow_moves(choice);
    const bool known = placed || choice->chosen->len > MIN_REACHED_SHARE * floor_grid->samples->len;
    choose_by_objects(choice, level);
    return known;
}

void sc_floor_grid_choose(ScFloorGrid *floor_grid, const ScVisibilityScene *scene,
                          const ScLevel *level, ScFloors floors)
{
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Choice choice = {floor_grid, scene, chosen};
    /* If no floor is chosen one way, the next less strict choice is used. */
    if (floors != SC_FLOORS_ALL && !choose_reached(&choice, level))
        floors = SC_FLOORS_WALKABLE;
    bool any_wide = false;
    for (uint32_t i = 0; floors == SC_FLOORS_WALKABLE && i < floor_grid->samples->len; i++) {
        if (is_wide(floor_grid, i)) {
            choose(&choice, i);
            any_wide = true;
        }
    }
    if (floors == SC_FLOORS_WALKABLE && !any_wide)
        floors = SC_FLOORS_ALL;
    for (uint32_t i = 0; floors == SC_FLOORS_ALL && i < floor_grid->samples->len; i++)
        choose(&choice, i);
    if (floors != SC_FLOORS_ALL)
        follow_moves(&choice);
    floor_grid->floors = floors;
}
