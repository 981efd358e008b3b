/* Every triangle of a level in world space, with its material, for shading ray hits. */
#pragma once

#include "editor/bake/lighting.h"

/* A material, ready for use on each hit. */
typedef struct {
    const ScMaterial *material;
    const ScTexture *texture; /* may be NULL */
    vec3s color, glow;
} ScBakeMaterial;

typedef struct {
    uint32_t corners[3]; /* vertices of the lighting, anticlockwise even on a mirrored tile */
    uint32_t shading;
    vec3s normal; /* zero for a triangle without area */
} ScWorldFace;

struct ScWorldMesh {
    ScWorldFace *faces; /* those of the ray scene come first, in its order */
    size_t face_count;
    vec2s *uvs;
    uint8_t *alphas;
    GArray *materials; /* ScBakeMaterial */
    bool glows;        /* whether any face of the ray scene is emissive */
};

/* Sets the lighting's world mesh, and its scene, which lets rays through the holes of cut-outs. */
bool sc_world_mesh_build(ScLighting *lighting, GError **error);
void sc_world_mesh_free(ScWorldMesh *world);

const ScBakeMaterial *sc_world_mesh_material(const ScWorldMesh *world, const ScWorldFace *face);
/* The texture times the material's colour. */
vec3s sc_world_mesh_albedo(const ScWorldMesh *world, const ScRayHit *hit);
