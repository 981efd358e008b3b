/* What to subdivide, and how far. */
#pragma once

#include "model/level/kind.h"

#include <glib.h>
#include <stdbool.h>

/* In cells. */
#define SC_FINEST_EDGE 0.125F
#define SC_DEFAULT_FINEST_EDGE 0.25F

typedef struct {
    size_t budget; /* the most triangles that are added */
    float finest;  /* a triangle with no longer edge is fine enough */
    /* The tiles and brushes to divide; NULL for all. A neighbour is divided only to leave no crack.
     */
    const ScKey *keys;
    guint key_count;
    bool bakes_all;     /* afterwards, and not only `keys` and what was divided */
    bool keeps_brushes; /* all get a finer spacing, though that leaves T-junctions */
} ScSubdivideOptions;
