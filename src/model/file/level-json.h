/* The text of a `.sconce` file. */
#pragma once

#include "model/level.h"

#define SC_FORMAT_NAME "sconce-level"
#define SC_FORMAT_VERSION 1
#define SC_LEVEL_SUFFIX ".sconce"

/* Messages start with the line or the JSON path. Textures come back without their pixels. */
ScLevel *sc_level_from_json(GBytes *bytes, GError **error);

/* Equal levels give equal bytes. */
GBytes *sc_level_to_json(const ScLevel *level);
