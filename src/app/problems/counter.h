/* The status line's count of errors and warnings, and how severities look. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/problems/problems.h"

/* A button that raises the Problems panel. */
GtkWidget *sc_problem_counter_new(ScWorkspace *workspace);

/* In the severity's colour. */
GtkWidget *sc_severity_icon_new(ScSeverity severity);
