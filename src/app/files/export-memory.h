/* Where and how each level was last exported. That lasts from one run to the next, unless the level
 * had no file at the time. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/exchange/export.h"

void sc_export_remember(ScWorkspace *workspace, const char *path, ScExportOptions options);
/* The path, or NULL if the open level was never exported. */
char *sc_export_recall(const ScWorkspace *workspace, ScExportOptions *options);
