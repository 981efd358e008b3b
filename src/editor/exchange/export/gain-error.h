/* How far a material looks from the editor's at a given gain. Too little gain clips its light, and
 * too much its brightest texels. */
#pragma once

#include "editor/exchange/export/vertex-colors.h"

/* Points spread evenly over the surface of one material. */
typedef struct {
    GArray *points;
    guint triangle_count;
    double area;
    double passed; /* the area that is sampled so far */
    guint taken;   /* points so far, with those that fell into holes */
} ScGainProbe;

/* Triangles where they lie in the level, with their final colours. */
typedef struct {
    const ScPlaced *placed;
    const ScMesh *mesh;
    const ScMeshRun *run;
    const ScRgba *finals;
} ScLitTriangles;

/* A probe starts as zeros. Measure all of its triangles, and then sample all of them. */
void sc_gain_probe_measure(ScGainProbe *probe, const ScLevel *level,
                           const ScLitTriangles *triangles);
void sc_gain_probe_sample(ScGainProbe *probe, const ScLevel *level,
                          const ScLitTriangles *triangles);
void sc_gain_probe_clear(ScGainProbe *probe);

/* The sum of squared errors, over both ways to read an export. */
double sc_gain_probe_error(const ScGainProbe *probe, const ScMaterial *material, ScGain gain);
