/* Names for copies. */
#pragma once

#include "editor/document/edit.h"

/* Of the records that the edit adds under `keys`, one whose name the level has already gets the
 * first free number: "Door (2)" for a copy of "Door", and "Door (3)" for a copy of that. */
void sc_edit_make_names_unique(ScEdit *edit, const ScKey *keys, guint count);
