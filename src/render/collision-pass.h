/* Draws the frame's collision mesh over the level. */
#pragma once

#include "render/frame.h"

typedef struct ScCollisionPass ScCollisionPass;

ScCollisionPass *sc_collision_pass_new(GError **error);
void sc_collision_pass_free(ScCollisionPass *pass);

/* Sends the vertices only when they are not those of the last call. */
void sc_collision_pass_draw(ScCollisionPass *pass, const ScFrame *frame, ScFrameStats *stats);
