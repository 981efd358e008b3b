/* A tile whose mesh is made from a few numbers. The mesh fills the unit box from (-0.5, 0, -0.5)
 * to (0.5, 1, 0.5), and the transform's scale is the brush's size. */
#pragma once

#include "model/records/tile.h"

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

typedef struct {
    ScTile tile;
    ScBrushForm form;
    bool mirrored; /* along its own X, which `matrix` shows and `transform` does not */
    /* Derived: the mesh, and what it was made from. */
    ScMesh *mesh;
    ScBrushForm built_form;
    ScTransform built_transform;
} ScBrush;

SC_DECLARE_RECORD(ScBrush, sc_brush, SC_KIND_BRUSH)

/* The transform of a placed record that gives its matrix: that of a mirrored brush has a negative
 * X. */
ScTransform sc_placed_signed_transform(const ScPlaced *placed);
