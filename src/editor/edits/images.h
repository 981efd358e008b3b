/* Puts an image on brushes, objects and materials. */
#pragma once

#include "editor/document/edit.h"

/* Takes over the unfinished `texture`. Brushes get a material that shows it, objects take it as
 * their sprite, and materials as their texture. Nothing is added that none of them uses. */
void sc_edit_use_image(ScEdit *edit, ScTexture *texture, const ScKey *keys, guint count);
