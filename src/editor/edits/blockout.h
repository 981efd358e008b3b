/* The material of brushes for which the user has chosen none. */
#pragma once

#include "editor/document/edit.h"

/* Finds it in the level by its name, or adds it: a grey chequerboard with a square to each cell. */
bool sc_edit_blockout_material(ScEdit *edit, ScId *material, GError **error);
