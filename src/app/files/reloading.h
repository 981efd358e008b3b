/* Reloads the level's sources, as one undo step. */
#pragma once

#include "app/workspace/workspace.h"

/* The sources with these keys (ScKey), or all for NULL. */
void sc_reload_sources(ScWorkspace *workspace, GArray *keys);
