/* Small pictures of single meshes. */
#pragma once

#include "render/renderer.h"

/* ScRgba pixels, `side` by `side` and top row first, of one of the level's meshes: framed, shaded
 * so that its form shows, and on a clear background. Colours are premultiplied by alpha. */
GBytes *sc_thumbnail_draw(ScRenderer *renderer, const ScLevel *level, const ScMesh *mesh, int side,
                          GError **error);
