/* Export as a job of the window. */
#pragma once

#include "app/workspace/workspace.h"

/* A copy of the open level, whose light may still have to catch up with the last edits. */
typedef struct {
    ScLevel *level;
    ScLightBaseline *unsettled; /* NULL unless its light is still being worked out */
    bool scenarios_unsettled;
} ScLevelToExport;

ScLevelToExport sc_level_to_export(ScWorkspace *workspace);
/* In a job's thread: finishes the light. */
bool sc_level_to_export_settle(const ScLevelToExport *source, ScProgress *progress, GError **error);
void sc_level_to_export_clear(ScLevelToExport *source);

/* Warns if the level has errors, asks how and where, and writes in the background. */
void sc_export_with_chooser(ScWorkspace *workspace);
/* Repeats the open level's last export with no question; without one, does the above. */
void sc_export_again(ScWorkspace *workspace);
