/* How a picture imitates a console. */
#pragma once

#include "model/console/fitted-texture.h"
#include "model/display/view.h"

/* All zero is Sconce's own look. */
typedef struct {
    ScPlatform platform;
    ScTraits traits;
    const GPtrArray *textures; /* ScFittedTexture; may be NULL */
} ScLook;

bool sc_look_has(const ScLook *look, ScTrait trait);
/* What to draw in place of a texture, which may be NULL. */
const ScTexture *sc_look_texture(const ScLook *look, const ScTexture *original);

/* The same view in a console's square pixels: 240 lines, unless it has fewer already. */
ScView sc_view_on_console(const ScView *view);
/* The largest part of it that has the shape of a console's screen. */
ScView sc_view_in_console_shape(const ScView *view);
