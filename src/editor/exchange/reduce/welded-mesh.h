/* All tiles of an export as one mesh in the level's space, joined where their corners meet. */
#pragma once

#include "editor/exchange/export/batches.h"
#include "editor/spatial/ray-scene.h"
#include "model/geometry/facet.h"

#define SC_NO_INDEX G_MAXUINT32
/* A point with more triangles stays, so that the time grows in step with their number. */
#define SC_MAX_VALENCE 64

/* What reducing may change. */
typedef struct {
    float light; /* bytes */
    float shape; /* cells */
} ScReduceLimits;

/* A vertex of one of the tiles. */
typedef struct {
    uint32_t point;
    uint32_t tile, own; /* its tile's index in `tiles`, and its own in that one's mesh */
    uint32_t colors;    /* the first of its final colours, one for each frame of its batch */
} ScWeldedVertex;

typedef struct {
    uint32_t points[3], vertices[3]; /* anticlockwise */
    vec2s uvs[3];                    /* its chart may have moved them by whole repeats */
    uint32_t tile;                   /* that it came from */
    ScId material;
    uint32_t chart;
    bool reshaped, removed;
} ScWeldedTriangle;

typedef struct {
    const ScTile *tile;
    const ScMesh *mesh;
    const ScExportBatch *batch;
} ScWeldedTile;

typedef struct {
    const ScLevel *level;
    GArray *tiles; /* ScWeldedTile, batch by batch */
    vec3s *points;
    ScWeldedVertex *vertices;
    ScWeldedTriangle *triangles; /* in the order of their tiles */
    ScRgba *colors;              /* the level's */
    ScRgba *fitted;              /* the export's, which start the same */
    guint point_count, vertex_count, triangle_count;
    /* The corners at each point, as a linked list. Corner 3t + i is corner i of triangle t. */
    uint32_t *first_corner, *next_corner;
} ScWeldedMesh;

ScWeldedMesh *sc_welded_mesh_new(const ScLevel *level, const GPtrArray *batches);
void sc_welded_mesh_free(ScWeldedMesh *mesh);

static inline const ScWeldedTile *sc_welded_tile(const ScWeldedMesh *mesh, uint32_t index)
{
    return &g_array_index(mesh->tiles, ScWeldedTile, index);
}

static inline guint sc_welded_frames(const ScWeldedMesh *mesh, uint32_t vertex)
{
    return sc_welded_tile(mesh, mesh->vertices[vertex].tile)->batch->frame_count;
}

static inline ScFacet sc_welded_facet(const ScWeldedMesh *mesh, const ScWeldedTriangle *triangle)
{
    const uint32_t *points = triangle->points;
    return (ScFacet){{mesh->points[points[0]], mesh->points[points[1]], mesh->points[points[2]]}};
}

/* Lists the corners at a point whose triangles remain. False if there are too many. */
bool sc_welded_corners(const ScWeldedMesh *mesh, uint32_t point, uint32_t corners[SC_MAX_VALENCE],
                       guint *count);
/* Moves a corner to the point of a vertex. */
void sc_welded_move_corner(ScWeldedMesh *mesh, uint32_t corner, uint32_t vertex, vec2s uv);
/* The most by which a channel of two vertices with as many frames differs, in any of them. */
int sc_welded_color_gap(const ScWeldedMesh *mesh, uint32_t a, uint32_t b);
/* For sc_ray_scene_crossings(), of the triangles with these indices (guint). NULL on failure. */
ScRayScene *sc_welded_ray_scene(const ScWeldedMesh *mesh, const GArray *triangles, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWeldedMesh, sc_welded_mesh_free)
