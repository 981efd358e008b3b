/* From a Quake map to a level, in the process that calls it. */
#pragma once

#include "editor/exchange/scene/input-file.h"
#include "editor/exchange/scene/outcome.h"

/* As sc_scene_import(). */
ScImport *sc_map_import(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                        GError **error);
