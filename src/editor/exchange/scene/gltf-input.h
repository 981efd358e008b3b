/* A glTF file before Assimp sees it.
 *
 * Assimp knows nodes only by names, which glTF lets repeat or be missing, and so loses lights and
 * bones. It gets a copy in which each node is named by its index, and what it drops is read from
 * the JSON. */
#pragma once

#include "editor/exchange/scene/source.h"

/* Sets source->gltf, and returns the copy: GLB if it has a binary chunk, and otherwise JSON.
 * Refuses what Assimp would misread. */
GBytes *sc_gltf_input_prepare(ScSource *source, GBytes *file, GError **error);

/* The JSON and the real name (never NULL) of the node that Assimp calls `assimp_name`. */
json_object *sc_gltf_input_node(json_object *gltf, const char *assimp_name, const char **name);

/* Whether Sconce wrote the file. `gltf` may be NULL. */
bool sc_gltf_input_is_own(json_object *gltf);

/* How many triangles the file says that a node's mesh has. Either may be NULL, which gives 0. */
size_t sc_gltf_input_triangles(json_object *gltf, json_object *node);
