/* The paint layers of a tile, a vertex at a time. */
#pragma once

#include "model/records/tile.h"

/* One vertex's paint, in a form that can be averaged. */
typedef struct {
    vec3s color; /* in bytes, times the coverage */
    float coverage;
    float gain;
} ScVertexPaint;

#define SC_NO_PAINT ((ScVertexPaint){.gain = 1})

/* The tile's layers must fit its mesh. */
ScVertexPaint sc_vertex_paint_of(const ScTile *tile, uint32_t vertex);
/* sum + vertex_paint * weight */
ScVertexPaint sc_vertex_paint_step(ScVertexPaint sum, ScVertexPaint vertex_paint, float weight);
ScVertexPaint sc_vertex_paint_mix(ScVertexPaint from, ScVertexPaint to, float share);
/* As the paint_color layer holds it. */
ScRgba sc_vertex_paint_bytes(ScVertexPaint vertex_paint);

/* Gives an unfinished tile copies of these layers, leaving out one that changes nothing. */
void sc_tile_set_paint(ScTile *tile, const float *gains, const ScRgba *colors, guint count);
