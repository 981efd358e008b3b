/* Shows progress on stderr until it is freed, if stderr is a terminal. */
#pragma once

#include "editor/progress.h"

typedef struct ScMeter ScMeter;

ScMeter *sc_meter_new(const char *label);
ScProgress *sc_meter_progress(const ScMeter *meter);
void sc_meter_free(ScMeter *meter);
