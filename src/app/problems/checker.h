/* Keeps the workspace's list of problems current. An edit only restarts a timer: once edits pause,
 * a copy of the level is checked in a thread, and the workspace emits "problems-changed". */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/problems/problems.h"

void sc_checker_init(ScWorkspace *workspace);
/* The problems of the latest budget, which it lists with its own. May be NULL. */
void sc_checker_take_excesses(ScWorkspace *workspace, GPtrArray *problems);

/* ScProblem, as last found; valid until "problems-changed". NULL until a level's first check. */
const GPtrArray *sc_checker_problems(const ScWorkspace *workspace);
/* Whether they were found in the level as it is now. */
bool sc_checker_is_current(const ScWorkspace *workspace);
