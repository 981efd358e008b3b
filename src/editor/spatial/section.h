/* The floor plan that a height cut leaves. */
#pragma once

#include "model/level/level.h"

typedef struct {
    vec3s from, to;
} ScSectionLine;

/* Where the tiles and brushes in view pass through a height (ScSectionLine). */
GArray *sc_level_section(const ScLevel *level, float height);
