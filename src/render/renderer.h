/* Draws frames. Every function needs the GL context current in which the renderer was made. */
#pragma once

#include "render/frame.h"

typedef struct ScRenderer ScRenderer;

/* Needs OpenGL 3.3 or OpenGL ES 3.0. */
ScRenderer *sc_renderer_new(GError **error);
void sc_renderer_free(ScRenderer *renderer);

/* Sends the level's vertices ahead of the next frame, which would otherwise do so. Without `sends`
 * it does only the first half of that work, which finds what has changed. */
void sc_renderer_prepare(ScRenderer *renderer, const ScLevel *level, bool sends);
/* Into the bound framebuffer, which needs a renderbuffer for depth. */
ScFrameStats sc_renderer_draw(ScRenderer *renderer, const ScFrame *frame);
/* Into part of the bound framebuffer, from a pixel that is counted from its bottom left. */
ScFrameStats sc_renderer_draw_at(ScRenderer *renderer, const ScFrame *frame, int left, int bottom);
/* Fills the bound framebuffer, for what such parts leave between them. */
void sc_renderer_clear(ScColor color);
/* Into a framebuffer of its own. Returns ScRgba pixels, top row first. `stats` may be NULL.
 * A picture that is too large for the driver is drawn smaller, and enlarged. */
GBytes *sc_renderer_capture(ScRenderer *renderer, const ScFrame *frame, ScFrameStats *stats,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRenderer, sc_renderer_free)
