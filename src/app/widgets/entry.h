/* An entry that hands over what was typed on Enter or on losing the focus. Escape takes it back.
 *
 * Signals:
 *   "committed" (const char *)  the user changed the text
 *   "number" (double)           the user typed a number, or stepped it with the arrow keys */
#pragma once

#include <gtk/gtk.h>

#define SC_TYPE_ENTRY (sc_entry_get_type())
G_DECLARE_FINAL_TYPE(ScEntry, sc_entry, SC, ENTRY, GtkEntry)

GtkWidget *sc_entry_new(void);
/* Numbers are held to the limits. Up and Down change them by `step`. */
void sc_entry_take_numbers(ScEntry *entry, double min, double max, double step);
GtkWidget *sc_number_entry_new(double min, double max, double step);

/* What it shows while nothing is being typed. NULL, or NAN, stands for values that differ. */
void sc_entry_show(ScEntry *entry, const char *text);
void sc_entry_show_number(ScEntry *entry, double number);

/* So that what is being typed takes part in a save or another command. */
void sc_entry_commit_focused(GtkWindow *window);
