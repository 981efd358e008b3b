/* Draws what has no texture: the grid, the actor's shadow and trails, and an overlay's lines and
 * triangles. */
#pragma once

#include "render/frame.h"

typedef struct ScPlainPass ScPlainPass;

ScPlainPass *sc_plain_pass_new(GError **error);
void sc_plain_pass_free(ScPlainPass *pass);

void sc_plain_pass_draw_grid(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats);
void sc_plain_pass_draw_blob_shadow(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats);
void sc_plain_pass_draw_trails(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats);
void sc_plain_pass_draw_overlay(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats);
/* Draws the boxes of selected objects that have neither mesh nor sprite into the outline's mask,
 * and returns their bounds. */
ScBounds sc_plain_pass_draw_mask(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats);
