/* A check box for each of the profile's level flags, and a note on set bits that it lacks. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_flags_section_new(ScWorkspace *workspace);
