/* Finds out by rays which regions can be seen from which. */
#pragma once

#include "editor/visibility/floor-grid.h"

typedef struct {
    const ScLevel *level;
    const ScVisibilityScene *scene;
    const ScFloorGrid *floor_grid;
    const ScVisibilityOptions *options;
    /* Cameras go a little higher, see a little further and lean over their region's border, so that
     * what is only just hidden counts as seen. */
    bool conservative;
    ScRegionSet targets[SC_REGION_COUNT]; /* from each camera region */
    double progress_from, progress_to;
} ScVisibilityQuery;

/* An ScSighting for each target pair that is seen, in order of the camera's region. `floored` gets
 * the regions that have somewhere to stand. */
GArray *sc_find_sightings(const ScVisibilityQuery *query, ScRegionSet *floored,
                          ScProgress *progress, GError **error);
