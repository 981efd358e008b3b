/* Where a piece goes for the pointer: on what is under it or at the working height, and snapped. */
#pragma once

#include "editor/tools/context.h"
#include "editor/tools/piece.h"

typedef struct {
    bool found;
    ScPiece piece; /* turned to face out, if it hangs on a wall */
    vec3s place;   /* of the piece's anchor */
    vec3s aim;     /* what the pointer is on */
} ScPlacement;

ScPlacement sc_placement_find(ScToolContext *context, ScPiece piece);
/* For the chosen piece at the chosen turn; not found if none is chosen. */
ScPlacement sc_placement_of_chosen_piece(ScToolContext *context, float grid_step);

/* The place nearest to `near`, at its height, where the piece's anchor may go. */
vec3s sc_placement_snap(const ScLevel *level, const ScPiece *piece, vec3s near);
/* The transform of the piece with its anchor at `place`. */
ScTransform sc_piece_transform(const ScPiece *piece, vec3s place);
