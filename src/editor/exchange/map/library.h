/* Finds a map's textures by name, in folders of images and in WAD files. */
#pragma once

#include "editor/exchange/scene/notes.h"
#include "editor/exchange/scene/scene.h"

typedef struct ScLibrary ScLibrary;

/* `further` is NULL, a folder or a WAD, and comes before all else. `wads` is the map's key of that
 * name. Fails only if `further` is a file that cannot be read. */
ScLibrary *sc_library_new(const char *map_path, const char *further, const char *wads,
                          ScSceneStatus *status, ScNotes *notes, GError **error);
void sc_library_free(ScLibrary *library);

/* An unfinished texture with its pixels; or NULL, with a note. With `holes`, the colour that stands
 * for none is clear. */
ScTexture *sc_library_load(ScLibrary *library, const char *name, bool holes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLibrary, sc_library_free)
