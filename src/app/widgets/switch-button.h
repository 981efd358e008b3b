/* Icon buttons in a list's rows, whose icon and tooltip show a state. */
#pragma once

#include "model/level/editing-switches.h"

#include <gtk/gtk.h>

/* Does nothing if it has that tooltip already, since setting one is slow. */
void sc_icon_button_show(GtkWidget *button, const char *icon, const char *tooltip);
/* Why a node stays hidden or locked though its own switch is off; NULL if it does not. */
const char *sc_inherited_switch_text(const ScRecord *record, ScSwitch which);
/* An eye or a lock. An `inherited` switch is on only because that of a group or layer is. */
void sc_switch_button_show(GtkWidget *button, ScSwitch which, bool on, bool inherited);
