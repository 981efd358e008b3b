/* Brings up every panel and every tool's options in turn, for tests of the whole interface. */
#pragma once

#include "app/window/driver.h"

/* Has one record of each kind, and some problems. */
ScLevel *level_with_everything(void);
/* Calls `look` in each state of the open window, with a description of that state. */
void tour_window(void (*look)(const char *state));
