/* A console's framebuffer, and the way from it to the picture. */
#pragma once

#include "render/frame.h"

typedef struct ScConsolePass ScConsolePass;

ScConsolePass *sc_console_pass_new(GError **error);
void sc_console_pass_free(ScConsolePass *pass);

/* Binds that framebuffer, and returns the frame to draw into it. */
ScFrame sc_console_pass_begin(ScConsolePass *pass, const ScFrame *frame);
/* Fills the colours of the framebuffer that was bound before. Takes the same `frame`. */
void sc_console_pass_end(ScConsolePass *pass, const ScFrame *frame, ScFrameStats *stats);
