/* Files that are dragged in from another program. */
#pragma once

#include "app/files/chooser.h"

void sc_accept_dropped_files(GtkWidget *widget, ScWorkspace *workspace, ScChosenFunc dropped);
/* Those of a dropped GdkFileList. NULL, with a notice, if none is on this computer. */
GStrv sc_dropped_paths(ScWorkspace *workspace, const GValue *value);
