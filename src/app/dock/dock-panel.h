/* What the dock puts around a panel's content. */
#pragma once

#include <libpanel.h>

/* It asks for the same height whatever it holds, so that a frame keeps its size as its panels
 * change places, and for `extra_height` more while it is in front. Escape in it goes back to the
 * viewport. */
PanelWidget *sc_dock_panel_new(GtkWidget *content, int extra_height);
