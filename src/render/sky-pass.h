/* Draws the zone's sky mesh around the eye, behind everything: in its own colours and without fog.
 * Its origin is at the eye, so its size does not matter. */
#pragma once

#include "render/surface-shader.h"

typedef struct ScSkyPass ScSkyPass;

ScSkyPass *sc_sky_pass_new(void);
void sc_sky_pass_free(ScSkyPass *pass);

/* First in a frame. Leaves the depth buffer clear. */
void sc_sky_pass_draw(ScSkyPass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                      ScFrameStats *stats);
