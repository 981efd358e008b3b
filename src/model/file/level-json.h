/* The text of a `.sconce` file. */
#pragma once

#include "model/file/migrations.h"
#include "model/level/level.h"

#define SC_FORMAT_NAME "sconce-level"
#define SC_LEVEL_SUFFIX ".sconce"

/* Messages start with the line or the JSON path. Textures come back without their pixels. */
ScLevel *sc_level_from_json(GBytes *bytes, GError **error);

/* Equal levels give equal bytes. */
GBytes *sc_level_to_json(const ScLevel *whole);
/* The format version of a level's text; 0 for any other text. */
int sc_level_json_version(GBytes *bytes);
