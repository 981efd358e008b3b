/* The materials of a source as materials of the level. Only those that are asked for are made. */
#pragma once

#include "editor/exchange/scene/source.h"

typedef struct {
    ScId id;
    bool textured;
    guint uv_set;
    /* From (u, v, 1) of a mesh to a place on the texture, both with (0, 0) at the top left. */
    vec3s to_u, to_v;
} ScSourceMaterial;

typedef struct ScMaterials ScMaterials;

ScMaterials *sc_materials_new(ScSource *source);
void sc_materials_free(ScMaterials *materials);

/* By Assimp's index. Plain white for one that the scene lacks. */
ScSourceMaterial sc_materials_get(ScMaterials *materials, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMaterials, sc_materials_free)
