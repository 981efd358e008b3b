/* The drafts that a crash left behind. */
#pragma once

#include "app/workspace/workspace.h"

/* Asks of each whether to recover it. False when there are none. */
bool sc_offer_drafts(ScWorkspace *workspace);
