/* The tools, and the options of the one in hand. */
#pragma once

#include "app/workspace/workspace.h"

/* Adds "focus-tool-options" to `actions`. */
GtkWidget *sc_tool_bar_new(ScWorkspace *workspace, GActionMap *actions);
