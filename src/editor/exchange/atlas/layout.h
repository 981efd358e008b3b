/* Decides which materials go into atlases, and where. */
#pragma once

#include "editor/exchange/atlas/surface-set.h"

/* One atlas, which is drawn with one material. */
typedef struct {
    int width, height;
    const ScMaterial *like; /* one of those in it; a textured one, if there is any */
} ScAtlasPage;

/* Fills in the materials' patches and pages, and cuts triangles to fit. Returns the ScAtlasPage. */
GArray *sc_lay_out_atlases(ScSurfaceSet *set);
