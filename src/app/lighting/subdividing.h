/* Subdivides for light in the background. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/subdivide/subdivide.h"

/* In place of any that is running. Copies the keys. */
void sc_start_subdividing(ScWorkspace *workspace, const ScSubdivideOptions *options);
