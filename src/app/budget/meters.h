/* A bar for each of a budget's figures, against its limit. */
#pragma once

#include "editor/budget/budget.h"

#include <gtk/gtk.h>

#define SC_TYPE_BUDGET_METERS (sc_budget_meters_get_type())
G_DECLARE_FINAL_TYPE(ScBudgetMeters, sc_budget_meters, SC, BUDGET_METERS, GtkGrid)

/* Without a budget the bars are empty. */
void sc_budget_meters_show(ScBudgetMeters *meters, const ScBudget *budget);

/* "Fits the PlayStation", translated. Gives the label its colour too. */
void sc_label_show_verdict(GtkLabel *label, const ScBudget *budget);
/* Any other text in such a label. */
void sc_label_show_status(GtkLabel *label, const char *text);
