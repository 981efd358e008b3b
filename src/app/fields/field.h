/* The controls for one property of a subject, chosen by the property's type. */
#pragma once

#include "app/fields/subject.h"

/* A labelled row, or NULL unless every kind of the subject has the key. */
GtkWidget *sc_field_new(ScSubject *subject, const char *key);
/* The same as the file has it: labelled with the key, and without sliders or lists of names. */
GtkWidget *sc_raw_field_new(ScSubject *subject, const char *key);

/* Appends the fields that exist of `keys`, which ends with NULL, under a heading unless that is
 * NULL. */
void sc_fields_append(GtkBox *box, ScSubject *subject, const char *heading,
                      const char *const *keys);

/* A slider with this many decimals. What the subject is set to during a drag is one undo step. */
GtkWidget *sc_slider_new(ScSubject *subject, const char *name, double start, double end,
                         int digits);
/* An ScColorButton. What the subject is set to during a pick is one undo step. */
GtkWidget *sc_color_picker_new(ScSubject *subject, const char *name, const char *tooltip);
