/* A map's doors, buttons, lifts and other solid brush entities during a walk. */
#pragma once

#include "editor/play/body.h"

typedef struct ScMovers ScMovers;

/* Adds them to `world`, and from then on moves them there and in `level`, the walk's own copy.
 * Both must outlive it. */
ScMovers *sc_movers_new(ScLevel *level, ScCollisionWorld *world);
void sc_movers_free(ScMovers *movers);

/* The nearest door or button within `reach` of the body, or NULL. A shut one comes before an open
 * one. */
const ScObject *sc_movers_usable(const ScMovers *movers, const ScBody *body, float reach);
/* Whether it is a door that is open or opening. */
bool sc_movers_is_open(const ScMovers *movers, const ScObject *object);
/* Opens or shuts it, and what is linked to it. Does nothing to other objects. */
void sc_movers_use(ScMovers *movers, const ScObject *object);
/* What the body stands on carries it along. */
void sc_movers_advance(ScMovers *movers, ScBody *body, float seconds);
