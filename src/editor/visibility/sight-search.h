/* The search for what one camera region sees. */
#pragma once

#include "editor/visibility/sightings.h"

/* What the searches of all regions share. */
typedef struct {
    const ScSightQuest *quest;
    int *thing_regions;                 /* the culling region of each thing of the scene */
    int *column_regions;                /* the region that each column of the stands is in */
    ScRegionSet *nearby;                /* for each column, the regions with a thing close to it */
    GArray *stands[SC_REGION_COUNT];    /* uint32_t: the chosen ones in each region */
    GArray *triangles[SC_REGION_COUNT]; /* uint32_t: the drawn ones of each region */
} ScSightMap;

/* Appends an ScSighting for each sought region that is seen from `region`, which has stands. Stops
 * early when cancelled. */
void sc_search_region(const ScSightMap *map, int region, ScProgress *progress, GArray *sightings);
