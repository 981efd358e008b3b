/* Gives a level the pieces, prefabs and materials of the set that comes with Sconce. */
#pragma once

#include "editor/document/edit.h"

/* `set` is a level that holds only those. What the level has already is not added again, nor a
 * prefab whose name it has. */
void sc_edit_add_starter_set(ScEdit *edit, const ScLevel *set);
