/* The few numbers that a brush is made from. */
#pragma once

#include "model/level/kind.h"

#define SC_MAX_BRUSH_SIDES 64
#define SC_MIN_BRUSH_SIZE (1.0 / 64)

/* Ramps and stairs rise towards the north before they are turned. */
typedef enum {
    SC_SHAPE_BOX,
    SC_SHAPE_RAMP,
    SC_SHAPE_STAIRS,
    SC_SHAPE_CYLINDER,
    /* These have no mesh but that of CSG. */
    SC_SHAPE_CONE,
    SC_SHAPE_ARCH,
    SC_SHAPE_SPIRAL,
    SC_SHAPE_CONVEX,
} ScShape;

typedef struct {
    ScShape shape;
    int32_t steps;
    int32_t sides;
    float max_edge;
    ScId material;
    float texture_size;
    float thickness; /* of an arch */
    float turn;      /* of spiral stairs */
} ScBrushForm;
