/* The inspector's fields for groups that are paths. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_path_section_new(ScSubject *subject);
