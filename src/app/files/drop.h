/* Files that are dragged in from another program. */
#pragma once

#include "app/files/chooser.h"

void sc_accept_dropped_files(GtkWidget *widget, ScWorkspace *workspace, ScChosenFunc dropped);
