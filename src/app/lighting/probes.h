/* Bakes the light probes for a window's preview, whenever edits pause. */
#pragma once

#include "app/workspace/workspace.h"

void sc_window_probes_init(ScWorkspace *workspace);
