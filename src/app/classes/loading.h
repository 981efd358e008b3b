/* Adds the classes of an FGD file to the open level. */
#pragma once

#include "app/workspace/workspace.h"

void sc_load_classes(ScWorkspace *workspace, const char *const *paths);
void sc_load_classes_with_chooser(ScWorkspace *workspace);
