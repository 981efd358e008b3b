/* Fitted textures as the loose PNG files that libdragon's mksprite takes. */
#pragma once

#include "editor/exchange/export/formats.h"
#include "model/console/fitted-texture.h"

/* Puts a file for each frame beside the export, unless that has been done, and returns the name of
 * the first. A material's texture is brightened by its gain, and a sprite's is not. */
char *sc_n64_texture_add(ScExport *export, const ScFittedTexture *texture, bool sprite,
                         GError **error);
/* Of one of those files. */
char *sc_n64_texture_name(const ScExport *export, const ScFittedTexture *texture, bool sprite,
                          int frame);
