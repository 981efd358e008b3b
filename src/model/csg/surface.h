/* The triangles of a brush among others: less what they cut away or hide, with the faces of the
 * cuts.
 *
 * Each face is triangulated by itself, with no cracks between them, because what divides an edge
 * depends only on the line and on the brushes that touch it. */
#pragma once

#include "model/csg/solid.h"

typedef struct {
    const ScBrush *brush;
    GPtrArray *pieces; /* ScConvex */
    bool sealed;       /* its outer faces are dropped */
    /* Of its faces that are drawn at all: */
    bool opaque;  /* whether all are */
    ScId blended; /* the material of all, if they have one and it is blended */
} ScSolid;

/* Orders two brushes: a later one cuts an earlier one, or has its face shown where both lie in one
 * plane. */
int sc_brush_compare(const ScBrush *a, const ScBrush *b);
bool sc_brush_cuts(const ScBrush *cutter, const ScBrush *brush);

/* A finished mesh in the brush's own space, which may have no triangles. `solids` (ScSolid) are all
 * that may touch `own`, and itself, in that order. */
ScMesh *sc_solid_surface(const ScSolid *own, const GPtrArray *solids, GError **error);
/* The same for a brush by itself, and as if it added. */
ScMesh *sc_brush_whole_mesh(const ScBrush *brush);
