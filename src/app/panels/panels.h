/* The contents of the docked panels. */
#pragma once

#include "app/fields/subject.h"

GtkWidget *sc_lighting_panel_new(ScWorkspace *workspace);
