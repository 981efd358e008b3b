/* How GL blends what is drawn next. Every mode keeps an opaque picture opaque, since GTK blends the
 * viewport over the window by its alpha. */
#pragma once

#include "model/records/material.h"

void sc_blend_by_alpha(void);
/* Returns the alpha that the surface must be drawn with. */
float sc_blend_as_ps1(ScPs1Blend mode);
