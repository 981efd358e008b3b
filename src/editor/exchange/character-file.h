/* Model files as actors. Like any import, the reading is done by a child process. */
#pragma once

#include "editor/threads/progress.h"
#include "model/effects/character.h"

/* Blocks. The character is fitted, and its bone map is a guess that may not pass its check.
 * Messages start with `path`. `warnings` gets what was left out, and may be NULL. */
ScCharacter *sc_character_open(const char *path, ScProgress *progress, GStrv *warnings,
                               GError **error);
