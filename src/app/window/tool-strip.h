/* A button for each tool, in a column. */
#pragma once

#include <gtk/gtk.h>

/* The strip with `content` to its right. */
GtkWidget *sc_tool_strip_beside(GtkWidget *content);
