/* The controls for one property of a subject, chosen by the property's type. */
#pragma once

#include "app/fields/subject.h"

/* A labelled row, or NULL unless every kind of the subject has the key. */
GtkWidget *sc_field_new(ScSubject *subject, const char *key);
/* The same as the file has it: labelled with the key, and without sliders or lists of names. */
GtkWidget *sc_raw_field_new(ScSubject *subject, const char *key);

#define SC_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Appends the fields that exist of `keys`, which ends with NULL, under a heading unless that is
 * NULL. Returns how many those were. */
int sc_fields_append(GtkBox *box, ScSubject *subject, const char *heading, const char *const *keys);
