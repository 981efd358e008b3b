/* For the benchmarks that make their own levels. */
#pragma once

#include "model/level/level.h"

/* Takes over a record, which must be valid, and stores it. */
static inline ScId put(ScLevel *level, ScRecord *record)
{
    g_autoptr(ScRecord) owned = record;
    g_autoptr(GError) error = NULL;
    sc_level_put(level, owned, &error);
    g_assert_no_error(error);
    return owned->id;
}
