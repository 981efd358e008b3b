/* The options of the tool in hand, and the switches of the view. */
#pragma once

#include "app/workspace/workspace.h"

/* Adds "focus-tool-options" to `actions`. */
GtkWidget *sc_tool_bar_new(ScWorkspace *workspace, GActionMap *actions);
