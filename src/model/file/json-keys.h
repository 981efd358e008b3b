/* json-c keeps only the last of two equal keys, so saving would lose the first without a word. */
#pragma once

#include "model/error.h"

/* Whether no object has a key twice. `json` must have been parsed without error. Messages name the
 * line. */
bool sc_json_check_unique_keys(GBytes *json, GError **error);
