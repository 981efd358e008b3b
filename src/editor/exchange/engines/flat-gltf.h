/* What the GLB files for engines share. Each engine reads vertex colours in a way of its own, so
 * these hold whatever brings the right byte out of its loader. */
#pragma once

#include "editor/exchange/engines/parts.h"
#include "editor/exchange/gltf/writer.h"

/* The power to which a loader raises COLOR_0, before it cuts that down to a byte. */
#define SC_PLAIN_COLORS 1.0F

/* Starts a file's scene, and returns its one node, which the writer owns. */
json_object *sc_flat_gltf_add_root(ScGltfWriter *writer, const char *name);
/* The new node belongs to the writer. Nodes are listed in the order in which they are added. */
json_object *sc_flat_gltf_add_node(ScGltfWriter *writer, json_object *parent, const char *name);
/* Returns the `extras.sconce` of a node that has none yet. */
json_object *sc_flat_gltf_add_extras(json_object *node, const char *kind);
void sc_flat_gltf_place_sky(json_object *node, ScSkyPlace place);

/* Adds a primitive to the node's mesh, which the first one makes. */
void sc_flat_gltf_add_primitive(ScGltfWriter *writer, json_object *node,
                                const ScDrawBatch *draw_batch, int material, float color_power);
/* The same for triangles that only have positions, in cells. `material` may be -1 for none. Returns
 * the number of their vertices. */
guint sc_flat_gltf_add_triangles(ScGltfWriter *writer, json_object *node, const vec3s *positions,
                                 const uint32_t *indices, guint triangle_count, float metres,
                                 int material);

GBytes *sc_flat_gltf_finish(ScGltfWriter *writer, GError **error);
