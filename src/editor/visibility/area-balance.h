/* Cuts and joins areas until there are few enough, with like numbers of triangles. */
#pragma once

#include "editor/visibility/floor-grid.h"

/* The level from above. Each array has an entry for each column of the floor grid. */
typedef struct {
    const ScFloorGrid *floor_grid;
    uint8_t *openings; /* a bit for each side to which the lowest floor runs on */
    float *weights;    /* triangles */
    uint32_t *areas;   /* below `area_count` */
    uint32_t area_count;
} ScFloorPlan;

/* Leaves SC_REGION_COUNT areas at most, numbered from the north-west. */
void sc_balance_areas(ScFloorPlan *plan);
