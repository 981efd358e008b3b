/* A brush as convex pieces, in the level's space and the kernel's units. */
#pragma once

#include "model/geometry/hull.h"
#include "model/records/brush.h"

/* A texture coordinate is the dot product with a place in cells, plus `w`. */
typedef struct {
    vec4s u, v;
} ScTextureAxes;

typedef struct {
    ScPlane plane;
    ScPolygon *polygon;
    ScId material;
    bool has_axes; /* if not, the texture is aligned to the level */
    ScTextureAxes axes;
    bool round; /* a side of a cylinder */
    bool outer;
} ScSolidFace;

typedef struct {
    GArray *faces; /* ScSolidFace */
    ScPointBox box;
} ScConvex;

/* The pieces (ScConvex) of a finished brush. Most shapes are one. They do not overlap. */
GPtrArray *sc_brush_pieces(const ScBrush *brush);
/* The solid behind some planes, with plain faces. NULL if it has no volume. */
ScConvex *sc_convex_new(const ScPlane *planes, guint count);
void sc_convex_free(ScConvex *convex);

static inline ScSolidFace *sc_convex_face_at(const ScConvex *convex, guint index)
{
    return &g_array_index(convex->faces, ScSolidFace, index);
}

/* Its corners (vec3s) in cells, each once. */
GArray *sc_convex_corners(const ScConvex *convex);
/* Whether a point is in it or on it. */
bool sc_convex_holds(const ScConvex *convex, ScPoint point);

/* The axes that a face shows its texture by, in the level's space. `reversed` is for the face that
 * it leaves in what it cuts. */
ScTextureAxes sc_face_axes(const ScBrush *brush, const ScSolidFace *face, bool reversed);
/* Sets the entry of an unfinished brush's `faces` for the faces that look this way in the level.
 * `axes` are in the level's space too, or NULL to align the texture to the level. */
void sc_brush_set_face(ScBrush *brush, ScPoint normal, ScId material, const ScTextureAxes *axes);

/* A place in the level in the brush's own space, before its size is applied. */
vec3s sc_brush_own_point(const ScBrush *brush, ScPoint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScConvex, sc_convex_free)
