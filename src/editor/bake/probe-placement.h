/* Where light probes go: over the floors that a walker can be on, and clear of walls. Each gets the
 * planes that keep its light on its own side of every wall, floor and ceiling within its reach. */
#pragma once

#include "editor/threads/progress.h"
#include "model/game/probes.h"

/* They have no cubes yet. `threads` is 0 for every core. */
ScProbes *sc_probes_place(const ScLevel *level, int threads, ScProgress *progress, GError **error);
