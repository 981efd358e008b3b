/* Which model the actor is: its file, its blades, its parts and its bone map. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_model_section_new(ScWorkspace *workspace);
