/* What each shape of brush is made of. */
#pragma once

#include "model/records/brush.h"

/* For each convex piece, a GArray of its planes (ScPlane): in the brush's own space with its size
 * applied, and in the kernel's units. The sides of a cylinder come first, in order. */
GPtrArray *sc_shape_planes(const ScBrush *brush);
