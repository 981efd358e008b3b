/* The keys of the window's actions, and the window that lists them. */
#pragma once

#include "app/actions/shortcuts-window.h"

const ScShortcut *sc_shortcuts(size_t *count);
/* They come after the widget that has the focus, so a field that is typed in gets its keys. */
void sc_shortcuts_install(GtkWidget *window);
void sc_shortcuts_show(GtkWindow *parent);
