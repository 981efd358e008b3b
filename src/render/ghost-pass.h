/* Draws the meshes that a tool previews. They have no baked light, so a fixed lamp shows their
 * shape. */
#pragma once

#include "render/mesh-stream.h"

/* Overwrites what `stream` holds. */
void sc_ghost_pass_draw(const ScMeshStream *stream, ScSurfaceShader *shader, const ScFrame *frame,
                        ScFrameStats *stats);
