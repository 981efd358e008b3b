/* All the triangles that a console is given, after its cuts, and the memory that they take. */
#pragma once

#include "editor/exchange/export/geometry.h"
#include "model/console/texture-fit.h"

typedef struct {
    vec3s corners[3];
    vec3s normal; /* of any length; zero if both sides are drawn */
    ScBounds bounds;
} ScConsoleTriangle;

/* A few triangles in a row, which are culled together. */
typedef struct {
    guint first, count;
    ScBounds bounds;
    int region;  /* that culls it; may be SC_NO_REGION */
    ScId sky_of; /* the zone in which it lies round the eye; SC_NO_ID for all else */
} ScTriangleCluster;

typedef struct {
    GArray *triangles;            /* ScConsoleTriangle */
    GArray *clusters;             /* ScTriangleCluster */
    size_t triangle_count, bytes; /* as stored: a sky that zones share counts once */
} ScConsoleMesh;

/* Makes the cuts in `geometry` too. They are for the platform of `textures`, and depend on their
 * sizes. */
ScConsoleMesh *sc_console_mesh_new(ScExportGeometry *geometry, const ScTextureFit *textures,
                                   ScProgress *progress, GError **error);
/* The level's own triangles, for no console. Its `bytes` mean nothing. */
ScConsoleMesh *sc_console_mesh_new_uncut(const ScLevel *level, const GPtrArray *batches);
void sc_console_mesh_free(ScConsoleMesh *mesh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScConsoleMesh, sc_console_mesh_free)
