/* Export as a job of the window. */
#pragma once

#include "app/workspace.h"

/* Warns if the level has errors, asks for a name, and writes a GLB in the background. */
void sc_export_with_chooser(ScWorkspace *workspace);
