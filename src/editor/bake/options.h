/* What a bake is asked to do. */
#pragma once

#include "model/level/kind.h"

#include <glib.h>

typedef struct {
    int threads;       /* 0 for every core; the result is the same for any number */
    const ScKey *keys; /* the tiles and brushes to light; NULL for all. Other kinds are skipped. */
    guint key_count;
} ScBakeOptions;
