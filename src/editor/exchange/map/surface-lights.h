/* Where the lights of a glowing texture go: one to each piece of its faces, cut on a lattice. */
#pragma once

#include "editor/exchange/map/conversion.h"

typedef struct {
    ScPoint centre, normal;
} ScSurfacePiece;

typedef struct ScSurfacePieces ScSurfacePieces;

/* Of the level geometry, which it borrows, and of doors and lifts. */
ScSurfacePieces *sc_surface_pieces_new(const ScConversion *conversion);
void sc_surface_pieces_free(ScSurfacePieces *pieces);

/* The ScSurfacePiece of a texture, in any letter case. NULL if there are over `max_count`. */
GArray *sc_surface_pieces_find(const ScSurfacePieces *pieces, const char *texture, guint max_count);
