/* The parts of the Visibility panel, the region tool's swatches, and the generator's dialog. */
#pragma once

#include "app/regions/region-view.h"
#include "app/widgets/colors.h"
#include "editor/budget/in-view.h"

GtkWidget *sc_region_swatches_new(ScWorkspace *workspace);
GtkWidget *sc_matrix_new(ScWorkspace *workspace);
/* Where a cell's middle is in the matrix; column -1 is the row's label. */
vec2s sc_matrix_cell_middle(GtkWidget *matrix, int row, int column);
GtkWidget *sc_pop_in_section_new(ScWorkspace *workspace);
void sc_ask_to_generate_regions(ScWorkspace *workspace);
/* Runs sc_visibility_refresh() as a job, unless one is running. */
void sc_refresh_regions(ScWorkspace *workspace);

/* A bar for each camera region against the budget, with the maximum and the mean under them. */
GtkWidget *sc_cost_chart_new(void);
void sc_cost_chart_show(GtkWidget *chart, const ScRegionCosts *costs, size_t budget);
/* NULL while it is being counted. */
void sc_cost_chart_show_in_view(GtkWidget *chart, const ScInView *triangles);

/* For what these draw themselves. */
void sc_snapshot_box(GtkSnapshot *snapshot, GdkRGBA color, graphene_rect_t box);
/* Small, and in the middle of `box`. */
void sc_snapshot_text(GtkSnapshot *snapshot, GtkWidget *widget, const char *text, GdkRGBA color,
                      graphene_rect_t box);
