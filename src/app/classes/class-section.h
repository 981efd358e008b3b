/* The class of the selected objects and triggers, and a control for each of its properties. */
#pragma once

#include "app/fields/subject.h"

/* It hides itself while the subject has anything else. */
GtkWidget *sc_class_section_new(ScSubject *subject);
