/* Halves triangles that span more of a texture than its patch holds. */
#pragma once

#include "editor/exchange/atlas/surface-set.h"

/* Until no edge spans more than its material's `max_span`. An edge is cut in all triangles that
 * have it, so no cracks open. False, with the set unchanged, if that takes over `max_cuts` cuts. */
bool sc_cut_long_edges(ScSurfaceSet *set, guint max_cuts);
