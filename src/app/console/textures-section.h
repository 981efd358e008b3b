/* The Console panel's fitted textures: their memory, and one of them before and after. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_console_textures_new(ScWorkspace *workspace);
