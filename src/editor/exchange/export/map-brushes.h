/* The brushes of a Valve 220 map, and the textures that they name. */
#pragma once

#include "editor/exchange/export/formats.h"
#include "model/geometry/convex.h"

typedef struct ScMapBrushes ScMapBrushes;

/* Textures are added to the export's companions as they are met. */
ScMapBrushes *sc_map_brushes_new(ScExport *export);
void sc_map_brushes_free(ScMapBrushes *brushes);

/* Appends what its cuts leave of an adding brush, as convex pieces. */
void sc_map_brushes_write(ScMapBrushes *brushes, const ScBrush *brush, GString *out);
/* Appends a box. With an object, each face looks as the largest triangle of its mesh that faces
 * that way; without, it is a trigger. False if the box is flat. */
bool sc_map_brushes_write_box(ScMapBrushes *brushes, ScBounds box, const ScObject *object,
                              GString *out);
/* Appends its convex pieces, with the texture "trigger". */
void sc_map_brushes_write_trigger(ScMapBrushes *brushes, const ScBrush *trigger, GString *out);
/* The file names of the WADs that the textures so far came from, as the key `wad` has them. */
const char *sc_map_brushes_wads(const ScMapBrushes *brushes);

/* From Y up and cells to Z up and the map's units. */
ScPoint sc_map_point(const ScLevel *level, vec3s point);
/* With blanks between them, and decimal points in any locale. */
void sc_map_append_numbers(GString *out, const double *numbers, int count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMapBrushes, sc_map_brushes_free)
