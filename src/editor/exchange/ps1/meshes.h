/* The meshes of a PlayStation's level. */
#pragma once

#include "editor/exchange/ps1/level-file.h"

/* Those of the tiles, brushes and terrain, by region. */
void sc_ps1_add_regions(ScPs1File *file);
/* `colors` are the final ones of its cut mesh. */
SpsRange sc_ps1_add_object_meshes(ScPs1File *file, const ScObject *object, const ScRgba *colors);
SpsRange sc_ps1_add_sky(ScPs1File *file, const ScMesh *sky);
/* Once all are there: gives each triangle its bias. */
bool sc_ps1_sort_meshes(ScPs1File *file, ScProgress *progress, GError **error);
