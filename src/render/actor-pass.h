/* Draws the frame's actor and its cloak, fogged, and lit as objects are if the frame has a zone. */
#pragma once

#include "render/mesh-stream.h"

/* Overwrites what `stream` holds. */
void sc_actor_pass_draw(const ScMeshStream *stream, ScSurfaceShader *shader, const ScFrame *frame,
                        ScFrameStats *stats);
