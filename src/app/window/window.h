/* The editor's window: menus, tool bar, the dock around the viewport, and the status line. */
#pragma once

#include "app/workspace/workspace.h"

#define SC_TYPE_WINDOW (sc_window_get_type())
G_DECLARE_FINAL_TYPE(ScWindow, sc_window, SC, WINDOW, AdwApplicationWindow)

ScWindow *sc_window_new(GtkApplication *application);
ScWorkspace *sc_window_workspace(const ScWindow *window);
