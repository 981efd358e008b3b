/* The materials, pieces and prefabs that come with Sconce. */
#pragma once

#include "model/level/level.h"

ScLevel *starter_set_new(GError **error);
