/* Draws the atlases, and makes their materials. */
#pragma once

#include "editor/exchange/atlas/layout.h"
#include "editor/threads/progress.h"

/* Adds a texture and a material to the level for each ScAtlasPage, and sets `exported` in the
 * materials that it holds. Their patches are brightened by their gains. */
bool sc_add_atlas_pages(ScLevel *level, const ScSurfaceSet *set, const GArray *pages,
                        ScProgress *progress, GError **error);
