/* A label in the panels' first column, beside the children. Its one property is "label". */
#pragma once

#include <gtk/gtk.h>

#define SC_TYPE_FORM_ROW (sc_form_row_get_type())
G_DECLARE_FINAL_TYPE(ScFormRow, sc_form_row, SC, FORM_ROW, GtkBox)

/* `content` takes the rest of the width. */
GtkWidget *sc_form_row_new(const char *label, GtkWidget *content);
