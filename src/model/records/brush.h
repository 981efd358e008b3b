/* A tile whose mesh is made from a few numbers. The mesh fills the unit box from (-0.5, 0, -0.5)
 * to (0.5, 1, 0.5), and the transform's scale is the brush's size. */
#pragma once

#include "model/geometry/brush-form.h"
#include "model/records/tile.h"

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
