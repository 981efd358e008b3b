/* The fog preview's settings, and the list of zones. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_zones_panel_new(ScWorkspace *workspace);
