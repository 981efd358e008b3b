/* The panels around the viewport: where they are, which are closed, and remembering that. */
#pragma once

#include "app/workspace/workspace.h"

#include <libpanel.h>

#define SC_TYPE_DOCK (sc_dock_get_type())
G_DECLARE_FINAL_TYPE(ScDock, sc_dock, SC, DOCK, PanelDock)

/* Laid out as `preferences` remember it. */
ScDock *sc_dock_new(ScWorkspace *workspace, GtkWidget *centre, GKeyFile *preferences);
void sc_dock_remember(ScDock *dock, GKeyFile *preferences);

/* Adds "panel-ID" (whether it is open), "reset-layout", and with an id "raise-panel",
 * "focus-panel" and "close-panel". */
void sc_dock_add_actions(ScDock *dock, GActionMap *actions);
/* Appends an item for each "win.panel-ID". */
void sc_dock_list_panels(GMenu *menu);
/* Opens the panel if it is closed, brings it to the front, and returns its content. */
GtkWidget *sc_dock_raise(ScDock *dock, const char *id);
/* Raises a tool's panel, and later brings back the one that it covered. */
void sc_dock_show_temporarily(ScDock *dock, const char *id, bool shown);
