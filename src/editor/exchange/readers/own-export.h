/* What an export of Sconce's has in `extras.sconce`, back into records. */
#pragma once

#include "editor/exchange/readers/gltf-file.h"

/* The metadata of the file's level, or NULL. */
json_object *sc_own_export_level(const ScGltfFile *file);
/* Puts its settings, grid, regions, zones and lights into the source's level. If no cell size was
 * asked for it takes the export's, so call it before anything is measured in cells. */
bool sc_own_export_read_level(ScGltfFile *file, json_object *metadata, GError **error);
/* Sets the record of a node that was a tile, a brush or an object. */
bool sc_own_export_read_node(ScGltfFile *file, json_object *json, ScSourceNode *node,
                             GError **error);
