/* The few numbers that a brush is made from. */
#pragma once

#include "model/level/kind.h"

#define SC_MIN_BRUSH_SIZE (1.0 / 64)

/* Ramps and stairs rise towards the north before they are turned. */
typedef enum {
    SC_SHAPE_BOX,
    SC_SHAPE_RAMP,
    SC_SHAPE_STAIRS,
    SC_SHAPE_CYLINDER,
} ScShape;

typedef struct {
    ScShape shape;
    int32_t steps;
    int32_t sides;
    float max_edge;
    ScId material;
    float texture_size;
} ScBrushForm;
