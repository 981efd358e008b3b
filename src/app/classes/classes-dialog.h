/* Defines the profile's classes and their properties. Each change is an undo step of the level. */
#pragma once

#include "app/workspace/workspace.h"

/* It starts at the class of the selection. */
void sc_show_classes_dialog(ScWorkspace *workspace);
