/* Shows progress on stderr until it is freed, if stderr is a terminal. */
#pragma once

#include "editor/threads/progress.h"

typedef struct ScProgressMeter ScProgressMeter;

ScProgressMeter *sc_progress_meter_new(const char *label);
ScProgress *sc_progress_meter_progress(const ScProgressMeter *meter);
void sc_progress_meter_free(ScProgressMeter *meter);
