/* How large a kit should be beside a character. */
#pragma once

#include "editor/exchange/kit.h"

/* The piece that shows the kit's scale best: a doorway, or else the tallest wall, or else the one
 * of middling height. The kit must have pieces. */
const ScMesh *sc_kit_sample(const ScKit *kit);
/* 1, unless the sample is a wall that is too low to stand under, or is absurdly large. */
float sc_kit_proposed_scale(const ScKit *kit);
/* The scale of the level's last piece from the folder of the kit's first; 0 if it has none. */
float sc_level_kit_scale(const ScLevel *level, const ScKit *kit);
