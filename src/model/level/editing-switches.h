/* Hiding and locking, which only the editor heeds. */
#pragma once

#include "model/level/record.h"

/* The kinds that have both switches. */
#define SC_SWITCHED_KINDS SC_NODE_KINDS

typedef enum {
    SC_SWITCH_HIDDEN,
    SC_SWITCH_LOCKED,
} ScSwitch;

/* False for a kind that has none. */
bool sc_switch_is_on(const ScRecord *record, ScSwitch which);
/* On an unfinished record of a kind that has them. */
void sc_switch_set(ScRecord *record, ScSwitch which, bool on);
/* Whether it is hidden or locked, and so cannot be picked. */
bool sc_is_hidden_or_locked(const ScRecord *record);
