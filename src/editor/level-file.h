/* Opening and saving levels. Messages start with the file's path. */
#pragma once

#include "model/level.h"

/* A level with its textures decoded. */
ScLevel *sc_level_open(const char *path, GError **error);
/* The same from the text of a level; messages have no path. */
ScLevel *sc_level_open_bytes(GBytes *json, GError **error);

/* Atomic and flushed. Absolute sources of meshes and textures are written relative to `path`. */
bool sc_level_save(const ScLevel *level, const char *path, GError **error);

/* Opening and saving without the disk, for contents that are or will be at `path`. */
ScLevel *sc_level_from_file_bytes(GBytes *json, const char *path, GError **error);
/* Fails for a level that would be too large to open again. */
GBytes *sc_level_to_file_bytes(const ScLevel *level, const char *path, GError **error);
