/* Lights a level's probes. They follow from the level alone, so they are never saved. */
#pragma once

#include "editor/threads/progress.h"
#include "model/game/probes.h"

/* False if two versions of a level are sure to have the same probes. */
bool sc_probes_may_differ(const ScLevel *before, const ScLevel *now);

/* Places the probes, and lights them in each of the `scenarios` (ScId). Only reads `level`. */
ScProbes *sc_bake_probes(const ScLevel *level, const GArray *scenarios, ScProgress *progress,
                         GError **error);
