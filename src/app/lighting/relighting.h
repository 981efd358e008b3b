/* With Live off, a relight that is too large to be done at once becomes a job. Its result joins the
 * last undo step. */
#pragma once

#include "app/workspace/workspace.h"

void sc_relighting_init(ScWorkspace *workspace);
