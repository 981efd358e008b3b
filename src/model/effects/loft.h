/* Low-poly solids, each a skin over a row of rings. */
#pragma once

#include "model/geometry/mesh-builder.h"

#define SC_LOFT_MAX_RINGS 10

/* In centimetres. */
typedef struct {
    float x, y, z;
    float width, depth; /* the radii: along X, and along the other axis of the ring's plane */
    uint32_t color;     /* 0xrrggbb, of the band up to the next ring; 0 ends the list */
} ScLoftRing;

typedef struct {
    int sides;       /* a corner, and not a side, faces forward or up */
    bool lengthwise; /* the rings stand across Z and follow it; if not, they lie flat and rise */
    ScLoftRing rings[SC_LOFT_MAX_RINGS];
} ScLoft;

/* Closed at both ends, in cells, with facets that show. `mirrored` is across X. */
void sc_loft_build(const ScLoft *loft, bool mirrored, ScMeshBuilder *builder);
