/* The example level. */
#pragma once

#include "model/level/level.h"

/* Baked, and the same every time. */
ScLevel *village_new(GError **error);
/* The last step, with connected areas and traced masks. */
bool village_add_regions(ScLevel *level, GError **error);
