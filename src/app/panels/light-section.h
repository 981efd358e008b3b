/* The inspector's fields for lights. The file has one colour, which shows here as a hue and an
 * intensity. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_light_section_new(ScSubject *subject);
