/* What a mesh is to a builder. Kits do not say, so it is told from the mesh's shape. */
#pragma once

#include "model/records/mesh.h"

typedef enum {
    SC_PIECE_FLOOR,   /* flat; laid edge to edge */
    SC_PIECE_BLOCK,   /* fills a square of a round size; laid edge to edge, and stacked */
    SC_PIECE_WALL,    /* long, thin and upright; stands on the edges of floors as long as itself */
    SC_PIECE_MOUNTED, /* hangs in front of its origin, like a torch or a banner */
    SC_PIECE_PROP,    /* anything else */
} ScPieceRole;

/* A mesh at one of its four turns. Vectors are along the level's axes, from the mesh's origin. */
typedef struct {
    ScPieceRole role;
    int quarter_turns; /* clockwise from above */
    ScBounds bounds;
    vec3s anchor; /* the point that goes on the ground under the pointer */
    vec3s pitch;  /* from one piece of a row to the next; its size, for a floor, block or wall */
    float step;   /* what the anchor snaps to, unless `aligned`; 0 for no snapping */
    bool aligned; /* it snaps by its own size */
} ScPiece;

ScPieceRole sc_piece_role(const ScMesh *mesh);
/* Whether such pieces join up: floors, blocks and walls. */
bool sc_piece_role_is_modular(ScPieceRole role);

/* Not turned. `grid_step` is 0 for no snapping. */
ScPiece sc_piece_of(const ScMesh *mesh, float grid_step, bool align);
/* The same for what is known only by its box, which is never a block. */
ScPiece sc_piece_of_bounds(ScBounds bounds, float grid_step, bool align);
/* Turned further, clockwise. */
ScPiece sc_piece_turned(ScPiece piece, int quarter_turns);
/* X or Z. */
int sc_piece_long_axis(const ScPiece *piece);

/* X for Z, and Z for X. */
static inline int sc_other_axis(int axis)
{
    return 2 - axis;
}

/* The rotation of a record that is turned clockwise by whole quarters. */
vec3s sc_quarter_rotation(int quarter_turns);
