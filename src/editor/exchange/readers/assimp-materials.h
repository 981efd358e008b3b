/* The materials of FBX and DAE files. */
#pragma once

#include "editor/exchange/scene/primitive.h"

#include <assimp/scene.h>

typedef struct {
    ScSource *source;
    const struct aiScene *scene;
    bool is_fbx, from_blender;
    GHashTable *images; /* an embedded aiTexture to its GBytes */
} ScAssimpScene;

ScSourceMaterial *sc_assimp_material(const ScAssimpScene *file, const struct aiMaterial *given);
