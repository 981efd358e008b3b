/* What smoothing moves each vertex of a paint area towards: the mean paint of the triangles around
 * it, those of other tiles too. */
#pragma once

#include "editor/paint/canvas.h"
#include "editor/paint/paint.h"

/* Vertices whose normals have at least this dot product are on the same surface. */
#define SC_SIMILAR_NORMALS 0.5F

typedef struct ScBlur ScBlur;

/* Borrows the area. With `evens_light`, the gain also evens out steps in the baked light. */
ScBlur *sc_blur_new(const ScPaintArea *paint_area, bool evens_light);
void sc_blur_free(ScBlur *blur);
ScVertexPaint sc_blur_at(const ScBlur *blur, guint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBlur, sc_blur_free)
