/* What lists call a record. */
#pragma once

#include "model/level/level.h"

/* The id that names are made from: for an instance, whose own is not saved, its original's. */
ScId sc_record_number(const ScRecord *record);
/* Its name, or else what it is (its mesh, shape or class) and its id. Translated. */
char *sc_record_title(const ScLevel *level, const ScRecord *record);
