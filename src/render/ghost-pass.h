/* Draws meshes that are not part of the level yet: a tool's previews, and thumbnails. They have no
 * baked light, so a fixed lamp shows their shape. */
#pragma once

#include "render/surface-shader.h"

typedef struct ScGhostPass ScGhostPass;

ScGhostPass *sc_ghost_pass_new(void);
void sc_ghost_pass_free(ScGhostPass *pass);

void sc_ghost_pass_draw(ScGhostPass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                        ScFrameStats *stats);
