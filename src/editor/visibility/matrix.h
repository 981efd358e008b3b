/* Changes to the visibility matrix. They leave the rows of unused regions as they are. */
#pragma once

#include "editor/document/edit.h"
#include "model/game/culling.h"

/* Makes a camera in `from` draw `to` or not, and with `both_ways` the reverse too. Only the bit
 * changes: the first one set in an empty row hides all the rest. */
void sc_edit_set_visible(ScEdit *edit, int from, int to, bool visible, bool both_ways);

void sc_edit_all_visible(ScEdit *edit);
void sc_edit_self_only(ScEdit *edit);
/* Wherever one used region draws another, that one draws it too. Nothing becomes hidden. */
void sc_edit_make_symmetric(ScEdit *edit);

/* Puts `regions` in the place of the level's. */
void sc_edit_set_regions(ScEdit *edit, const ScRegions *regions);
