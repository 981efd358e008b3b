/* Rows, rectangles and rooms of one piece, and how they go into a level. */
#pragma once

#include "editor/document/edit.h"
#include "editor/tools/placement.h"

/* One drag lays no more than this. */
#define SC_MAX_PIECES 1024

typedef struct {
    GArray *transforms; /* ScTransform */
    int counts[2];      /* of pieces along X and Z */
} ScArrangement;

/* Just the piece at `start`. Free `transforms` afterwards. */
ScArrangement sc_lay_one(const ScPlacement *start);
/* From the piece at `start` to the one at the point `to`: a row, or with `fill` a rectangle. Walls
 * turn to follow a row, and go around a rectangle. */
ScArrangement sc_lay_out(const ScLevel *level, const ScPlacement *start, vec3s to, bool fill);

/* Adds a tile for each of `transforms`. Where a tile of the same mesh, or another floor, block or
 * wall, already covers just that ground, it is changed instead, unless it is hidden or locked, or
 * in another group than `open_group`. */
void sc_edit_lay(ScEdit *edit, const ScMesh *mesh, const GArray *transforms, ScId open_group);
