/* Small levels for the exporters of platforms, and ways to look into what they write. */
#pragma once

#include "editor/exchange/exported.h"

/* Gives the material a new texture, whose texels repeat the `count` colours along each row. */
void give_texture(ScLevel *level, ScId material, int side, const ScRgba *colors, int count);
/* A tile with a mesh as put_square_mesh() makes it, whose texture coordinates run from `from` to
 * `to`, and all of whose vertices have this light. */
ScId put_lit_square(ScLevel *level, ScId material, vec3s position, ScColor light, float from,
                    float to);

/* The index of the node with this name, which must exist. */
int node_named(const Exported *file, const char *name);
/* The byte that a loader gets which raises the first vertex's COLOR_0 to `power`, and cuts it. */
ScRgba loaded_color(const Exported *file, json_object *primitive, float power);
/* Of a PNG in the scratch folder, or else in the buffer view of the material's texture. */
ScTexture *texture_beside(const char *name);
ScTexture *texture_inside(const Exported *file, json_object *material);
ScRgba texel_at(const ScTexture *texture, int x, int y);
