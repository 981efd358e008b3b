/* The search for what one camera region sees. */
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

/* What the searches of all regions share. */
typedef struct {
    const ScVisibilityQuery *query;
    int *face_regions;   /* the culling region of each triangle of the scene */
    int *column_regions; /* the region that each column of the floor grid is in */
    ScRegionSet *nearby; /* for each column, the regions with a thing close to it */
    GArray *region_samples[SC_REGION_COUNT]; /* uint32_t: the chosen ones in each region */
    GArray *triangles[SC_REGION_COUNT];      /* uint32_t: the drawn ones of each region */
} ScRegionIndex;

/* Appends an ScSighting for each target region that is seen from `region`, which has floor samples.
 * Stops early when cancelled. */
void sc_search_region(const ScRegionIndex *map, int region, ScProgress *progress,
                      GArray *sightings);
