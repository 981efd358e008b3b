/* Notices when another program changes or removes the open level's file. */
#pragma once

#include "app/workspace/workspace.h"

void sc_file_watcher_init(ScWorkspace *workspace);
