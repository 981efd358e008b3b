/* Asks for the format and the options of an export. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/exchange/export.h"

typedef void (*ScExportChosenFunc)(ScWorkspace *workspace, const ScExporter *exporter,
                                   ScExportOptions options);

/* Starts from the level's last export. `chosen` is not called if the user cancels. */
void sc_ask_how_to_export(ScWorkspace *workspace, ScExportChosenFunc chosen);
