/* Brings texture coordinates within the 16 bits that the Nintendo 64 has for them, and does without
 * vertex alpha where it needs that for fog. */
#pragma once

#include "editor/exchange/export/draw-batches.h"
#include "model/geometry/mesh-builder.h"

/* About how many triangles sc_n64_fit_triangles() adds to this one, at the most; INFINITY if it
 * cannot take it. `size` is the texture's, in texels. */
float sc_n64_added_triangles(const vec2s uvs[3], const ScMaterial *material, vec2s size);

/* Appends three ScVertex for each piece of a triangle that it can take: itself, unless it spans too
 * many texels. */
void sc_n64_halve_triangle(const ScVertex corners[3], vec2s size, GArray *pieces);

/* What is taken of a surface, by the bytes of its vertex alpha. */
typedef struct {
    float from, to; /* the triangles whose mean is at least the first, and below the second */
    float cut;      /* of those, the part that has at least this */
} ScAlphaSelection;

/* The same surface as ScDrawBatch of at most 65,535 triangles. Triangles are moved by whole
 * repeats, and those that span too many texels are halved. `size` is zero without a texture. With a
 * `selection`, all that is left is opaque. */
GPtrArray *sc_n64_fit_triangles(const ScDrawBatch *draw_batch, vec2s size,
                                const ScAlphaSelection *selection);
