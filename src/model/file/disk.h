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
 * crash leaves the old file whole. A symbolic link stays a link, and owner, group, mode and
 * extended attributes are kept. Removes the temporary files that killed writers have left in the
 * folder. */
bool sc_disk_write(const char *path, GBytes *contents, GError **error);
/* The same, if just before the rename the file holds `expected`, or for NULL does not exist.
 * Otherwise it fails with SC_FILE_CHANGED. Of two such writers at once, only one succeeds. */
bool sc_disk_write_over(const char *path, GBytes *expected, GBytes *contents, GError **error);
/* The same as sc_disk_write(), but with the permissions of the file at `original`, or for NULL
 * those of the user alone. A symbolic link is replaced. */
bool sc_disk_write_copy(const char *path, GBytes *contents, const char *original, GError **error);

/* A code of G_FILE_ERROR, and the error that has it. */
#define SC_FILE_CHANGED G_FILE_ERROR_EXIST
void sc_set_changed_error(GError **error, const char *path);

/* Puts "PATH: " in front of a message, with the path as valid UTF-8. */
void sc_prefix_path(GError **error, const char *path);

/* Whether `path` ends in `suffix`, in any case. */
bool sc_path_has_suffix(const char *path, const char *suffix);
/* The file's name for display, without its folder or its last extension. */
char *sc_path_stem(const char *path);
