/* What a game collides with: welded triangles with surface kinds, apart from what is drawn. The
 * rules are in docs/reference/collision.md. */
#pragma once

#include "editor/threads/progress.h"
#include "model/level/level.h"

/* A run of triangles that a game treats alike. */
typedef struct {
    char *kind; /* the name of the surface kind; "" for none */
    ScSurfaceRole role;
    bool solid; /* if not, it is a death plane or the sea, which is felt but stops nothing */
    bool clip;  /* it is not drawn, so a camera or a shot may pass */
    guint first_triangle, triangle_count;
} ScCollisionSurface;

/* Flat faces are as few triangles as can be, so those can be as long as the level. Each has an
 * area, and winds anticlockwise from the front; walking collides with both sides. */
typedef struct {
    guint vertex_count, triangle_count, surface_count; /* all may be 0 */
    vec3s *positions;                                  /* in cells */
    uint32_t *indices;                                 /* three for each triangle */
    ScCollisionSurface *surfaces;                      /* in the order of their triangles */
} ScCollisionMesh;

/* Of the exported tiles, brushes and terrain, in the level's space. NULL if it is cancelled. An
 * exporter has it in ScExport.collision: the level that it is given may have been reduced. */
ScCollisionMesh *sc_collision_mesh_new(const ScLevel *level, ScProgress *progress, GError **error);
void sc_collision_mesh_free(ScCollisionMesh *mesh);

/* What a triangle belongs to. */
const ScCollisionSurface *sc_collision_mesh_surface(const ScCollisionMesh *mesh, guint triangle);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCollisionMesh, sc_collision_mesh_free)
