/* The options of the tool in hand, built from its table. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_option_bar_new(ScWorkspace *workspace);
