/* The grid's size and the death plane's height, each of which changes more than one field. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_extent_section_new(ScWorkspace *workspace);
