/* A level as some of its lights alone would light it. */
#pragma once

#include "editor/threads/progress.h"
#include "model/level/level.h"

/* A copy of `level` in which only the lights among `keys` (ScKey, in level order) shine, baked at
 * classic quality. It is for showing: frozen light is replaced too. */
ScLevel *sc_level_solo(const ScLevel *level, const GArray *keys, ScProgress *progress,
                       GError **error);
