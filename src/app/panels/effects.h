/* The Effects panel: the actor's playback, its trails, its cloak and its model. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_effects_panel_new(ScWorkspace *workspace);
