/* Pictures of materials, for the panels. */
#pragma once

#include "editor/edits/texturing.h"

#include <gdk/gdk.h>

/* The part of it that `box` covers, with its colour and its wrapping, and no smoothing. */
GdkTexture *sc_material_picture(const ScLevel *level, ScId material, ScUvBox box, int width,
                                int height);
