/* A dock's arrangement to and from a key file.
 *
 * Each side has a list of frames. A frame is its size and its panels' ids, with a star on the one
 * in front: "320 palette *outliner". */
#pragma once

#include <libpanel.h>

/* Gives the panel with this id, or NULL if there is none or it is in the dock already. */
typedef PanelWidget *(*ScPanelLookup)(PanelDock *dock, const char *id);

/* Gives the dock its centre and four empty sides. */
void sc_layout_prepare(PanelDock *dock, GtkWidget *centre);
/* For a dock that holds no panel. */
void sc_layout_apply(PanelDock *dock, GKeyFile *keys, ScPanelLookup look_up);
void sc_layout_store(PanelDock *dock, GKeyFile *keys);
/* The first frame of a side, made if there is none. */
PanelFrame *sc_layout_frame(PanelDock *dock, PanelArea area);
/* Removes the frames that hold nothing. */
void sc_layout_remove_empty_frames(PanelDock *dock);

#define SC_LAYOUT_GROUP "layout"
