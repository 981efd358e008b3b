/* Paths by real folders, and how a level spells them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The absolute path with every symbolic link followed. Its end need not exist. */
char *sc_path_real(const char *path);
/* The same for its folder alone, so that a link to a file keeps its name. */
char *sc_path_in_real_folder(const char *path);
/* The absolute path, with links followed only where a ".." depends on them. */
char *sc_path_absolute(const char *path);
/* Whether `path` is `folder` or lies below it. Both are real. */
bool sc_path_is_within(const char *path, const char *folder);
/* Whether both exist and are one file. Either may be NULL. */
bool sc_path_is_same_file(const char *a, const char *b);

/* `path` as seen from `folder`, with ".." where needed. */
char *sc_path_relative_to(const char *path, const char *folder);
/* `path` as a level stores it: relative to the real `folder`, but from "~/" where the way there
 * would name the user's home folder. */
char *sc_path_to_stored(const char *path, const char *folder);
/* The other way round; the result is in its real folder. */
char *sc_path_from_stored(const char *stored, const char *folder);
