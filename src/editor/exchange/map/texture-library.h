/* Finds a map's textures by name, in folders of images and in WAD files. */
#pragma once

#include "editor/exchange/scene/input-file.h"
#include "editor/exchange/scene/notes.h"
#include "editor/exchange/scene/outcome.h"

typedef struct ScTextureLibrary ScTextureLibrary;

/* `options->textures` is NULL, a folder or a WAD, and comes before all else. `wads` is the map's
 * key of that name. Fails only if `options->textures` is a file that cannot be read. */
ScTextureLibrary *sc_texture_library_new(const char *map_path, const ScImportOptions *options,
                                         const char *wads, ScSceneStatus *status, ScNotes *notes,
                                         GError **error);
void sc_texture_library_free(ScTextureLibrary *library);

bool sc_texture_library_has(ScTextureLibrary *library, const char *name);
/* An unfinished texture with its pixels; or NULL, with a note. With `holes`, the colour that stands
 * for none is clear. */
ScTexture *sc_texture_library_load(ScTextureLibrary *library, const char *name, bool holes);
/* As sc_finder_report(), once all textures are loaded. */
GStrv sc_texture_library_report(const ScTextureLibrary *library);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTextureLibrary, sc_texture_library_free)
