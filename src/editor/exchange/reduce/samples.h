/* The places of the level's own surface that a reduced one is measured against: every vertex, and
 * the middles of some edges. Each is in the list of the triangle that now covers it. */
#pragma once

#include "editor/exchange/reduce/charts.h"
#include "editor/exchange/reduce/clearance.h"

typedef struct {
    uint32_t ends[2]; /* vertices; the same one twice, or those of an edge */
    vec2s uv;
    vec3s weights; /* of its triangle's corners */
    uint32_t next;
} ScSample;

typedef struct {
    ScWeldedMesh *mesh;
    const ScChart *charts;
    const ScClearance *clearances;
    ScReduceLimits limits;
    ScSample *all;
    uint32_t *first; /* of each triangle */
} ScSamples;

/* A triangle with one corner moved. */
typedef struct {
    uint32_t corner, chart;
    /* These start with the moved corner. */
    uint32_t vertices[3];
    vec2s uvs[3];
    ScFacet facet;
    vec3s normal;
    vec3s slopes[2]; /* of the weights of the second and the third */
} ScMovedTriangle;

/* A change to the mesh, before it is made. Old triangles that are not moved are removed. */
typedef struct {
    uint32_t old[SC_MAX_VALENCE];
    ScMovedTriangle moved[SC_MAX_VALENCE];
    guint old_count, moved_count;
} ScPatch;

/* The largest, in shares of the limits. A texture that slides counts as shape. */
typedef struct {
    float light, shape;
} ScPatchError;

/* Also closes faint seams, by giving each chart one vertex at a point. */
ScSamples *sc_samples_new(ScWeldedMesh *mesh, const GArray *charts, const ScClearance *clearances,
                          ScReduceLimits limits);
void sc_samples_free(ScSamples *samples);
/* The colour bytes that a sample should have are the means of these for its ends. */
const uint8_t *sc_samples_level_bytes(const ScSamples *samples, uint32_t vertex);
uint8_t *sc_samples_fitted_bytes(const ScSamples *samples, uint32_t vertex);

/* Moves a corner to where `like` is. False if its triangle would turn over or be too thin. */
bool sc_patch_move(ScPatch *patch, const ScWeldedMesh *mesh, uint32_t corner, uint32_t like);
/* The moved triangle of a chart that a sample lies deepest in; NULL if the chart has none. */
const ScMovedTriangle *sc_patch_locate(const ScPatch *patch, const ScWeldedMesh *mesh,
                                       uint32_t chart, const ScSample *sample, vec3s *weights);
/* Stops as soon as light or shape is over that of `limit`, so those are then lower bounds. */
ScPatchError sc_patch_error(const ScPatch *patch, const ScSamples *samples, ScPatchError limit);
/* Its error must be finite. */
void sc_patch_apply(const ScPatch *patch, const ScSamples *samples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSamples, sc_samples_free)
