/* The rules and the things of a PlayStation's level: masks, zones, objects and triggers. */
#pragma once

#include "editor/exchange/ps1/level-file.h"

/* Fails for a property or a sprite that its numbers cannot hold. */
bool sc_ps1_add_game(ScPs1File *file, GError **error);
