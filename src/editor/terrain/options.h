/* How the two terrain tools work. */
#pragma once

#include "editor/paint/paint.h"

#define SC_MIN_TERRAIN_RADIUS 0.25F
#define SC_MAX_TERRAIN_RADIUS 256.0F

typedef enum {
    SC_SCULPT_DRAW,
    SC_SCULPT_RAISE,
    SC_SCULPT_LOWER,
    SC_SCULPT_FLATTEN,
    SC_SCULPT_SMOOTH,
    SC_SCULPT_RAMP,
    SC_SCULPT_TERRACE,
    SC_SCULPT_NOISE,
    SC_SCULPT_VERTEX,
    SC_SCULPT_MODE_COUNT,
} ScSculptMode;

typedef struct {
    ScSculptMode mode;
    float radius;   /* cells */
    float strength; /* 0 to 1 */
    ScFalloff falloff;
    float terrace_height; /* cells */
    bool carries;         /* what stands on the ground rides with it */
    float spacing;        /* of new terrain */
} ScSculptOptions;

typedef enum {
    SC_GROUND_PAINT,
    SC_GROUND_FILL,
    SC_GROUND_HOLES,
    SC_GROUND_DIAGONALS,
    SC_GROUND_MODE_COUNT,
} ScGroundMode;

/* Where a material may go. */
typedef struct {
    float min_slope, max_slope;   /* degrees */
    float min_height, max_height; /* in the level */
} ScGroundLimits;

typedef struct {
    ScGroundMode mode;
    float radius, strength;
    bool blends;  /* by vertex alpha, and not square by square */
    bool limited; /* a fill always is */
    ScGroundLimits limits;
} ScGroundOptions;

/* clang-format off */
#define SC_DEFAULT_SCULPT_OPTIONS                                                                  \
    {SC_SCULPT_RAISE, .radius = 4, .strength = 0.5F, .terrace_height = 1, .carries = true,         \
     .spacing = 1}
#define SC_DEFAULT_GROUND_OPTIONS                                                                  \
    {.radius = 2, .strength = 0.5F, .blends = true, .limits = {0, 90, -999, 999}}
/* clang-format on */
