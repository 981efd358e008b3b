/* Model files as actors. Like any import, the reading is done by a child process. */
#pragma once

#include "editor/exchange/import.h"
#include "model/effects/character.h"

/* The character of an import that was made `as_character`. It is fitted, and its bone map is a
 * guess that may not pass its check. Messages start with `path`. */
ScCharacter *sc_character_from_import(const ScImport *import, const char *path, GError **error);
