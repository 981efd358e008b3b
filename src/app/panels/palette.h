/* The prefabs and pieces that can be placed, as pictures. Choosing one takes it in hand. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_palette_panel_new(ScWorkspace *workspace);
