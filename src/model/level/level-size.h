/* What a level amounts to, held against the limits. A few records can stand for a great deal: a
 * brush for its mesh, a tile for the mesh that it places, a PNG for its pixels. */
#pragma once

#include "model/level/level.h"

typedef struct {
    uint64_t records, triangles, vertices, pixels;
} ScLevelSize;

/* What one record counts for. It need not be finished, and nothing is built or decoded. */
ScLevelSize sc_record_size(const ScLevel *level, const ScRecord *record);
/* Adds `more` to `size`, and fails if that takes it past a limit. */
bool sc_level_size_add(ScLevelSize *size, ScLevelSize more, GError **error);
bool sc_level_check_size(const ScLevel *level, GError **error);
