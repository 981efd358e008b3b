/* Keeps the workspace's list of problems current. An edit only restarts a timer: once edits pause,
 * a copy of the level is checked in a thread, and the workspace emits "problems-changed". */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/problems/problems.h"

ScChecker *sc_checker_new(ScWorkspace *workspace);
void sc_checker_free(ScChecker *checker);

/* ScProblem, as last found; valid until "problems-changed". NULL until a level's first check. */
const GPtrArray *sc_checker_problems(const ScChecker *checker);
/* Whether they were found in the level as it is now. */
bool sc_checker_is_current(const ScChecker *checker);
