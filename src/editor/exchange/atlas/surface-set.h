/* The triangles of the visible merged batches in one list, in the level's space. */
#pragma once

#include "editor/exchange/export/batches.h"
#include "editor/exchange/export/vertex-colors.h"

typedef struct {
    vec3s position, normal;
    vec2s uv;
    guint colors; /* the index of its first frame's */
} ScSurfaceVertex;

/* A rectangle of an atlas, which shows one material's texture with as many repeats as its largest
 * triangle spans. Pairs are across and down, in texels. */
typedef struct {
    int start[2]; /* of the endless texture */
    int size[2];
    int place[2];
} ScAtlasPatch;

/* A material, and what becomes of it. */
typedef struct {
    ScId id;
    const ScMaterial *material;
    const ScTexture *texture; /* may be NULL */
    ScGain gain;
    guint draw_calls;
    bool packed;
    int max_span; /* in texels; edges that span more are cut. 0 if none does. */
    ScAtlasPatch patch;
    guint page;
    vec2s page_size;
    ScId exported; /* its page's material, or its own */
} ScSurfaceMaterial;

typedef struct {
    uint32_t corners[3];
    ScSurfaceMaterial *material;
    const ScExportBatch *batch;
    /* Before any cuts: its place in the list, and the mean height of its draw call. */
    guint order;
    float height;
} ScSurfaceTriangle;

typedef struct {
    GArray *vertices;     /* ScSurfaceVertex; each is of one material and one batch */
    GArray *colors;       /* final ScRgba, for each frame of each vertex */
    GArray *triangles;    /* ScSurfaceTriangle */
    GPtrArray *materials; /* ScSurfaceMaterial */
} ScSurfaceSet;

static inline bool sc_batch_is_packed(const ScExportBatch *batch)
{
    return batch->merged && sc_batch_is_visible(batch);
}

/* It points into the level and the batches. */
ScSurfaceSet *sc_surface_set_new(const ScLevel *level, const GPtrArray *batches);
void sc_surface_set_free(ScSurfaceSet *set);

static inline ScSurfaceTriangle *sc_surface_triangle(const ScSurfaceSet *set, guint index)
{
    return &g_array_index(set->triangles, ScSurfaceTriangle, index);
}

static inline const ScSurfaceVertex *sc_surface_vertex(const ScSurfaceSet *set, uint32_t index)
{
    return &g_array_index(set->vertices, ScSurfaceVertex, index);
}

/* In texels along an axis; 0 without a texture, so that all its coordinates count as the same. */
int sc_surface_texture_size(const ScSurfaceMaterial *material, int axis);
/* Where a corner lies in the endless texture, in texels, once the triangle is moved by whole
 * repeats to near the origin. */
vec2s sc_surface_texel(const ScSurfaceSet *set, const ScSurfaceTriangle *triangle, int corner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSurfaceSet, sc_surface_set_free)
