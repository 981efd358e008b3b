/* The animations of a glTF file. */
#pragma once

#include "editor/exchange/readers/gltf-file.h"

/* `nodes` maps the JSON of each node to its ScSourceNode. */
bool sc_gltf_clips_read(ScGltfFile *file, GHashTable *nodes, GError **error);
