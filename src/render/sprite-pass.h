/* Draws every sprite object and marker from one atlas in one draw call. A sprite stands on its
 * object's position and faces the camera; it is one cell tall before the object's scale. */
#pragma once

#include "render/frame.h"

typedef struct ScSpritePass ScSpritePass;

typedef enum {
    SC_SPRITES_OF_OBJECTS = 1 << 0,
    SC_SPRITES_OF_MARKERS = 1 << 1,
} ScSpriteKinds;

ScSpritePass *sc_sprite_pass_new(GError **error);
void sc_sprite_pass_free(ScSpritePass *pass);

/* Markers that are drawn by themselves come after the objects. */
void sc_sprite_pass_draw(ScSpritePass *pass, const ScFrame *frame, ScSpriteKinds kinds,
                         ScFrameStats *stats);
/* After that: draws the selected ones into the outline's mask, and returns their bounds. */
ScBounds sc_sprite_pass_draw_mask(ScSpritePass *pass, const ScFrame *frame, ScMaskLayer layer,
                                  ScFrameStats *stats);
