/* The level's trail presets, and what each is bound to. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_trail_section_new(ScWorkspace *workspace);
