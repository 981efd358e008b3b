/* Finds the files that a scene names, however its author's machine spelled them.
 *
 * A scene may come from anyone, and what it names ends up in the level and in its exports. So only
 * what really lies in a search folder, or in what the user has allowed, is found. */
#pragma once

#include "editor/exchange/scene/notes.h"

#include <stdbool.h>

typedef struct ScFinder ScFinder;

/* Looks beside `scene_path`, in `further_folder` (which may be NULL), and in the usual folders for
 * textures near the scene. */
ScFinder *sc_finder_new(const char *scene_path, const char *further_folder);
void sc_finder_free(ScFinder *finder);
/* Further files and folders that may be read, but are not searched. `paths` may be NULL. */
void sc_finder_allow(ScFinder *finder, const char *const *paths);
/* Also looks along `way` from the folder that `path` is in, and so allows all that is there. */
void sc_finder_add_folder_of(ScFinder *finder, const char *path, const char *way);
/* Also looks in the folder that `path` is in, which allows nothing more. */
void sc_finder_search_beside(ScFinder *finder, const char *path);

/* The absolute path of a regular file that may be read, or NULL. Tries backslashes as slashes, URI
 * escapes, any letter case, and ever shorter ends of the path. */
char *sc_finder_find(ScFinder *finder, const char *reference);
/* Whether sc_finder_find() gave NULL for `reference` although it names a file. */
bool sc_finder_has_refused(const ScFinder *finder, const char *reference);
/* For a file that was come upon by listing a folder, and may be a link to anywhere. */
bool sc_finder_may_read(ScFinder *finder, const char *path);
/* A PNG file of this name anywhere below the scene's folder, or below the folder `assets` that the
 * scene is in, as N64 tools look for it. NULL if there is none. */
char *sc_finder_find_asset(ScFinder *finder, const char *name);

/* Names the files that were refused in `notes`, and returns their real paths, which are what
 * ScImport.refused holds. */
GStrv sc_finder_report(const ScFinder *finder, ScNotes *notes);

/* What lies along `way` from `folder`, in any letter case, or NULL. */
char *sc_folder_find(const char *folder, const char *way);

/* The last part of a reference, after either kind of slash. */
const char *sc_reference_name(const char *reference);
/* Equal for names that differ only in case, or in how their accents are composed. */
char *sc_reference_folded(const char *name);
