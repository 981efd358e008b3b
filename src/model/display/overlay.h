/* What tools want drawn over the level, as plain data. */
#pragma once

#include "model/records/mesh.h"

typedef enum {
    SC_DEPTH_IN_SCENE, /* hidden by what is in front */
    SC_DEPTH_ON_TOP,
    SC_DEPTH_COUNT,
} ScOverlayDepth;

typedef struct {
    ScRgba color;
    float width; /* of lines, in pixels of the user interface */
    ScOverlayDepth depth;
} ScPen;

typedef struct {
    vec3s from, to;
    ScPen pen;
} ScOverlayLine;

typedef struct {
    vec3s corners[3];
    ScPen pen;
} ScOverlayTriangle;

/* A tinted preview of a mesh, with the level's materials. */
typedef struct {
    const ScMesh *mesh;
    mat4s matrix;
    ScRgba tint; /* alpha says how strongly */
} ScOverlayGhost;

typedef struct {
    GArray *lines;     /* ScOverlayLine */
    GArray *triangles; /* ScOverlayTriangle */
    GArray *ghosts;    /* ScOverlayGhost */
} ScOverlay;

ScOverlay *sc_overlay_new(void);
void sc_overlay_free(ScOverlay *overlay);
/* Whether both would draw the same. */
bool sc_overlay_equal(const ScOverlay *a, const ScOverlay *b);

void sc_overlay_line(ScOverlay *overlay, vec3s from, vec3s to, ScPen pen);
/* The twelve edges of a box, carried through `matrix` unless that is NULL. */
void sc_overlay_box(ScOverlay *overlay, ScBounds bounds, const mat4s *matrix, ScPen pen);
void sc_overlay_ring(ScOverlay *overlay, vec3s centre, vec3s normal, float radius, ScPen pen);
/* Filled, and seen from both sides. */
void sc_overlay_triangle(ScOverlay *overlay, vec3s a, vec3s b, vec3s c, ScPen pen);
void sc_overlay_quad(ScOverlay *overlay, const vec3s corners[4], ScPen pen);
void sc_overlay_solid_box(ScOverlay *overlay, ScBounds bounds, const mat4s *matrix, ScPen pen);
void sc_overlay_cone(ScOverlay *overlay, vec3s base, vec3s tip, float radius, ScPen pen);
/* Keeps a reference to the finished `mesh`. */
void sc_overlay_ghost(ScOverlay *overlay, const ScMesh *mesh, const mat4s *matrix, ScRgba tint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOverlay, sc_overlay_free)
