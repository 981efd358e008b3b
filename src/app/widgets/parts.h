/* Small widgets for what is built in code, and helpers for controls. All texts are plain, and
 * translated. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define SC_SPACING 6

GtkWidget *sc_row_new(void);
GtkWidget *sc_column_new(void);
/* Left-aligned, and cut short with an ellipsis. */
GtkWidget *sc_label_new(const char *text);
/* Dim, and wrapped. */
GtkWidget *sc_note_new(const char *text);
GtkWidget *sc_heading_new(const char *text);
/* Flat. The tooltip is also its accessible name. `action` may be NULL. */
GtkWidget *sc_icon_button_new(const char *icon, const char *tooltip, const char *action);
/* What an empty view says. */
GtkWidget *sc_empty_page_new(const char *icon, const char *title, const char *advice);

/* The accessible name and the tooltip. */
void sc_describe(GtkWidget *widget, const char *name, const char *tooltip);
/* Its label is cut short with an ellipsis, so that it does not widen a panel. */
void sc_button_let_shrink(GtkWidget *button);
void sc_set_css_class(GtkWidget *widget, const char *name, bool wanted);
void sc_box_clear(GtkBox *box);
/* So that scrolling through a panel does not change the values that pass under the pointer. */
void sc_ignore_wheel(GtkWidget *widget);
/* Gives a drop-down these texts, unless it has them already. */
void sc_drop_down_set_texts(GtkDropDown *drop_down, const char *const *texts);
/* The same from an array of strings, with one of them selected. */
void sc_drop_down_show(GtkDropDown *drop_down, GPtrArray *texts, guint selected);
/* Makes it take texts, with a button that can be narrower than the longest of them. */
void sc_drop_down_prepare(GtkDropDown *drop_down);
/* Shows the texts of a GtkStringList. */
GtkListItemFactory *sc_text_factory_new(void);
/* Appends an item whose label is plain text, with no mnemonic, and whose target is a text. */
void sc_menu_append_text(GMenu *menu, const char *label, const char *action, const char *target);
