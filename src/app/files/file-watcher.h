/* Notices when another program changes or removes the open level's file. */
#pragma once

#include "app/workspace/workspace.h"

ScFileWatcher *sc_file_watcher_new(ScWorkspace *workspace);
void sc_file_watcher_free(ScFileWatcher *watcher);
