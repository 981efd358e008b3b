/* Solo: the viewport shows the level by the selected lights alone. The level is not changed. */
#pragma once

#include "app/workspace/workspace.h"

/* The stateful action "solo-light". */
GAction *sc_solo_action_new(ScWorkspace *workspace);
/* What the viewport shows in place of the level; NULL unless lights are solo. */
const ScLevel *sc_solo_level(const ScWorkspace *workspace);
