/* Exported vertex colours depend on the material, so the parts of a mesh that meet in a vertex
 * cannot share one list of colours. All others do. */
#pragma once

#include "editor/exchange/export/gains.h"
#include "editor/exchange/export/vertex-colors.h"

typedef struct {
    GPtrArray *albedos;  /* for each set, an array with an ScAlbedo for each vertex */
    GArray *set_of_part; /* guint */
} ScColorSets;

/* There is at least one set. */
ScColorSets *sc_color_sets_new(const ScLevel *level, const ScGains *gains, const ScMesh *mesh);
void sc_color_sets_free(ScColorSets *sets);
