/* What the keys other than Escape do. */
#pragma once

#include "editor/tools/context.h"

/* For a tool that builds. False if the key is not for the options. In a drag, the working height
 * is settled, so raising and lowering are for the height of brushes. */
bool sc_key_sets_options(ScToolOptions *options, ScToolKey key, bool dragging);
/* Nudges or turns it. Returns whether that was a nudge. */
bool sc_key_moves_selection(ScToolContext *context, ScToolKey key, const ScView *view);
