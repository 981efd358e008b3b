/* Reads images, WADs and folders of them as materials. */
#pragma once

#include "editor/threads/progress.h"
#include "model/level/level.h"

/* A level that holds only a material and a texture for each image, for sc_edit_merge(). What cannot
 * be read is left out, with a text in `warnings`; it is an error if that leaves nothing. */
ScLevel *sc_material_files_read(const char *const *paths, GPtrArray *warnings, ScProgress *progress,
                                GError **error);
/* Whether the name is that of an image or a WAD. */
bool sc_is_material_file(const char *path);
