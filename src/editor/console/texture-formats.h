/* The formats that one texture can have on a platform, and what each of them loses. */
#pragma once

#include "editor/console/texture-use.h"
#include "model/console/fitted-texture.h"

typedef struct {
    ScTextureFormat format;
    float error; /* the mean of sc_rgba_error() by use, against the size at which it is seen */
} ScFormatChoice;

typedef struct ScTextureFormats ScTextureFormats;

ScTextureFormats *sc_texture_formats_new(const ScTextureUse *use, ScPlatform platform);
void sc_texture_formats_free(ScTextureFormats *formats);
/* Whether new ones would be the same. */
bool sc_texture_formats_suit(const ScTextureFormats *formats, const ScTextureUse *use,
                             ScPlatform platform);

/* ScFormatChoice: at least one. None goes against what was chosen by hand, and none is larger than
 * one that looks as good as the best. */
const GArray *sc_texture_formats_choices(const ScTextureFormats *formats);
/* A new reference to the texture in one of those formats. */
ScFittedTexture *sc_texture_formats_convert(ScTextureFormats *formats, ScTextureFormat format);
