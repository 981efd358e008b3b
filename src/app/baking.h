/* The bake as a job of the window. */
#pragma once

#include "app/workspace.h"
#include "editor/bake/presets.h"

/* Bakes the whole level in the background, as one undo step. A bake under way is cancelled. */
void sc_start_bake(ScWorkspace *workspace);
/* The same with the preset's settings, which are part of that step. */
void sc_start_preset_bake(ScWorkspace *workspace, ScPreset preset);
