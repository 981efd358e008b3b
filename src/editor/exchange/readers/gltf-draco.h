/* Primitives that are compressed with Draco. Its library is C++, so Assimp decodes them. */
#pragma once

#include "editor/exchange/readers/gltf-accessor.h"

#define SC_DRACO_EXTENSION "KHR_draco_mesh_compression"
/* Besides the positions. */
#define SC_DRACO_MAX_ATTRIBUTES 8

/* Decodes the indices, and the attribute of each name into the accessor at the same place. The
 * first name is POSITION. An accessor whose attribute is not compressed is left as it is. */
bool sc_draco_decode(ScGltfFile *file, json_object *primitive, const char *const *names,
                     size_t count, ScAccessor *attributes, ScAccessor *indices, GError **error);
