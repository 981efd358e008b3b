/* From JSON to a record, by its property table. */
#pragma once

#include "model/file/json.h"
#include "model/level/record.h"

/* An unfinished record. Messages continue a JSON path: they start with ".key" or ": ". */
ScRecord *sc_record_read(ScKind kind, json_object *object, GError **error);

/* Sets one property from text such as `0.5`, `#ff9040`, `classic` or `1,2,3`, or from JSON.
 * Messages start with the key. */
bool sc_record_set_from_text(ScRecord *record, const char *key, const char *text, GError **error);
