/* Greyscale images of 8 or 16 bits as terrain: a vertex for each pixel, one cell apart from the
 * origin, with north at the top. */
#pragma once

#include "editor/threads/progress.h"
#include "model/level/level.h"

#define SC_DEFAULT_HEIGHT_MAP_HEIGHT 16

/* In lower case, with their dots. Ends with NULL. */
extern const char *const sc_height_map_suffixes[];
bool sc_is_height_map(const char *path);

/* A new level with that terrain, in which black is at 0 and white at `height`. It does not follow
 * the file afterwards. Messages start with `path`. */
ScLevel *sc_height_map_import(const char *path, float height, ScProgress *progress, GError **error);
