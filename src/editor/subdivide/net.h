/* The triangles of a level, joined wherever they share an edge, and halved without cracks. */
#pragma once

#include "editor/edits/blend.h"
#include "editor/subdivide/survey.h"

/* One tile's or brush's part of the net. */
typedef struct {
    const ScTile *tile;
    const ScMesh *mesh;
    GArray *added;     /* ScAddedVertex; they follow the mesh's own. NULL while it is whole. */
    GArray *triangles; /* guint: those of the net that were ever its own. NULL while it is whole. */
    guint first_triangle;
} ScNetPiece;

typedef struct {
    vec3s position; /* in the mesh's space */
    ScBlend blend;
} ScAddedVertex;

typedef struct {
    guint piece;
    guint source; /* the triangle of the mesh that it is a part of */
    ScId material;
    uint32_t vertices[3];
    guint points[3];  /* shared by all that meet there */
    vec3s weights[3]; /* of the source's corners, at each of its own */
    bool halved;      /* two others have taken its place, or its piece is left out */
} ScNetTriangle;

typedef struct ScNet ScNet;

/* Of all tiles, and of visible brushes if asked. Borrows the level. NULL when cancelled. */
ScNet *sc_net_new(const ScLevel *level, bool with_brushes, ScProgress *progress, GError **error);
void sc_net_free(ScNet *net);

guint sc_net_piece_count(const ScNet *net);
const ScNetPiece *sc_net_piece(const ScNet *net, guint index);
/* Whether a piece that is still whole shares an edge with another. */
bool sc_net_piece_is_joined(const ScNet *net, guint index);
/* Keeps a piece that is still whole as it is, even when a neighbour's new edge falls on one of its
 * own. */
void sc_net_leave_out(ScNet *net, guint index);
/* With the halved ones. New triangles come last, and move the others in memory. */
guint sc_net_length(const ScNet *net);
const ScNetTriangle *sc_net_triangle(const ScNet *net, guint index);
ScSurveyedFace sc_net_face(const ScNet *net, guint index);

/* Halves a triangle through its longest edge, and as many others as it takes for no vertex to lie
 * on an edge. Each halving takes one from `room`; if that runs out first, the net is still sound.
 */
void sc_net_halve(ScNet *net, guint index, size_t *room);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScNet, sc_net_free)
