/* Brings texture coordinates within the 16 bits that the Nintendo 64 has for them. */
#pragma once

#include "editor/exchange/export/draw-batches.h"
#include "model/geometry/mesh-builder.h"

/* About how many triangles sc_n64_fit_uvs() adds to this one, at the most; INFINITY if it cannot
 * take it. `size` is the texture's, in texels. */
float sc_n64_added_triangles(const vec2s uvs[3], const ScMaterial *material, vec2s size);

/* Appends three ScVertex for each piece of a triangle that it can take: itself, unless it spans too
 * many texels. */
void sc_n64_halve_triangle(const ScVertex corners[3], vec2s size, GArray *pieces);

/* The same surface as ScDrawBatch of at most 65,535 triangles. Triangles are moved by whole
 * repeats, and those that span too many texels are halved. `size` is zero without a texture. */
GPtrArray *sc_n64_fit_uvs(const ScDrawBatch *draw_batch, vec2s size);
