/* Puts things down on what is under them. */
#pragma once

#include "editor/document/document.h"

/* Moves each selected thing straight down on to the first solid surface that is not selected, or
 * up if it is buried. Fails if there is none under any of them. */
bool sc_drop_selection(ScDocument *document, GError **error);
