/* Pictures of a level's meshes, drawn one at a time while the window is idle, and kept until the
 * mesh or its looks change. Emits "drawn" (no arguments) after each. */
#pragma once

#include "app/workspace/workspace.h"

#define SC_TYPE_THUMBNAILS (sc_thumbnails_get_type())
G_DECLARE_FINAL_TYPE(ScThumbnails, sc_thumbnails, SC, THUMBNAILS, GObject)

ScThumbnails *sc_thumbnails_new(ScDocument *document);
/* NULL until it has been drawn, and for good without GL. */
GdkTexture *sc_thumbnails_get(ScThumbnails *thumbnails, ScId mesh);
