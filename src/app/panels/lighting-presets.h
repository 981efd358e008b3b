/* The built-in presets, and those that the user has saved. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_presets_section_new(ScSubject *settings);
