/* Files that refer to each other, and so are replaced together or not at all. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
    GBytes *contents;
} ScOutputFile;

/* An empty array of ScOutputFile, which owns their members. */
GArray *sc_file_set_new(void);
/* Takes over both. */
void sc_file_set_add(GArray *files, char *path, GBytes *contents);

/* Writes all to the disk under other names, and then renames them in order. On failure every old
 * file is as it was, and nothing new is left; SIGINT, SIGTERM and SIGHUP wait for the last rename.
 * A file's folder is made if it lies in `folder`. Links stay links, and permissions are kept.
 * Messages start with a path. */
bool sc_file_set_write(const GArray *files, const char *folder, GError **error);
