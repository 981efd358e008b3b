/* A box in which other bake settings hold. */
#pragma once

#include "model/records/placed.h"

typedef struct {
    ScPlaced placed; /* its scale is the box's size, and its position the middle of the base */
    float blend;
    ScRecord *bake; /* overrides of the bake settings; may be NULL */
    mat4s to_box;   /* derived: from the level to the box's axes, in cells from its position */
} ScLightArea;

SC_DECLARE_RECORD(ScLightArea, sc_light_area, SC_KIND_LIGHT_AREA)

/* The box that `placed.matrix` carries into the level. */
#define SC_LIGHT_AREA_BOX ((ScBounds){{{-0.5F, 0, -0.5F}}, {{0.5F, 1, 0.5F}}})

/* 1 in the box, falling linearly to 0 at `blend` cells from it. */
float sc_light_area_weight(const ScLightArea *area, vec3s point);
/* The bounds beyond which its weight is 0. */
ScBounds sc_light_area_reach(const ScLightArea *area);
/* Orders two pointers to ScLightArea, for g_ptr_array_sort(): where they overlap, the later wins.
 */
int sc_light_area_compare(const void *a, const void *b);
