/* Remembers how the last copy was moved and turned from its original, so as to do that again. */
#pragma once

#include "editor/document/document.h"
#include "editor/edits/motion.h"

/* `copy` was just made of `original`. */
void sc_repeat_remember(ScDocument *document, ScKey original, ScKey copy, bool linked);
/* The step from the original to where the copy is now. It stays the same until the next call of
 * sc_repeat_remember(), even if they go. False if there is none. */
bool sc_repeat_step(ScDocument *document, ScMotion *step, bool *linked);
