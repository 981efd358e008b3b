/* A roofless maze of rooms, laid out from the pieces of a kit. */
#pragma once

#include "model/level/level.h"

/* The folder must hold models for a grid of 4 metres, under the names that KayKit's Dungeon
 * Remastered gives them. The level is baked, and the same every time. */
ScLevel *dungeon_new(const char *folder, GError **error);
