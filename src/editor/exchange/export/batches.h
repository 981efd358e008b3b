/* What becomes one node of an export: a tile, brush or object, or tiles and brushes merged. */
#pragma once

#include "model/level/level.h"

typedef struct {
    char *name;
    int region; /* that culls it; may be SC_NO_REGION */
    bool merged;
    guint frame_count;    /* of light; 1 when it is still */
    guint scenario_count; /* so many of those, the last, are the light of other scenarios */
    GPtrArray *members;   /* const ScPlaced; at least one */
} ScExportBatch;

/* Every tile, brush and object is in one of the batches. Only what a game treats alike is merged:
 * the members agree in region, surface kind, frames of light, and being visible and solid. */
GPtrArray *sc_batches_of(const ScLevel *level, bool merge);

/* Moves the triangles of brushes that are culled by triangle to the merged batches of their
 * regions. Tiles take their place in `level`, which is the export's own copy. */
bool sc_batches_split_brushes(ScLevel *level, GPtrArray *batches, GError **error);

/* Without members yet: a merged batch like `like`, in `region`. It is added to `batches`. */
ScExportBatch *sc_batches_add_like(GPtrArray *batches, const ScExportBatch *like, int region);
/* Adds a tile with the flags of `like` to the export's level and to the batch. `mesh` is finished,
 * and `finals` has the ScColor of each vertex, frame after frame. */
void sc_batch_add_tile(ScExportBatch *batch, ScLevel *level, const ScTile *like, const ScMesh *mesh,
                       mat4s matrix, const GArray *finals);

const ScPlaced *sc_batch_first(const ScExportBatch *batch);
bool sc_batch_is_visible(const ScExportBatch *batch);

/* The tile whose layers colour a placed mesh. An object has those of an unbaked tile. */
const ScTile *sc_layers_of(const ScPlaced *placed);
/* Of light; 1 when it is still, or `mesh` is NULL. */
guint sc_frame_count_of(const ScTile *layers, const ScMesh *mesh);
/* "tile", "brush", "terrain" or "object". */
const char *sc_placed_word(const ScPlaced *placed);
/* Its own name, or else one like "door_12". */
char *sc_placed_export_name(const ScLevel *level, const ScPlaced *placed);
/* The name that a merged batch would have in `region`. */
char *sc_merged_name(const ScExportBatch *batch, int region);
char *sc_region_export_name(int region);
