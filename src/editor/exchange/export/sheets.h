/* A batch's triangles where they lie in the level, in metres, sorted into draw calls. */
#pragma once

#include "editor/exchange/export.h"
#include "editor/exchange/export/batches.h"
#include "editor/exchange/export/gains.h"
#include "editor/exchange/export/vertex-colors.h"

/* Triangles of one material, with no more vertices than 16-bit indices reach. */
typedef struct {
    ScId material;
    GArray *positions, *normals; /* vec3s */
    GArray *uvs;                 /* vec2s */
    GPtrArray *frames;           /* for each frame of light, a GArray of final ScRgba */
    GArray *indices;             /* uint16_t */
} ScSheet;

/* The batch's ScSheet, which it adds to `stats`, but for `clipped`. None for an object without a
 * mesh. */
GPtrArray *sc_sheets_of(const ScLevel *level, const ScExportBatch *batch, ScExportStats *stats);

/* The final colours of one frame. */
const ScRgba *sc_sheet_colors(const ScSheet *sheet, guint frame);

/* One for each vertex, to be freed. */
ScAlbedo *sc_sheet_albedos(const ScSheet *sheet, const ScLevel *level, ScGain gain);
