/* A brush that was resized in a text editor keeps layers for its old vertices, which are not shown.
 * A bake then replaces only the light, so some may fit while others do not. */
#pragma once

#include "model/records/tile.h"

/* Leaves an unfinished tile only the layers that fit a mesh of this many vertices. */
void sc_tile_drop_unfit_layers(ScTile *tile, guint vertex_count);
