/* Parsing JSON as people write it, and writing JSON text piece by piece. */
#pragma once

#include "model/base/error.h"

#include <json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* A file's bytes without a byte-order mark, converted if the mark says UTF-16. */
GBytes *sc_bytes_as_utf8(GBytes *bytes, GError **error);
/* Refuses what a clone without Git LFS has in the place of a large file. */
bool sc_check_not_lfs_pointer(GBytes *bytes, GError **error);

/* Parses one JSON object. A byte-order mark, UTF-16, comments and trailing commas are accepted.
 * Messages name the line. */
json_object *sc_json_parse_object(GBytes *bytes, GError **error);

/* Compact text that `value` owns. */
const char *sc_json_text(json_object *value);

void sc_json_append_string(GString *out, const char *text);
/* The shortest decimal that reads back as the same float, in any locale. */
void sc_json_append_float(GString *out, float value);
/* A JSON number that prints as sc_json_append_float() writes it. */
json_object *sc_json_new_float(float value);
