/* The block at the end of a GLB for raylib, with all that LoadModel() drops. Its only reader is
 * examples/raylib/sconce.h, and the two change together. */
#pragma once

#include "editor/exchange/engines/parts.h"
#include "editor/exchange/engines/raylib-materials.h"

/* A primitive of the file. */
typedef struct {
    guint part;
    /* ScRgba, which the helper's shader doubles. NULL for a highlight, which that has no use for.
     */
    GBytes *finals;
} ScRaylibMesh;

/* `meshes` has each ScRaylibMesh in order. It adds the materials of sprites. */
GBytes *sc_raylib_data_new(const ScEngineParts *parts, const GArray *meshes,
                           ScRaylibMaterials *materials);
