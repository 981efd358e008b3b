/* Divides a level into regions that follow its walls and doorways, and what can be seen from where.
 */
#pragma once

#include "editor/visibility/ray-search.h"

/* A region for each cell of the grid, row after row. Free it with g_free(). */
uint8_t *sc_connected_areas(const ScVisibilityQuery *query, ScProgress *progress);
