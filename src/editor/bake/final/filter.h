/* Filters light between neighbouring patches, to reduce noise and to light vertices that are buried
 * in other geometry. */
#pragma once

#include "editor/bake/final/patches.h"
#include "editor/bake/final/paths.h"

typedef enum {
    SC_PATCH_SKIPPED, /* no patch starts at this vertex, or it is far from all that is wanted */
    SC_PATCH_WANTED,
    SC_PATCH_BURIED, /* with all of its faces, so it has no light of its own */
    SC_PATCH_LIT,
} ScPatchState;

/* Each array has an entry for each vertex, of which those that start a patch are used. */
typedef struct {
    ScLighting *lighting;
    const ScPatches *patches;
    uint8_t *states; /* ScPatchState */
    float *variances;
    vec3s *anchors;       /* a point in the open near the patch */
    ScIndirect *indirect; /* NULL without bounces */
} ScPatchFilter;

/* Marks the patches to light: those of the receivers being baked, and enough neighbours for the
 * filters to give the same result as in a whole bake. */
void sc_patch_filter_choose(const ScPatchFilter *filter);
/* Shares the light of later bounces between neighbours, and then averages all that each has
 * gathered with that of those which differ only by noise. */
void sc_patch_filter_smooth(const ScPatchFilter *filter);
/* Removes dark streaks at the bases of walls. A vertex there may have been sampled only in a crack
 * or inside overlapping solids; if it is far darker than the rest of the wall, it takes half its
 * light from there. */
void sc_patch_filter_brighten_wall_bases(const ScPatchFilter *filter);
/* Lights buried patches from lit ones on the same surface, if there are any. */
void sc_patch_filter_fill(const ScPatchFilter *filter);
