/* Watches the level's sources, and offers to reload those that have changed. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_reload_bar_new(ScWorkspace *workspace);
