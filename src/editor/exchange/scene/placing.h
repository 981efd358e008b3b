/* The nodes of a source as meshes and tiles of the level. */
#pragma once

#include "editor/exchange/scene/primitive.h"

/* Makes tiles in groups, or one palette mesh for a piece. `bounds` is the box around them in cells,
 * and is empty if the source has no triangles. */
bool sc_placing_import(ScSource *source, ScBounds *bounds, GError **error);
