/* Save and Save As, in the background, with the questions that they may raise. The workspace emits
 * "save-ended" after each. */
#pragma once

#include "app/workspace/workspace.h"

/* Asks for a name if the level has none. */
void sc_save(ScWorkspace *workspace);
void sc_save_as(ScWorkspace *workspace);
bool sc_is_saving(const ScWorkspace *workspace);

/* The stamp of the level's file as it was opened or last saved; may be NULL. */
const char *sc_saved_stamp(const ScWorkspace *workspace);
void sc_set_saved_stamp(ScWorkspace *workspace, const char *stamp);
