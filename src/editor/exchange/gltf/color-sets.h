/* Exported vertex colours depend on the material, so the parts of a mesh that meet in a vertex
 * cannot share one list of colours. All others do. */
#pragma once

#include "model/level/level.h"

typedef struct {
    GPtrArray *owners; /* for each set, each vertex's const ScMaterial *; NULL if no part uses it */
    GArray *set_of_part; /* guint */
} ScColorSets;

/* There is at least one set. */
ScColorSets *sc_color_sets_new(const ScLevel *level, const ScMesh *mesh);
void sc_color_sets_free(ScColorSets *sets);
