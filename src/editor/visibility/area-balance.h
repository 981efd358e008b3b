/* Cuts and joins areas into a few hundred, with like numbers of triangles. */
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

/* The column whose area the cell under `point` takes. */
static inline uint32_t sc_column_of_cell(const ScFloorGrid *floor_grid, vec3s point)
{
    return sc_column_near(floor_grid, sc_vec3(floorf(point.x) + 0.5F, 0, floorf(point.z) + 0.5F));
}

/* Joins the areas that have next to no floor to their neighbours. */
void sc_join_scraps(ScFloorPlan *plan);
void sc_balance_areas(ScFloorPlan *plan);
