/* The inspector's fields for zones. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_zone_section_new(ScSubject *subject);
