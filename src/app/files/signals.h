/* SIGTERM, SIGHUP and SIGINT end the editor only once unsaved work is in a draft. */
#pragma once

#include "app/workspace/workspace.h"

void sc_draft_on_signals(ScWorkspace *workspace);
