/* The list of keys that F1 shows, with a search. */
#pragma once

#include <gtk/gtk.h>

/* A row with only a title starts a group. One without an action is only listed. */
typedef struct {
    const char *title;
    const char *keys; /* several are separated by spaces */
    const char *action;
    const char *mouse;
} ScShortcut;

void sc_shortcuts_window_show(GtkWindow *parent, const ScShortcut *shortcuts, size_t count);
