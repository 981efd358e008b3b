/* The presets, every bake setting, the choices of how to bake, and the button that does it. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_lighting_panel_new(ScWorkspace *workspace);
