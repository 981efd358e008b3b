/* The triangles of a level, joined wherever they share an edge, and split without cracks. */
#pragma once

#include "editor/subdivide/light-error.h"
#include "model/colors/blend.h"
#include "model/geometry/split-edges.h"

/* The part that comes from one tile or brush. */
typedef struct {
    const ScTile *tile;
    const ScMesh *mesh;
    GArray *splits; /* ScSplit */
} ScSplitPiece;

typedef struct {
    guint piece;
    guint source; /* the triangle of the mesh that it is a part of */
    guint parent; /* the triangle that it is one side of, if it is not the mesh's own */
    ScId material;
    uint32_t vertices[3];
    guint points[3];  /* shared by all that meet there */
    vec3s weights[3]; /* of the source's corners, at each of its own */
    bool is_part;     /* it has a `parent` */
    bool halved;      /* two others have taken its place */
} ScSplitTriangle;

typedef struct ScSplitMesh ScSplitMesh;

/* Of all visible tiles and brushes. Borrows the level. NULL when cancelled. */
ScSplitMesh *sc_split_mesh_new(const ScLevel *level, ScProgress *progress, GError **error);
void sc_split_mesh_free(ScSplitMesh *split_mesh);

guint sc_split_mesh_piece_count(const ScSplitMesh *split_mesh);
const ScSplitPiece *sc_split_mesh_piece(const ScSplitMesh *split_mesh, guint index);
/* With the halved ones. New triangles come last, and move the others in memory. */
guint sc_split_mesh_length(const ScSplitMesh *split_mesh);
const ScSplitTriangle *sc_split_mesh_triangle(const ScSplitMesh *split_mesh, guint index);
ScMeasuredFace sc_split_mesh_face(const ScSplitMesh *split_mesh, guint index);
/* The same without its `turns`, which take longer. */
ScMeasuredFace sc_split_mesh_plain_face(const ScSplitMesh *split_mesh, guint index);
/* Which of its corners is at the point; 3 if none is. */
int sc_split_triangle_corner(const ScSplitTriangle *triangle, guint point);
guint sc_split_mesh_point_at(ScSplitMesh *split_mesh, vec3s position);
/* Sets `sharers` (guint) to the triangles that have the edge between two points. */
void sc_split_mesh_sharers(const ScSplitMesh *split_mesh, const guint ends[2], GArray *sharers);

/* Splits them all, `share` of the way along it. Each new triangle takes one from `room`. False if
 * there are none or too many, or if one would have no area. */
bool sc_split_mesh_split(ScSplitMesh *split_mesh, const guint ends[2], float share, size_t *room);

/* Halves a triangle through its longest edge, and as many others as it takes for no vertex to lie
 * on an edge. Each new triangle takes one from `room`; if that runs out first, the split mesh is
 * still sound.
 */
void sc_split_mesh_halve(ScSplitMesh *split_mesh, guint index, size_t *room);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSplitMesh, sc_split_mesh_free)
