/* From a record to one line of JSON, by its property table. */
#pragma once

#include "model/level/record.h"

typedef enum {
    SC_LAYOUT_ONE_LINE,
    SC_LAYOUT_TEXT_A_LINE, /* each entry of a list of texts on a line of its own */
} ScLayout;

void sc_record_write(const ScRecord *record, ScLayout layout, GString *out);
/* The JSON of one property's value. */
void sc_property_write(const ScProperty *property, const ScRecord *record, GString *out);
