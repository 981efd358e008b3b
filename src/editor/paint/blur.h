/* What smoothing moves each vertex of a patch towards: the mean paint of the triangles around it,
 * those of other tiles too. */
#pragma once

#include "editor/paint/canvas.h"
#include "editor/paint/paint.h"

/* Surfaces whose normals have at least this product count as one. */
#define SC_LIKE_NORMALS 0.5F

typedef struct ScBlur ScBlur;

/* Borrows the patch. With `evens_light`, the gain also makes up for steps in the baked light. */
ScBlur *sc_blur_new(const ScPatch *patch, bool evens_light);
void sc_blur_free(ScBlur *blur);
ScCoat sc_blur_at(const ScBlur *blur, guint node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBlur, sc_blur_free)
