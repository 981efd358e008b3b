/* Rows, rectangles and rooms of one piece, and how they go into a level. */
#pragma once

#include "editor/document/edit.h"
#include "editor/tools/placement.h"

/* One drag lays no more than this. */
#define SC_MAX_PIECES 1024

typedef struct {
    GArray *transforms; /* ScTransform */
    int counts[2];      /* of pieces along X and Z */
    bool has_corners;   /* walls round a room, of which the first four stand for its corners */
} ScArrangement;

/* Just the piece at `start`. Free `transforms` afterwards. */
ScArrangement sc_lay_one(const ScPlacement *start);
/* From the piece at `start` to the one at the point `to`: a row, or with `fill` a rectangle. Walls
 * turn to follow a row, and go around a rectangle, with the kit's corners if it has any. `mesh` is
 * NULL for a prefab. */
ScArrangement sc_lay_out(const ScLevel *level, const ScMesh *mesh, const ScPlacement *start,
                         vec3s to, bool fill);

/* One tile to lay. The pointers hold until the level changes. */
typedef struct {
    const ScMesh *mesh;
    ScTransform transform;
    const ScTile *occupant; /* which it takes the place of; may be NULL */
} ScPlot;

/* An ScPlot for each piece. Its occupant is a tile of the same mesh, or another floor, block or
 * wall, that covers just that ground; or the wall or junction that a corner joins. A piece is left
 * out if that is hidden or locked, or in another group than `open_group`. */
GArray *sc_plots_of(const ScLevel *level, const ScMesh *mesh, const ScArrangement *arrangement,
                    ScId open_group);
void sc_edit_lay(ScEdit *edit, const GArray *plots);
