/* Draws every sprite object and marker from one atlas in one draw call. A sprite stands on its
 * object's position and faces the camera; it is one cell tall before the object's scale. */
#pragma once

#include "render/frame.h"

typedef struct ScSpritePass ScSpritePass;

ScSpritePass *sc_sprite_pass_new(GError **error);
void sc_sprite_pass_free(ScSpritePass *pass);

void sc_sprite_pass_draw(ScSpritePass *pass, const ScFrame *frame, ScFrameStats *stats);
/* After that: draws the selected ones into the outline's mask, and returns their bounds. */
ScBounds sc_sprite_pass_draw_mask(ScSpritePass *pass, const ScFrame *frame, ScMaskLayer layer,
                                  ScFrameStats *stats);
