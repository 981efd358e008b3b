/* How a player gets from one floor sample to the next, and so which floors a camera can be over. */
#include "editor/threads/parallel.h"
#include "editor/visibility/floor-grid.h"

/* Shares of the camera's height. */
#define JUMP 0.5F
#define KNEE 0.15F
#define LEDGE_HALF_WIDTH 0.4F

#define BATCH 1024

typedef struct {
    ScFloorGrid *floor_grid;
    const ScVisibilityScene *scene;
    ScProgress *progress;
} Linking;

static bool is_passable(const Linking *linking, const ScFloorSample *from, uint32_t column, float y)
{
    const ScFloorGrid *floor_grid = linking->floor_grid;
    const vec3s start = sc_column_point(floor_grid, from->column, y);
    const ScRay ray = {
        start, glms_vec3_normalize(glms_vec3_sub(sc_column_point(floor_grid, column, y), start))};
    return y < from->ceiling &&
           sc_visibility_nearest(linking->scene, ray, floor_grid->spacing, SC_FACE_SOLID).face ==
               NULL;
}

/* The highest floor sample of `column` that a jump reaches and nothing bars. */
static uint32_t landing(const Linking *linking, const ScFloorSample *from, uint32_t column)
{
    const ScFloorGrid *floor_grid = linking->floor_grid;
    for (uint32_t i = floor_grid->first[column + 1]; i-- > floor_grid->first[column];) {
        const ScFloorSample *to = sc_floor_sample(floor_grid, i);
        const float y = MAX(from->floor, to->floor) + KNEE * floor_grid->camera_height;
        if (to->floor <= from->floor + JUMP * floor_grid->camera_height && y < to->ceiling &&
            is_passable(linking, from, column, y))
            return i;
    }
    return SC_NO_FLOOR_SAMPLE;
}

static void link_side(const Linking *linking, ScFloorSample *sample, int side)
{
    const ScFloorGrid *floor_grid = linking->floor_grid;
    uint32_t column = 0;
    sample->links[side] = SC_NO_FLOOR_SAMPLE;
    if (!sc_column_beside(floor_grid, sample->column, side, &column))
        return;
    const uint32_t to = landing(linking, sample, column);
    sample->links[side] = to;
    if (to != SC_NO_FLOOR_SAMPLE)
        sample->at_drop |= sc_floor_sample(floor_grid, to)->floor <
                           sample->floor - JUMP * floor_grid->camera_height;
    else
        sample->at_drop |=
            is_passable(linking, sample, column, sample->floor + KNEE * floor_grid->camera_height);
}

static void link_range(size_t first, size_t end, gpointer data)
{
    const Linking *linking = data;
    if (sc_progress_cancelled(linking->progress, NULL))
        return;
    for (size_t i = first; i < end; i++) {
        for (int side = 0; side < SC_COLUMN_SIDES; side++)
            link_side(linking, sc_floor_sample(linking->floor_grid, i), side);
    }
}

void sc_floor_grid_link(ScFloorGrid *floor_grid, const ScVisibilityScene *scene, int threads,
                        ScProgress *progress)
{
    Linking linking = {floor_grid, scene, progress};
    sc_parallel_for(floor_grid->samples->len, BATCH, threads, link_range, &linking, NULL, NULL);
}

static void choose(ScFloorGrid *floor_grid, uint32_t index, GArray *pending)
{
    if (index == SC_NO_FLOOR_SAMPLE || sc_floor_sample(floor_grid, index)->chosen)
        return;
    sc_floor_sample(floor_grid, index)->chosen = true;
    g_array_append_val(pending, index);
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
        (int)ceilf(LEDGE_HALF_WIDTH * floor_grid->camera_height / floor_grid->spacing);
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

/* The columns around it are tried too, in case the nearest runs through a post. */
static void choose_under(ScFloorGrid *floor_grid, vec3s point, GArray *pending)
{
    const uint32_t nearest = sc_column_near(floor_grid, point);
    const float y = point.y + JUMP * floor_grid->camera_height;
    uint32_t found = sc_floor_sample_under(floor_grid, nearest, y);
    for (int side = 0; side < SC_COLUMN_SIDES && found == SC_NO_FLOOR_SAMPLE; side++) {
        uint32_t column = 0;
        if (sc_column_beside(floor_grid, nearest, side, &column))
            found = sc_floor_sample_under(floor_grid, column, y);
    }
    choose(floor_grid, found, pending);
}

static void choose_arrivals(ScFloorGrid *floor_grid, const ScLevel *level, GArray *pending)
{
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        const ScZone *zone = sc_zone_cast(walk.record);
        if (zone != NULL && !zone->start && zone->moves_player)
            choose_under(floor_grid, zone->target, pending);
        if (object != NULL && sc_profile_class(sc_level_profile(level), object->class_name)->role ==
                                  SC_OBJECT_PLAYER_START)
            choose_under(floor_grid, object->placed.transform.position, pending);
    }
}

void sc_floor_grid_choose(ScFloorGrid *floor_grid, const ScLevel *level, ScFloors floors)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    choose_arrivals(floor_grid, level, pending);
    /* If no floor is chosen this way, the next less strict choice is used. */
    const bool wide = floors != SC_FLOORS_REACHED || pending->len == 0;
    for (uint32_t i = 0; wide && i < floor_grid->samples->len; i++) {
        if (is_wide(floor_grid, i))
            choose(floor_grid, i, pending);
    }
    const bool all = floors == SC_FLOORS_ALL || pending->len == 0;
    for (uint32_t i = 0; all && i < floor_grid->samples->len; i++)
        choose(floor_grid, i, pending);
    for (guint next = 0; next < pending->len; next++) {
        const ScFloorSample *sample =
            sc_floor_sample(floor_grid, g_array_index(pending, uint32_t, next));
        for (int side = 0; side < SC_COLUMN_SIDES; side++)
            choose(floor_grid, sample->links[side], pending);
    }
}
