/* Joins the objects of a source into one mesh, which remembers whose triangles are whose. */
#pragma once

#include "editor/exchange/soup.h"

typedef struct {
    const char *name; /* borrowed */
    ScSoup *soup;
} ScPiecePart;

/* A GArray of ScPiecePart. */
GArray *sc_piece_parts_new(void);
/* Returns the new part's soup, to be filled. */
ScSoup *sc_piece_parts_add(GArray *parts, const char *name);
/* An unfinished mesh. At least one part must have triangles. If several do, the mesh's parts have
 * their names, numbered where those are equal. */
ScMesh *sc_piece_parts_to_mesh(const GArray *parts);
