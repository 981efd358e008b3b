/* Covers a room with floor pieces that face down. */
#pragma once

#include "editor/tools/layout.h"

/* At the top of the walls, over all that can be reached from the floor piece at `start` without
 * passing one. An open room ends with its floor. It has no transforms if there is no room. */
ScArrangement sc_lay_ceiling(const ScLevel *level, const ScPlacement *start);
