/* A BSP tree: divides the space around convex brushes into convex leaves, each solid or empty. */
#pragma once

#include "model/geometry/convex.h"

/* In units. Brushes are grown by this much, which closes the cracks that rounding leaves. */
#define SC_BSP_GROWTH 0.1

/* Empty leaves are numbered. The first is all that lies beyond the box around the brushes. */
#define SC_LEAF_OUTSIDE 0U
#define SC_LEAF_SOLID G_MAXUINT

/* Where two empty leaves meet. */
typedef struct {
    guint leaves[2];
    ScPoint centre;
    double area;
} ScPortal;

typedef struct ScBsp ScBsp;

ScBsp *sc_bsp_new(void);
void sc_bsp_free(ScBsp *bsp);

/* `planes` face out of the brush, and `box` is around it. */
void sc_bsp_add_brush(ScBsp *bsp, const ScPlane *planes, guint count, ScPointBox box);
/* Once, after the last brush. False if the brushes cross each other so often that the tree would
 * grow out of step with their number; it cannot be used then. */
bool sc_bsp_build(ScBsp *bsp);

guint sc_bsp_leaf_count(const ScBsp *bsp);
/* Of ScPortal. */
const GArray *sc_bsp_portals(const ScBsp *bsp);
guint sc_bsp_leaf_at(const ScBsp *bsp, ScPoint point);
/* The empty leaves (guint) that a polygon with this normal passes through. */
GArray *sc_bsp_leaves_of(const ScBsp *bsp, const ScPolygon *polygon, ScPoint normal);
/* How far it is along the unit `direction` to the first solid leaf, or INFINITY. */
double sc_bsp_distance(const ScBsp *bsp, ScPoint from, ScPoint direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBsp, sc_bsp_free)
