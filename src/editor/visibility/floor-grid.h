/* Where a player can stand. Vertical rays (columns) on a regular grid find the floors, and each
 * floor that a column meets is a floor sample. Sizes are fractions of the player's height, so a
 * level works at any scale, and the floors are the same for a camera of any height. */
#pragma once

#include "editor/threads/progress.h"
#include "editor/visibility/options.h"
#include "editor/visibility/visibility-scene.h"
#include "model/game/culling.h"

#define SC_NO_FLOOR_SAMPLE UINT32_MAX

/* East, south, west and north; a side's opposite is two further on. */
#define SC_COLUMN_SIDES 4

/* A share of the player's height: a little more than the walker and Quake's player jump. */
#define SC_JUMP_HEIGHT 0.8F

typedef struct {
    uint32_t column;
    float floor, ceiling;            /* heights; the ceiling is INFINITY under the sky */
    uint32_t links[SC_COLUMN_SIDES]; /* where a step, a jump or a fall to each side lands */
    bool at_drop;                    /* one side is open, with no floor within a jump below */
    bool chosen;                     /* it is among the floors that were asked for */
    bool is_exit;                    /* an exit floor */
    float draw_distance;             /* of a camera over it, in the thinnest fog it can be in */
} ScFloorSample;

typedef struct {
    float camera_height, player_height;
    vec2s origin; /* x and z of the first column */
    float spacing;
    int width, height; /* in columns; at least 1 */
    GArray *samples;   /* ScFloorSample, by column and then upwards */
    uint32_t *first;   /* the first floor sample of each column, and the count at the end */
    ScFloors floors;   /* those chosen: more than were asked for, if there are none of those */
} ScFloorGrid;

ScFloorGrid *sc_floor_grid_new(const ScLevel *level, const ScVisibilityScene *scene,
                               const ScVisibilityOptions *options, ScProgress *progress,
                               GError **error);
void sc_floor_grid_free(ScFloorGrid *floor_grid);

static inline ScFloorSample *sc_floor_sample(const ScFloorGrid *floor_grid, uint32_t index)
{
    return &g_array_index(floor_grid->samples, ScFloorSample, index);
}

static inline uint32_t sc_floor_grid_columns(const ScFloorGrid *floor_grid)
{
    return (uint32_t)floor_grid->width * floor_grid->height;
}

/* The point of a column at height `y`. */
vec3s sc_column_point(const ScFloorGrid *floor_grid, uint32_t column, float y);
uint32_t sc_column_near(const ScFloorGrid *floor_grid, vec3s point);
/* False at the lattice's rim. */
bool sc_column_beside(const ScFloorGrid *floor_grid, uint32_t column, int side, uint32_t *beside);
/* The highest floor sample of the column whose floor is not above `y`, or SC_NO_FLOOR_SAMPLE. */
uint32_t sc_floor_sample_under(const ScFloorGrid *floor_grid, uint32_t column, float y);

/* The floor sample that a player who is put at `point` comes to stand on, or SC_NO_FLOOR_SAMPLE. */
uint32_t sc_floor_sample_at(const ScFloorGrid *floor_grid, vec3s point);
/* Appends the floor samples (uint32_t) that one move leads to: the links, and where a running jump
 * over a gap or a fence lands. */
void sc_floor_sample_moves(const ScFloorGrid *floor_grid, const ScVisibilityScene *scene,
                           uint32_t index, GArray *landings);

/* The later steps of sc_floor_grid_new(). */
void sc_floor_grid_link(ScFloorGrid *floor_grid, const ScVisibilityScene *scene, int threads,
                        ScProgress *progress);
void sc_floor_grid_choose(ScFloorGrid *floor_grid, const ScVisibilityScene *scene,
                          const ScLevel *level, ScFloors floors);
void sc_floor_grid_spread_fog(ScFloorGrid *floor_grid, const ScVisibilityScene *scene,
                              const ScLevel *level, float draw_distance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFloorGrid, sc_floor_grid_free)
