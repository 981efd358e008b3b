/* What reading a file left out or changed. */
#pragma once

#include "app/workspace/workspace.h"

/* The first few of `count` warnings, in a message that stays until it is dismissed. */
void sc_show_warnings(ScWorkspace *workspace, const char *heading, char *const *warnings,
                      guint count);
/* Asks whether an import may read files that lie outside its folder. The dialog's response is
 * "allow", "leave" to go without them, or "close". */
GObject *sc_ask_to_allow(ScWorkspace *workspace, char *const *paths);
GObject *sc_ask_to_allow_for_actor(ScWorkspace *workspace, char *const *paths);
