/* One row above a frame's panels: the title of the one in front, their tabs, and a close button.
 * libpanel's own header has only the tabs. */
#pragma once

#include <libpanel.h>

/* Does nothing if the frame has this header already. Its button activates "win.close-panel". */
void sc_dock_header_install(PanelFrame *frame);
