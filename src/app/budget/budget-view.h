/* A window's budget on the profile's platform, which is worked out in a thread when edits pause.
 * The workspace emits "console-changed" for it. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/budget/budget.h"

typedef enum {
    SC_BUDGET_CURRENT,
    SC_BUDGET_PENDING,
    SC_BUDGET_STOPPED, /* cancelled or failed; it waits for an edit, or for sc_budget_view_update()
                        */
} ScBudgetState;

void sc_budget_view_init(ScWorkspace *workspace);

/* The latest, until the main loop runs again. NULL if there is none yet. */
const ScBudget *sc_budget_view_latest(const ScWorkspace *workspace);
/* The triangles that the console gets, in the regions that are `drawn`, for the frame that is about
 * to be drawn. NULL while they are out of date, and for `editing` while things are hidden. */
const ScLevel *sc_budget_view_level(const ScWorkspace *workspace, ScRegionSet drawn, bool editing);
ScBudgetState sc_budget_view_state(const ScWorkspace *workspace);
/* Why it failed, or NULL. */
const char *sc_budget_view_failure(const ScWorkspace *workspace);
void sc_budget_view_update(ScWorkspace *workspace);
/* While the user looks at it, it follows edits sooner, and shows in the status line. */
void sc_budget_view_set_watched(ScWorkspace *workspace, bool watched);
