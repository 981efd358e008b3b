/* The surfaces that one stroke can touch, as they were when it began. */
#pragma once

#include "editor/document/selection.h"
#include "editor/spatial/ray-scene.h"

/* One tile or brush. */
typedef struct {
    ScTile *tile; /* a reference; its layers fit its mesh */
    const ScMesh *mesh;
    ScBounds bounds;
    bool takes_paint;
    /* The rest is made when the stroke first comes near. */
    GArray *chunks; /* of triangles, with their boxes */
    guint *points;  /* for each vertex, its index in the last ScPaintArea that held it */
    float *weights; /* the most that the stroke has given each vertex */
    float *gains;
    ScRgba *colors;
    bool changed;
} ScPaintTarget;

/* A vertex in level space. */
typedef struct {
    ScPaintTarget *target;
    uint32_t vertex;
    vec3s position, normal;
    vec3s centroid; /* the middle of its triangles */
    float area;     /* of those */
    bool double_sided;
} ScPaintVertex;

typedef struct {
    guint points[3];
    float area;
    bool blocks;
} ScPaintFace;

/* The triangles near one segment of a stroke. Vertices at its border may lack some of their
 * triangles. */
typedef struct {
    GArray *points; /* ScPaintVertex */
    GArray *facets; /* ScPaintFace */
    ScRayScene *walls;
} ScPaintArea;

typedef struct ScCanvas ScCanvas;

/* If something is selected, only that takes paint. Locked things take none, but block it. */
ScCanvas *sc_canvas_new(const ScLevel *level, const ScSelection *selection);
void sc_canvas_free(ScCanvas *canvas);

ScPaintArea *sc_canvas_area(ScCanvas *canvas, ScBounds box, float reach, GError **error);
void sc_paint_area_free(ScPaintArea *paint_area);
/* Whether nothing opaque lies between two points. */
bool sc_paint_area_is_clear(const ScPaintArea *paint_area, vec3s from, vec3s to);
/* Where to test a vertex from: just off the side that `normal` points to. */
vec3s sc_paint_area_probe(const ScPaintArea *paint_area, const ScPaintVertex *point, vec3s normal);
/* How far from a surface such a test must start. */
float sc_paint_area_clearance(vec3s place);

/* In cells: how far beyond the painted vertices an area must reach for sc_paint_area_probe(). */
#define SC_PAINT_AREA_MARGIN 0.6F

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPaintArea, sc_paint_area_free)
