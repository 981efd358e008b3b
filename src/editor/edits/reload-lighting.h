/* A map's bake settings during a reload.
 *
 * An import without a base for them is from version 1, which made other lights of the same keys,
 * and added ambient light. Such a level keeps its look as far as it can. */
#pragma once

#include "editor/document/edit.h"

/* Whether the import's lights must be left as they are. */
bool sc_reload_keeps_lights(const ScImportRecord *import, const ScLevel *fresh);
/* Comes after the parts have been updated, and the import's record has taken the fresh ones. */
void sc_reload_lighting(ScEdit *edit, const ScImportRecord *import, const ScLevel *fresh);
