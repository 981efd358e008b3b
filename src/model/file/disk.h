/* Whole files to and from disk. Errors are G_FILE_ERROR, with messages of the form "PATH: cause".
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A pipe is read to its end. What is over the limit on files is refused, as an SC_ERROR. */
GBytes *sc_disk_read(const char *path, GError **error);
/* The message has no path. */
bool sc_check_file_size(size_t size, GError **error);

/* Replaces the file in one rename, after its new contents have reached the disk: a failure or a
 * crash leaves the old file whole. A symbolic link stays a link, and permissions are kept. Removes
 * the temporary files that killed writers have left in the folder. */
bool sc_disk_write(const char *path, GBytes *contents, GError **error);

/* Puts "PATH: " in front of a message, with the path as valid UTF-8. */
void sc_prefix_path(GError **error, const char *path);

/* Whether `path` ends in `suffix`, in any case. */
bool sc_path_has_suffix(const char *path, const char *suffix);
/* The file's name for display, without its folder or its last extension. */
char *sc_path_stem(const char *path);
/* `path` as seen from `folder`, with ".." where needed. */
char *sc_path_relative_to(const char *path, const char *folder);
