/* What Fit to Budget proposes. The viewport shows it until it is applied or discarded, or the level
 * changes. The workspace emits "console-changed" for it. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/budget/fit.h"

void sc_proposal_init(ScWorkspace *workspace);
/* Raises the Budget panel, and looks for one in a thread. */
void sc_proposal_start(ScWorkspace *workspace);
bool sc_proposal_is_sought(const ScWorkspace *workspace);

/* NULL if there is none. */
const ScBudgetFit *sc_proposal(const ScWorkspace *workspace);
/* Its budget from before or after, as chosen; NULL if there is none. */
const ScBudget *sc_proposal_shown(const ScWorkspace *workspace);
void sc_proposal_show_before(ScWorkspace *workspace, bool before);

void sc_proposal_apply(ScWorkspace *workspace);
void sc_proposal_discard(ScWorkspace *workspace);
