/* For the Export dialog: a level's budget on any console, worked out in a thread. */
#pragma once

#include "app/workspace/workspace.h"

#define SC_TYPE_EXPORT_COSTS (sc_export_costs_get_type())
G_DECLARE_FINAL_TYPE(ScExportCosts, sc_export_costs, SC, EXPORT_COSTS, GtkBox)

/* It is hidden for SC_PLATFORM_NONE. */
void sc_export_costs_show(ScExportCosts *costs, ScWorkspace *workspace, ScPlatform platform,
                          ScId scenario);
