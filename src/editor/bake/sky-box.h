/* Finds a sky box: a cube or dome that lies far round all else, and touches nothing. */
#pragma once

#include "editor/bake/casters.h"

ScSkyBox sc_sky_box_find(const ScLevel *level);
