/* Every triangle of a level in level space, with what it looks like. */
#pragma once

#include "editor/bake/lighting.h"

/* A material, ready for use on each hit. */
typedef struct {
    const ScMaterial *material;
    const ScTexture *texture; /* may be NULL */
    vec3s color, glow;
} ScFinish;

typedef struct {
    uint32_t corners[3]; /* vertices of the lighting, anticlockwise even on a mirrored tile */
    uint32_t finish;
    vec3s normal; /* zero for a triangle without area */
} ScFace;

struct ScScenery {
    ScFace *faces; /* those of the ray scene come first, in its order */
    size_t face_count;
    vec2s *uvs;
    uint8_t *alphas;
    GArray *finishes; /* ScFinish */
    bool glows;       /* whether a face of the ray scene does */
};

/* Sets the lighting's scenery, and its scene, which lets rays through the holes of cut-outs. */
bool sc_scenery_build(ScLighting *lighting, GError **error);
void sc_scenery_free(ScScenery *scenery);

const ScFinish *sc_scenery_finish(const ScScenery *scenery, const ScFace *face);
/* The texture times the material's colour. */
vec3s sc_scenery_albedo(const ScScenery *scenery, const ScRayHit *hit);
