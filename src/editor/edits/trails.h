/* Changes to the level's list of trail presets. */
#pragma once

#include "editor/document/edit.h"

/* A copy to change, which the edit owns. */
ScTrail *sc_edit_change_trail(ScEdit *edit, guint index);
/* Appends one with every default and a name of its own. */
void sc_edit_add_trail(ScEdit *edit);
void sc_edit_remove_trail(ScEdit *edit, guint index);
/* A pose or a clip fires one preset, so binding it to one takes it from the others. */
void sc_edit_bind_trail(ScEdit *edit, guint index, const char *name, bool bound);
