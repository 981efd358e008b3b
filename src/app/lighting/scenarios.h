/* Which scenarios a window shows, and keeping their light up to date while Live is on. Those that
 * are shown are relit live, and the others are baked one by one when edits pause. A change of
 * either is told by the workspace's "baking-changed". */
#pragma once

#include "app/workspace/workspace.h"

void sc_scenarios_init(ScWorkspace *workspace);
void sc_scenarios_set_live(ScWorkspace *workspace, bool live);

ScScenarioBlend sc_scenarios_shown(const ScWorkspace *workspace);
void sc_scenarios_show(ScWorkspace *workspace, ScScenarioBlend blend);
/* As sc_live_set_views(), for those that are shown. */
void sc_scenarios_set_views(ScWorkspace *workspace, const ScFrustum *views, guint count);

/* Whether one is being baked or relit now. */
bool sc_scenarios_are_busy(const ScWorkspace *workspace);
/* Whether any has yet to catch up with an edit. Whoever writes out a copy of the level then bakes
 * the stale ones first. */
bool sc_scenarios_are_unsettled(const ScWorkspace *workspace);
