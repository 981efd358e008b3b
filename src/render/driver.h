/* What the graphics driver of the current GL context can do. */
#pragma once

#include <stdbool.h>

/* In pixels, on either side. */
int sc_driver_max_texture_side(void);
int sc_driver_max_framebuffer_side(void);

/* Whether the GPU was reset. The context is then of no further use, and nor is anything in it. */
bool sc_driver_lost_context(void);
