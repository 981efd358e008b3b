/* From a level file of an earlier format version to the present one. */
#pragma once

#include "model/file/json.h"

#define SC_FORMAT_VERSION 2

/* Changes `root`, which is of `version`, in place. What is damaged is left to the reader. */
void sc_migrate(json_object *root, int version);
