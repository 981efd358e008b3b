/* Save and Save As, in the background, with the questions that they may raise. */
#pragma once

#include "app/workspace/workspace.h"

/* Asks for a name if the level has none. */
void sc_save(ScWorkspace *workspace);
void sc_save_as(ScWorkspace *workspace);
bool sc_is_saving(const ScWorkspace *workspace);
