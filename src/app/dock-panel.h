/* What the dock puts around a panel's content. */
#pragma once

#include <libpanel.h>

/* It asks for `height` whatever it holds, so that a frame keeps its size as its panels change
 * places. Escape in it goes back to the viewport. */
PanelWidget *sc_dock_panel_new(GtkWidget *content, int height);
