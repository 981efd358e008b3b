/* Pictures of a level's meshes and prefabs, drawn one at a time while the window is idle, and kept
 * until the thing or its materials change. Emits "changed" (no arguments) when one is drawn or
 * dropped. */
#pragma once

#include "app/workspace/workspace.h"

#define SC_TYPE_THUMBNAILS (sc_thumbnails_get_type())
G_DECLARE_FINAL_TYPE(ScThumbnails, sc_thumbnails, SC, THUMBNAILS, GObject)

ScThumbnails *sc_thumbnails_new(ScDocument *document);
/* NULL until it has been drawn, and for good without GL or without a mesh to show. */
GdkTexture *sc_thumbnails_get(ScThumbnails *thumbnails, ScKey key);
