/* Shows where light probes are, and their light. */
#pragma once

#include "model/display/overlay.h"
#include "model/display/view.h"
#include "model/game/probes.h"

/* A small cube for each of the probes around the view's pivot. */
void sc_mark_probes(ScOverlay *overlay, const ScProbes *probes, ScScenarioBlend blend,
                    const ScView *view);
