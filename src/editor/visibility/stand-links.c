/* How a player gets from one stand to the next, and so which floors a camera can be over. */
#include "editor/parallel.h"
#include "editor/visibility/stands.h"

/* Shares of the camera's height. */
#define JUMP 0.5F
#define KNEE 0.15F
#define LEDGE_HALF_WIDTH 0.4F

#define BATCH 1024

typedef struct {
    ScStands *stands;
    const ScSightScene *scene;
    ScProgress *progress;
} Linking;

static bool is_passable(const Linking *linking, const ScStand *from, uint32_t column, float y)
{
    const ScStands *stands = linking->stands;
    const vec3s start = sc_column_point(stands, from->column, y);
    const ScRay ray = {
        start, glms_vec3_normalize(glms_vec3_sub(sc_column_point(stands, column, y), start))};
    return y < from->ceiling &&
           sc_sight_nearest(linking->scene, ray, stands->spacing, SC_FACE_SOLID).face == NULL;
}

/* The highest stand of `column` that a jump reaches and nothing bars. */
static uint32_t landing(const Linking *linking, const ScStand *from, uint32_t column)
{
    const ScStands *stands = linking->stands;
    for (uint32_t i = stands->first[column + 1]; i-- > stands->first[column];) {
        const ScStand *to = sc_stand(stands, i);
        const float y = MAX(from->floor, to->floor) + KNEE * stands->camera_height;
        if (to->floor <= from->floor + JUMP * stands->camera_height && y < to->ceiling &&
            is_passable(linking, from, column, y))
            return i;
    }
    return SC_NO_STAND;
}

static void link_side(const Linking *linking, ScStand *stand, int side)
{
    const ScStands *stands = linking->stands;
    uint32_t column = 0;
    stand->links[side] = SC_NO_STAND;
    if (!sc_column_beside(stands, stand->column, side, &column))
        return;
    const uint32_t to = landing(linking, stand, column);
    stand->links[side] = to;
    if (to != SC_NO_STAND)
        stand->at_drop |= sc_stand(stands, to)->floor < stand->floor - JUMP * stands->camera_height;
    else
        stand->at_drop |=
            is_passable(linking, stand, column, stand->floor + KNEE * stands->camera_height);
}

static void link_range(size_t first, size_t end, gpointer data)
{
    const Linking *linking = data;
    if (sc_progress_cancelled(linking->progress, NULL))
        return;
    for (size_t i = first; i < end; i++) {
        for (int side = 0; side < SC_COLUMN_SIDES; side++)
            link_side(linking, sc_stand(linking->stands, i), side);
    }
}

void sc_stands_link(ScStands *stands, const ScSightScene *scene, int threads, ScProgress *progress)
{
    Linking linking = {stands, scene, progress};
    sc_parallel_for(stands->stands->len, BATCH, threads, link_range, &linking, NULL, NULL);
}

static void choose(ScStands *stands, uint32_t index, GArray *pending)
{
    if (index == SC_NO_STAND || sc_stand(stands, index)->chosen)
        return;
    sc_stand(stands, index)->chosen = true;
    g_array_append_val(pending, index);
}

static bool drops_within(const ScStands *stands, uint32_t index, int side, int steps)
{
    for (int step = 0; step < steps && index != SC_NO_STAND; step++) {
        if (sc_stand(stands, index)->at_drop)
            return true;
        index = sc_stand(stands, index)->links[side];
    }
    return false;
}

/* Whether no drop lies in the square around it, so that it is more than the top of a wall. */
static bool is_wide(const ScStands *stands, uint32_t centre)
{
    const int steps = (int)ceilf(LEDGE_HALF_WIDTH * stands->camera_height / stands->spacing);
    for (int side = 0; side < SC_COLUMN_SIDES; side++) {
        uint32_t index = centre;
        for (int step = 0; step <= steps && index != SC_NO_STAND; step++) {
            if (drops_within(stands, index, (side + 1) % SC_COLUMN_SIDES, steps + 1))
                return false;
            index = sc_stand(stands, index)->links[side];
        }
    }
    return true;
}

/* The columns around it are tried too, in case the nearest runs through a post. */
static void choose_under(ScStands *stands, vec3s point, GArray *pending)
{
    const uint32_t nearest = sc_column_near(stands, point);
    const float y = point.y + JUMP * stands->camera_height;
    uint32_t found = sc_stand_under(stands, nearest, y);
    for (int side = 0; side < SC_COLUMN_SIDES && found == SC_NO_STAND; side++) {
        uint32_t column = 0;
        if (sc_column_beside(stands, nearest, side, &column))
            found = sc_stand_under(stands, column, y);
    }
    choose(stands, found, pending);
}

static void choose_arrivals(ScStands *stands, const ScLevel *level, GArray *pending)
{
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        const ScZone *zone = sc_zone_cast(walk.record);
        if (zone != NULL && !zone->start && zone->moves_player)
            choose_under(stands, zone->target, pending);
        if (object != NULL && sc_profile_class(sc_level_profile(level), object->class_name)->role ==
                                  SC_OBJECT_PLAYER_START)
            choose_under(stands, object->placed.transform.position, pending);
    }
}

void sc_stands_choose(ScStands *stands, const ScLevel *level, ScFloors floors)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    choose_arrivals(stands, level, pending);
    /* A choice that would leave no floor at all gives way to the next wider one. */
    const bool wide = floors != SC_FLOORS_REACHED || pending->len == 0;
    for (uint32_t i = 0; wide && i < stands->stands->len; i++) {
        if (is_wide(stands, i))
            choose(stands, i, pending);
    }
    const bool all = floors == SC_FLOORS_ALL || pending->len == 0;
    for (uint32_t i = 0; all && i < stands->stands->len; i++)
        choose(stands, i, pending);
    for (guint next = 0; next < pending->len; next++) {
        const ScStand *stand = sc_stand(stands, g_array_index(pending, uint32_t, next));
        for (int side = 0; side < SC_COLUMN_SIDES; side++)
            choose(stands, stand->links[side], pending);
    }
}
