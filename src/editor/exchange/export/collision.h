/* The collision mesh in the ordinary formats, where no loader draws it. Each function also
 * describes it in the export's metadata. */
#pragma once

#include "editor/exchange/export/formats.h"
#include "editor/exchange/gltf/writer.h"

/* As accessors that no mesh uses. */
void sc_export_collision_to_gltf(const ScExport *export, ScGltfWriter *writer);
/* As lists of numbers in the metadata, for a format that has no place for it. */
void sc_export_collision_to_metadata(const ScExport *export);
