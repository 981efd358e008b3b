/* Divides a level into regions that follow its walls and doorways. */
#pragma once

#include "editor/visibility/floor-grid.h"

/* A region for each cell of the grid, row after row. Free it with g_free(). */
uint8_t *sc_connected_areas(const ScLevel *level, const ScFloorGrid *floor_grid);
