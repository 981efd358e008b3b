/* The block at the end of a GLB for raylib, with all that LoadModel() drops. Its only reader is
 * examples/raylib/sconce.h, and the two change together. */
#pragma once

#include "editor/exchange/engines/parts.h"
#include "editor/exchange/engines/raylib-materials.h"

/* `mesh_parts` has the index (guint) of the part that each primitive of the file is from. It adds
 * the materials of sprites. */
GBytes *sc_raylib_data_new(const ScEngineParts *parts, const GArray *mesh_parts,
                           ScRaylibMaterials *materials);
