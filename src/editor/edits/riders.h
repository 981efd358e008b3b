/* What stands on a terrain rides up and down with it. */
#pragma once

#include "editor/document/edit.h"

typedef struct ScRiders ScRiders;

/* Notes what stands on a finished terrain now: tiles, objects, brushes that touch no other, and
 * groups. A group of things that each stand there, such as a wood, rides thing by thing. */
ScRiders *sc_riders_find(const ScLevel *level, const ScTerrain *terrain);
void sc_riders_free(ScRiders *riders);
/* Puts each as far over the terrain that the edit leaves as it was then. Call it for each edit
 * that changes the heights from then on. */
void sc_edit_carry_riders(ScEdit *edit, const ScRiders *riders);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRiders, sc_riders_free)
