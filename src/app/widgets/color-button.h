/* A swatch that opens a colour editor, and reports each colour while it is being picked.
 *
 * Signals:
 *   "began"
 *   "picked"          sc_color_button_color() is different
 *   "ended" (bool)    false if Escape or Ctrl+Z took the pick back */
#pragma once

#include "model/base/color.h"

#include <adwaita.h>

#define SC_TYPE_COLOR_BUTTON (sc_color_button_get_type())
G_DECLARE_FINAL_TYPE(ScColorButton, sc_color_button, SC, COLOR_BUTTON, AdwBin)

GtkWidget *sc_color_button_new(const char *name, const char *tooltip);
ScColor sc_color_button_color(const ScColorButton *button);
/* `mixed` shows that several records differ. */
void sc_color_button_show(ScColorButton *button, ScColor color, bool mixed);
