/* Asks for the budget and the scope, and starts subdividing. */
#pragma once

#include "app/workspace/workspace.h"

void sc_ask_to_subdivide(ScWorkspace *workspace);
