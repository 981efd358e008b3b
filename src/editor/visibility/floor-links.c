/* How a player gets from one floor sample to the next. */
#include "editor/threads/parallel.h"
#include "editor/visibility/floor-grid.h"

/* Shares of the player's height. */
#define KNEE 0.2F
#define LEAP_LENGTH 2.2F
#define LEAP_HEADROOM 0.25F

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
        const float y = MAX(from->floor, to->floor) + KNEE * floor_grid->player_height;
        if (to->floor <= from->floor + SC_JUMP_HEIGHT * floor_grid->player_height &&
            y < to->ceiling && is_passable(linking, from, column, y))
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
                           sample->floor - SC_JUMP_HEIGHT * floor_grid->player_height;
    else
        sample->at_drop |=
            is_passable(linking, sample, column, sample->floor + KNEE * floor_grid->player_height);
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

/* A level flight at the top of the jump, from which the player can come down anywhere. `turn`
 * counts eighths of a turn, as the sides count quarters. */
static void add_leap(const ScFloorGrid *floor_grid, const ScVisibilityScene *scene,
                     const ScFloorSample *from, int turn, GArray *landings)
{
    const float height = floor_grid->player_height;
    const float y =
        MIN(from->floor + SC_JUMP_HEIGHT * height, from->ceiling - LEAP_HEADROOM * height);
    const ScRay ray = {sc_column_point(floor_grid, from->column, y),
                       sc_direction_from_angles(90 + 45 * turn, 0)};
    const float length =
        sc_visibility_nearest(scene, ray, LEAP_LENGTH * height, SC_FACE_SOLID).distance;
    const float step = floor_grid->spacing * (turn % 2 != 0 ? GLM_SQRT2f : 1);
    for (int i = 1; i * step < length; i++) {
        const vec3s point = sc_vec3_step(ray.origin, ray.direction, i * step);
        const uint32_t to = sc_floor_sample_under(floor_grid, sc_column_near(floor_grid, point), y);
        if (to != SC_NO_FLOOR_SAMPLE && y < sc_floor_sample(floor_grid, to)->ceiling)
            g_array_append_val(landings, to);
    }
}

void sc_floor_sample_moves(const ScFloorGrid *floor_grid, const ScVisibilityScene *scene,
                           uint32_t index, GArray *landings)
{
    const ScFloorSample *from = sc_floor_sample(floor_grid, index);
    const float lowest = from->floor - KNEE * floor_grid->player_height;
    bool ends[SC_COLUMN_SIDES];
    for (int side = 0; side < SC_COLUMN_SIDES; side++) {
        const uint32_t to = from->links[side];
        ends[side] = to == SC_NO_FLOOR_SAMPLE || sc_floor_sample(floor_grid, to)->floor < lowest;
        if (to != SC_NO_FLOOR_SAMPLE)
            g_array_append_val(landings, to);
    }
    for (int turn = 0; turn < 2 * SC_COLUMN_SIDES; turn++) {
        if (ends[turn / 2] || ends[(turn + 1) / 2 % SC_COLUMN_SIDES])
            add_leap(floor_grid, scene, from, turn, landings);
    }
}
