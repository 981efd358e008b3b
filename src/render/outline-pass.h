/* Draws one line round the whole selection, which is dimmer where that is hidden.
 *
 * Between begin and end, the other passes draw the selection in white once for each layer of a
 * mask. They must write no depth, since the mask borrows the picture's depth buffer. */
#pragma once

#include "render/frame.h"

typedef struct ScOutlinePass ScOutlinePass;

ScOutlinePass *sc_outline_pass_new(GError **error);
void sc_outline_pass_free(ScOutlinePass *pass);

/* With the picture's framebuffer bound. */
void sc_outline_pass_begin(ScOutlinePass *pass, const ScView *view);
void sc_outline_pass_use_layer(ScMaskLayer layer);
/* `drawn` takes in all that went into the mask. Leaves the picture's framebuffer bound. */
void sc_outline_pass_end(ScOutlinePass *pass, const ScView *view, ScBounds drawn,
                         ScFrameStats *stats);
