/* Overrides: a record that stands for only those of its properties that it names. A field of type
 * SC_VALUE_RECORD holds them, and is NULL when they name nothing. */
#pragma once

#include "model/level/record.h"

/* `property` is a row of the table of their kind. False for NULL overrides. */
bool sc_record_overrides_name(const ScRecord *overrides, const ScProperty *property);
/* The bit of ScRecord.named that stands for a row of the table of `kind`. */
uint64_t sc_record_overrides_bit(ScKind kind, const ScProperty *property);

/* An unfinished copy of `base`, with the values that `overrides` (which may be NULL) name. */
ScRecord *sc_record_overrides_apply(const ScRecord *overrides, const ScRecord *base);

/* Makes the overrides in `field`, of an unfinished record, name a property with the value that it
 * has in `from`. */
void sc_record_overrides_set(ScRecord **field, const ScProperty *property, const ScRecord *from);
/* Makes them no longer name it. */
void sc_record_overrides_unset(ScRecord **field, const ScProperty *property);
