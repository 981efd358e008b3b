/* Draws the frame's actor and its cloak, fogged, and lit as objects are if the frame has a zone. */
#pragma once

#include "render/surface-shader.h"

typedef struct ScActorPass ScActorPass;

ScActorPass *sc_actor_pass_new(void);
void sc_actor_pass_free(ScActorPass *pass);

void sc_actor_pass_draw(ScActorPass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                        ScFrameStats *stats);
