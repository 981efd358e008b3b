/* The list of lights, and the switch that shines them on objects. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_lights_panel_new(ScWorkspace *workspace);
