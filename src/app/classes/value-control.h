/* The control for the values of one class property. A link is plain text here. Emits "edited" (no
 * arguments) when the user has changed it. */
#pragma once

#include "app/fields/subject.h"

#define SC_TYPE_VALUE_CONTROL (sc_value_control_get_type())
G_DECLARE_FINAL_TYPE(ScValueControl, sc_value_control, SC, VALUE_CONTROL, GtkBox)

/* What the subject is set to during a colour pick is one undo step. */
GtkWidget *sc_value_control_new(ScSubject *subject, const ScClassProperty *property);
/* The texts of one or more records. */
void sc_value_control_show(ScValueControl *control, const GPtrArray *texts);
/* For handlers of "edited": what becomes of a record's text. Only flags depend on it. */
char *sc_value_control_result(const ScValueControl *control, const char *old);
