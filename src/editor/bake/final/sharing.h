/* How patches pass light to those next to them: to smooth out noise, and to fill what is buried. */
#pragma once

#include "editor/bake/final/patches.h"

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
    vec3s *anchors; /* a point in the open near the patch */
} ScSharing;

/* Wants the patches of wanted receivers, and enough around them to make those come out as they
 * do in a whole bake. */
void sc_sharing_choose(const ScSharing *sharing);
/* Blends what each lit patch has gathered with that of neighbours that differ only by noise. */
void sc_sharing_smooth(const ScSharing *sharing);
/* Where the little that a buried wall vertex found of its surface lies in a crack or a pocket, and
 * is far darker than the rest of the wall, it takes half its light from there. */
void sc_sharing_lift_wall_feet(const ScSharing *sharing);
/* Lights buried patches from lit ones on the same surface, if there are any. */
void sc_sharing_fill(const ScSharing *sharing);
