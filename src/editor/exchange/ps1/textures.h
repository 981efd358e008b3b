/* The TIM files and the materials of a PlayStation's level. */
#pragma once

#include "editor/exchange/ps1/level-file.h"

/* One for each frame of each texture. If `loose`, they also go beside the level. */
void sc_ps1_add_tims(ScPs1File *file, bool loose);

/* Each gives the index of an SpsMaterial, which is added when it is first needed. `alpha` is that
 * of a triangle's vertices. */
uint16_t sc_ps1_material(ScPs1File *file, ScId id, uint8_t alpha);
/* SPS_NONE for a texture that was not fitted. */
uint16_t sc_ps1_sprite_material(ScPs1File *file, const ScTexture *texture);
