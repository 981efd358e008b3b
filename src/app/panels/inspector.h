/* The properties of what is selected: sections laid out by hand, and then every raw field. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_inspector_panel_new(ScWorkspace *workspace);
