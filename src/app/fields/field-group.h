/* A column of fields in a template. Its properties are "keys", separated by spaces, and "heading".
 */
#pragma once

#include "app/fields/subject.h"

#define SC_TYPE_FIELD_GROUP (sc_field_group_get_type())
G_DECLARE_FINAL_TYPE(ScFieldGroup, sc_field_group, SC, FIELD_GROUP, GtkBox)

/* Makes the fields of each group at or below `widget` that has none yet. */
void sc_field_groups_fill(GtkWidget *widget, ScSubject *subject);
