/* Triangulates polygons with welded corners and no T-junctions, so that no cracks show between
 * them. */
#pragma once

#include "editor/exchange/map/solids.h"

typedef struct {
    const ScMapSide *side;
    ScPoint corners[3];
} ScMapTriangle;

/* Cuts the polygons along the planes of a lattice, `step` apart, which gives light even rows of
 * vertices to rest on. False if that would make over `max_count` polygons. */
bool sc_seams_cut_on_lattice(GPtrArray *polygons, double step, guint max_count);

/* A GArray of ScMapTriangle. Corners that nearly meet become one, and a corner that lies on another
 * polygon's edge becomes a corner of that polygon too. */
GArray *sc_seams_triangulate(const GPtrArray *polygons);
