/* The bake settings that a light area or a scenario overrides: a field for each, and a check box
 * that says whether it does. The others show the level's values. */
#pragma once

#include "app/fields/subject.h"

/* For the overrides that the records of `owners` have under `key`. */
GtkWidget *sc_overrides_form_new(ScSubject *owners, const char *key);
