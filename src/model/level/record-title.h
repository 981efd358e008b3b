/* What lists call a record. */
#pragma once

#include "model/level/level.h"

/* Its name, or else what it is (its mesh, shape or class) and its id. Translated. */
char *sc_record_title(const ScLevel *level, const ScRecord *record);
