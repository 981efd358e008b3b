/* What reading a file left out or changed. */
#pragma once

#include "app/workspace.h"

/* The first few of `count` warnings, in a message that stays until it is dismissed. */
void sc_show_warnings(ScWorkspace *workspace, const char *heading, char *const *warnings,
                      guint count);
