/* The files in a folder. */
#pragma once

#include <glib.h>

/* Appends the paths of the regular files that are not hidden, `depth` folders deep with its own.
 * They are sorted, so that the same files give the same level on any disk. */
void sc_folder_list(const char *folder, int depth, GPtrArray *files);
