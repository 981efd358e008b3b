/* The rules by which regions decide what the game draws. */
#pragma once

#include "model/level/level.h"

/* Off the grid: a camera there draws everything, and a thing there is always drawn. */
#define SC_NO_REGION (-1)

/* A set of regions. */
typedef uint32_t ScRegionSet;

#define SC_ALL_REGIONS UINT32_MAX

/* The empty set for SC_NO_REGION. */
static inline ScRegionSet sc_region_bit(int region)
{
    return region == SC_NO_REGION ? 0 : (ScRegionSet)1 << region;
}

static inline int sc_region_set_size(ScRegionSet set)
{
    int size = 0;
    for (; set != 0; set &= set - 1)
        size++;
    return size;
}

int sc_region_at(const ScLevel *level, vec3s point);
/* The region under the centre of the bounds of a tile, brush or object. */
int sc_region_of(const ScLevel *level, const ScRecord *record);
/* The same, but SC_NO_REGION for what no mask hides whole: always-drawn objects, other kinds, and
 * what is culled by triangle. */
int sc_culling_region_of(const ScLevel *level, const ScRecord *record);
/* Whether it is a large brush that others cut. It may hold many rooms, so each of its triangles is
 * in the region of its own anchor. */
bool sc_is_culled_by_triangle(const ScLevel *level, const ScRecord *record);
/* Just in front of the triangle's middle, so that a wall goes with the room that it faces. */
vec3s sc_triangle_anchor(const ScPlaced *placed, const ScMesh *mesh, guint triangle);

/* What a camera in `region` draws. Never empty: a mask of 0 gives SC_ALL_REGIONS. */
ScRegionSet sc_regions_drawn_from(const ScRegions *regions, int region);
ScRegionSet sc_regions_drawn_at(const ScLevel *level, vec3s camera);
/* Whether something with this culling region is drawn. */
bool sc_region_is_drawn(ScRegionSet drawn, int region);

/* What the game draws of a tile, brush or object: nothing of an invisible one. */
guint sc_drawn_triangles_of(const ScLevel *level, const ScRecord *record);
/* The box around all that the game can draw of it, a sprite turned any way too; maybe empty. */
ScBounds sc_drawn_bounds_of(const ScLevel *level, const ScRecord *record);

typedef struct {
    ScRegionSet used;                   /* those with a cell, where a camera can therefore be */
    ScRegionSet filled;                 /* those with something that a mask can hide */
    size_t inside[SC_REGION_COUNT];     /* triangles that belong to each region */
    size_t drawn_from[SC_REGION_COUNT]; /* triangles that a camera in each region draws */
    size_t total;                       /* triangles with no culling */
    size_t maximum, mean;               /* of `drawn_from`, over the used regions */
} ScRegionCosts;

ScRegionCosts sc_region_costs(const ScLevel *level);
