/* Export as a job of the window. */
#pragma once

#include "app/workspace/workspace.h"

/* Warns if the level has errors, asks how and where, and writes in the background. */
void sc_export_with_chooser(ScWorkspace *workspace);
/* Repeats the open level's last export with no question; without one, does the above. */
void sc_export_again(ScWorkspace *workspace);
