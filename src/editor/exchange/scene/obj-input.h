/* The signs that an OBJ file was cut off, which Assimp passes over. */
#pragma once

#include "editor/exchange/scene/notes.h"

/* `text` has no blank or indented lines, and an end to each. Takes an unfinished face off its end,
 * and notes that and the vertices that nothing uses. */
void sc_obj_input_check_end(GBytes **text, ScNotes *notes);
