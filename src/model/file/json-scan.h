/* What json-c does not check, found by a pass over the text. */
#pragma once

#include "model/error.h"

/* Whether parsing the UTF-8 text would stay within the limits. It need not be valid JSON. */
bool sc_json_check_size(const char *text, size_t size, GError **error);

/* Whether no object has a key twice: json-c keeps only the last, so saving would lose the first
 * without a word. `json` must have been parsed without error. Messages name the line. */
bool sc_json_check_unique_keys(GBytes *json, GError **error);
