/* The surfaces that one stroke can touch, as they were when it began. */
#pragma once

#include "editor/bake/ray-scene.h"
#include "editor/selection.h"

/* One tile or brush. */
typedef struct {
    ScTile *tile; /* a reference; its layers fit its mesh */
    const ScMesh *mesh;
    ScBounds bounds;
    bool takes_paint;
    /* The rest is made when the stroke first comes near. */
    GArray *chunks; /* of triangles, with their boxes */
    guint *nodes;   /* for each vertex, its place in the patch that last held it */
    float *weights; /* the most that the stroke has given each vertex */
    float *gains;
    ScRgba *colors;
    bool changed;
} ScPaintSheet;

/* A vertex in level space. */
typedef struct {
    ScPaintSheet *sheet;
    uint32_t vertex;
    vec3s position, normal;
    vec3s heart; /* the middle of its triangles */
    float area;  /* of those */
    bool double_sided;
} ScNode;

typedef struct {
    guint nodes[3];
    float area;
    bool blocks;
} ScPatchFacet;

/* The triangles within some reach of a box. Nodes beyond that may lack some of theirs. */
typedef struct {
    GArray *nodes;  /* ScNode */
    GArray *facets; /* ScPatchFacet */
    ScRayScene *walls;
} ScPatch;

typedef struct ScCanvas ScCanvas;

/* With a selection, only that takes paint. What is locked never does, but still stands in the way.
 */
ScCanvas *sc_canvas_new(const ScLevel *level, const ScSelection *selection);
void sc_canvas_free(ScCanvas *canvas);

ScPatch *sc_canvas_patch(ScCanvas *canvas, ScBounds box, float reach, GError **error);
void sc_patch_free(ScPatch *patch);
/* Whether nothing opaque lies between two points. */
bool sc_patch_is_clear(const ScPatch *patch, vec3s from, vec3s to);
/* The point that stands for a node in that test: just off the side that `normal` points to. */
vec3s sc_patch_probe(const ScPatch *patch, const ScNode *node, vec3s normal);
/* How far from a surface such a test must start. */
float sc_patch_clearance(vec3s place);

/* How far around the painted vertices a patch must reach for sc_patch_probe(). In cells. */
#define SC_PATCH_MARGIN 0.6F

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPatch, sc_patch_free)
