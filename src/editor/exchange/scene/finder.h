/* Finds the files that a scene names, however its author's machine spelled them. */
#pragma once

#include <glib.h>

typedef struct ScFinder ScFinder;

/* Looks beside `scene_path`, in `further_folder` (which may be NULL), and in the usual folders for
 * textures near the scene. */
ScFinder *sc_finder_new(const char *scene_path, const char *further_folder);
void sc_finder_free(ScFinder *finder);
/* Also looks along `way` from the folder that `path` is in. */
void sc_finder_add_folder_of(ScFinder *finder, const char *path, const char *way);

/* The absolute path of a regular file, or NULL. Tries backslashes as slashes, URI escapes, any
 * letter case, and ever shorter ends of the path. */
char *sc_finder_find(const ScFinder *finder, const char *reference);
/* What lies along `way` from `folder`, in any letter case, or NULL. */
char *sc_folder_find(const char *folder, const char *way);

/* The last part of a reference, after either kind of slash. */
const char *sc_reference_name(const char *reference);
/* Text from a scene as UTF-8; what is not that already is taken as Windows-1252. */
char *sc_reference_to_utf8(const char *text);
/* Equal for names that differ only in case, or in how their accents are composed. */
char *sc_reference_folded(const char *name);
