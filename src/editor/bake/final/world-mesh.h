/* Every triangle of a level in world space, with its material, for shading ray hits. */
#pragma once

#include "editor/spatial/ray-scene.h"
#include "model/records/material.h"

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

typedef struct {
    ScWorldFace *faces; /* those of the ray scene come first, in its order */
    size_t face_count;
    vec2s *uvs;
    uint8_t *alphas;
    GArray *materials;  /* ScBakeMaterial */
    GPtrArray *records; /* those of `materials`, which may outlast the level */
    float albedo;       /* of every face, in place of its colours, unless it is 0 */
    bool glows;         /* whether any face is emissive */
} ScWorldMesh;

void sc_world_mesh_free(ScWorldMesh *world);

const ScBakeMaterial *sc_world_mesh_material(const ScWorldMesh *world, const ScWorldFace *face);
/* The texture times the material's colour. */
vec3s sc_world_mesh_albedo(const ScWorldMesh *world, const ScRayHit *hit);
/* Whether the ray passes through a cut-out there. `data` is the world mesh. */
bool sc_world_mesh_is_hole(const ScRayHit *hit, gconstpointer data);
