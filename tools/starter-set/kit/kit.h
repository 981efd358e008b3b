/* The reusable pieces. Each faces +Z, with its origin at the middle of its base, or where it is
 * fixed to something else. */
#pragma once

#include "shape.h"

#define BAY 2.0F /* the width of a wall, a floor or a roof piece */
#define WALL_HEIGHT 3.0F
#define UPPER_WALL_HEIGHT 2.0F
/* A wall's inner face is on the grid line, so that none of its vertices is buried at a corner. */
#define WALL_THICKNESS 0.25F
#define FLOOR_HEIGHT 0.04F
#define ROOF_PITCH 1.1F

/* For the tile in a prefab. */
typedef enum {
    PIECE_SOLID,
    PIECE_SLENDER, /* casts no shadow: on a grid of vertices, a thin one would be a blotch */
    PIECE_AIRY,    /* casts no shadow, and can be walked through */
} PieceBody;

/* The point light that comes with a piece. */
typedef struct {
    vec3s offset;
    float radius; /* 0 for none */
    ScColor color;
    bool flicker;
} Lamp;

#define FIRELIGHT {0xff, 0x8c, 0x18}, true

typedef struct Piece Piece;
struct Piece {
    const char *name;
    void (*model)(Shape *shape, const Piece *piece);
    PieceBody body;
    Material material; /* these two tell apart pieces that share a model */
    float size;
    Lamp lamp;
    const char *whole; /* the prefab that it is a part of; may be NULL */
};

/* Each list ends with a piece without a name. */
extern const Piece house_pieces[];
extern const Piece landmark_pieces[];
extern const Piece plant_pieces[];
extern const Piece prop_pieces[];

void model_sky(Shape *shape);
