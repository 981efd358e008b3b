/* The materials of an OBJ file. */
#pragma once

#include "editor/exchange/scene/primitive.h"

typedef struct ScMtl ScMtl;

ScMtl *sc_mtl_new(ScSource *source);
void sc_mtl_free(ScMtl *mtl);

/* Reads the files that the rest of an `mtllib` line names. */
void sc_mtl_read(ScMtl *mtl, const char *names);
/* The material that the rest of a `usemtl` line names. Call it once all files are read. */
ScSourceMaterial *sc_mtl_material(ScMtl *mtl, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMtl, sc_mtl_free)
