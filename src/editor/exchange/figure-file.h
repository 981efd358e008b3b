/* Model files as actors. Like any import, the reading is done by a child process. */
#pragma once

#include "editor/progress.h"
#include "model/effects/figure.h"

/* Blocks. The figure is fitted, and its bone map is a guess that may not pass its check. Messages
 * start with `path`. `warnings` gets what was left out, and may be NULL. */
ScFigure *sc_figure_open(const char *path, ScProgress *progress, GStrv *warnings, GError **error);
