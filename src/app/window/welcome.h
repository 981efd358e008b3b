/* Says how to begin, over the viewport of a level in which nothing has been built. */
#pragma once

#include "app/viewport/viewport.h"

/* Returns a widget that holds the viewport. */
GtkWidget *sc_welcome_around(ScViewport *viewport, ScWorkspace *workspace);
