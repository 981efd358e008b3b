/* The level's materials as pictures, of which one is current. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_materials_panel_new(ScWorkspace *workspace);
