/* The example level. */
#pragma once

#include "model/level.h"

/* Complete and baked, and the same every time. */
ScLevel *village_new(GError **error);
