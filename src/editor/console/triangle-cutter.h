/* Cuts triangles until the PlayStation can draw each. An edge is split in every triangle that has
 * it, in all meshes, so no cracks open. */
#pragma once

#include "editor/threads/progress.h"
#include "model/records/material.h"
#include "model/records/mesh.h"

/* In cells. The diagonal of a square of four fits. */
#define SC_PS1_MAX_EDGE 6.0F
/* In all meshes together: several times what the console's memory holds. */
#define SC_PS1_MAX_CUTS 500000

/* How one axis of a texture is read. */
typedef struct {
    int size; /* in texels; 0 without a texture */
    ScWrap wrap;
    bool scrolls;
} ScTextureAxis;

/* What a material asks of its triangles. */
typedef struct {
    ScId material;
    ScTextureAxis axes[2];
    double alpha_cutoff; /* what has less vertex alpha, from 0 to 1, is cut away */
} ScCutRules;

typedef struct {
    guint point; /* see sc_triangle_cutter_position() */
    double uv[2], alpha;
    /* Of one that a cut made: it lies `share` of the way between two earlier ones. */
    guint ends[2];
    double share;
} ScCutVertex;

typedef struct {
    guint corners[3];
    const ScCutRules *rules;
} ScCutTriangle;

typedef struct {
    GArray *vertices;  /* ScCutVertex; the first are those of the source, in order */
    GArray *triangles; /* ScCutTriangle */
    guint cuts;
} ScCutMesh;

typedef struct ScTriangleCutter ScTriangleCutter;

ScTriangleCutter *sc_triangle_cutter_new(void);
void sc_triangle_cutter_free(ScTriangleCutter *cutter);

/* A mesh with the vertices of `source`, carried through `matrix`, to which the caller adds the
 * triangles. The cutter owns it. */
ScCutMesh *sc_triangle_cutter_add(ScTriangleCutter *cutter, const ScMesh *source,
                                  const mat4s *matrix);
/* False when cancelled, and past SC_PS1_MAX_CUTS. */
bool sc_triangle_cutter_run(ScTriangleCutter *cutter, ScProgress *progress);

vec3s sc_triangle_cutter_position(const ScTriangleCutter *cutter, guint point);
/* The coordinates of a finished triangle's corners along one axis, as the GPU takes them. */
void sc_cut_triangle_texels(const ScCutMesh *mesh, const ScCutTriangle *triangle, int axis,
                            uint8_t texels[3]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTriangleCutter, sc_triangle_cutter_free)
