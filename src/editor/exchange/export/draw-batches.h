/* A batch's triangles where they lie in the level, in metres, sorted into draw calls. */
#pragma once

#include "editor/exchange/export/batches.h"
#include "editor/exchange/export/exporter.h"
#include "editor/exchange/export/gains.h"
#include "editor/exchange/export/vertex-colors.h"

/* Triangles of one material, with no more vertices than 16-bit indices reach. */
typedef struct {
    ScId material;
    GArray *positions, *normals; /* vec3s */
    GArray *uvs;                 /* vec2s */
    GPtrArray *frames;           /* for each frame of light, a GArray of final ScRgba */
    GArray *indices;             /* uint16_t */
} ScDrawBatch;

ScDrawBatch *sc_draw_batch_new(ScId material, guint frame_count);
void sc_draw_batch_free(ScDrawBatch *draw_batch);

/* The batch's ScDrawBatch, which it adds to `stats`, but for `clipped`. None for an object without
 * a mesh. */
GPtrArray *sc_draw_batches_of(const ScLevel *level, const ScExportBatch *batch,
                              ScExportStats *stats);

/* The final colours of one frame. */
const ScRgba *sc_draw_batch_colors(const ScDrawBatch *draw_batch, guint frame);

/* One for each vertex, to be freed. */
ScAlbedo *sc_draw_batch_albedos(const ScDrawBatch *draw_batch, const ScLevel *level, ScGain gain);
