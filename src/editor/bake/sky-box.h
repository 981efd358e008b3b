/* Finds a sky box: a cube or dome that lies far round all else, and touches nothing. */
#pragma once

#include "editor/bake/shells.h"
#include "model/level/level.h"

/* A shadow-casting triangle is sky if its corners lie outside `contents`. */
typedef struct {
    bool found;
    ScBounds contents;
} ScSkyBox;

ScSkyBox sc_sky_box_find(const ScLevel *level);

static inline bool sc_sky_box_has(const ScSkyBox *sky, vec3s corner)
{
    return sky->found && !sc_box_holds(sky->contents, corner);
}
