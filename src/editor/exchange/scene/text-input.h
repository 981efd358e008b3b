/* OBJ, MTL, PLY, DAE and FBX files before Assimp sees them. */
#pragma once

#include "editor/exchange/scene/source.h"

/* What an MTL file says of a material, and Assimp does not pass on. */
typedef struct {
    bool has_color;
    vec2s uv_scale, uv_offset;
} ScMtlEntry;

/* The file as plain UTF-8 if it is text. Refuses the damage that Assimp would pass in silence. */
GBytes *sc_text_input_scene(GBytes *file, ScSceneFormat format, GError **error);

/* The same for an MTL file, whose materials it adds to `entries`. NULL if it is not text. */
GBytes *sc_text_input_mtl(GBytes *file, GHashTable *entries);
