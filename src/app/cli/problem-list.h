/* How commands show a list of problems (ScProblem). */
#pragma once

#include "model/file/json.h"

json_object *sc_problems_json(const GPtrArray *problems);
/* A line for each, to stdout. */
void sc_problems_print(const GPtrArray *problems);
