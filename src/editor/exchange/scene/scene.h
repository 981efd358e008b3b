/* From a scene file to a level, in the process that calls it. Only the import's child does. */
#pragma once

#include "editor/exchange/import.h"
#include "editor/exchange/scene/input-file.h"

/* Messages have no path. Textures come without their pixels. */
ScImport *sc_scene_import(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                          GError **error);
