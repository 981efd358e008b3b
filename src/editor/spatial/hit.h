/* What a pick looks for, and what it finds. */
#pragma once

#include "model/geometry/space.h"
#include "model/level/kind.h"

typedef struct {
    bool found;
    ScKey key;
    vec3s point;
    vec3s normal; /* of the triangle, on the ray's side */
    float distance;
} ScHit;

typedef enum {
    SC_PICK_SURFACE,    /* tiles and brushes, locked ones too: something to build on or zoom to */
    SC_PICK_SELECTABLE, /* tiles, brushes and objects that are not locked */
    SC_PICK_VISIBLE_SURFACE, /* as SC_PICK_SURFACE, less what the game does not draw */
} ScPickMode;
