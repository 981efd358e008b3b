/* Overlays that show how an actor's trail and cloak are made. */
#pragma once

#include "model/display/overlay.h"
#include "model/effects/actor.h"

/* The blades' markers, and the samples of live trails. */
void sc_mark_trails(ScOverlay *overlay, const ScActor *actor);
/* The pins, and the links from green at rest to red at 10 % of stretch. */
void sc_mark_cloth(ScOverlay *overlay, const ScActor *actor);
