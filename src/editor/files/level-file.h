/* Opening and saving levels. Messages start with the file's path.
 *
 * In memory the paths of sources are absolute and in real folders, so that they still lead
 * somewhere after Save As. */
#pragma once

#include "model/level/level.h"

/* A level with its textures decoded. */
ScLevel *sc_level_open(const char *path, GError **error);
/* The same from the text of a level; messages have no path. */
ScLevel *sc_level_open_bytes(GBytes *json, GError **error);

/* Atomic and flushed. Sources are spelled by sc_path_to_stored(). */
bool sc_level_save(const ScLevel *level, const char *path, GError **error);

/* Opening and saving without the disk, for contents that are or will be at `path`. */
ScLevel *sc_level_from_file_bytes(GBytes *json, const char *path, GError **error);
/* Fails for a level that would be too large to open again. */
GBytes *sc_level_to_file_bytes(const ScLevel *level, const char *path, GError **error);

/* The real folder of the level at `path`, which stored paths count from. */
char *sc_level_folder(const char *path);
/* Puts the sources of a level that has just been imported in their real folders. */
void sc_level_resolve_sources(ScLevel *level);
