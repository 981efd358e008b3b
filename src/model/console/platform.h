/* What each console can draw and hold. */
#pragma once

#include "model/records/profile.h"

#define SC_CONSOLE_WIDTH 320
#define SC_CONSOLE_HEIGHT 240
#define SC_MIN_CONSOLE_TEXTURE_SIDE 8
#define SC_MAX_CONSOLE_TEXTURE_SIDE 256

/* A set of ScTrait. */
typedef uint32_t ScTraits;

#define SC_TRAIT_BIT(trait) ((ScTraits)1 << (trait))

typedef struct {
    int triangles; /* in view */
    size_t texture_bytes, mesh_bytes;
} ScPlatformLimits;

/* How a texture is stored on a console. */
typedef struct {
    int width, height; /* of one frame; powers of two */
    int frames;        /* 1 unless it is a flip-book */
    int bits;          /* of a texel: 4 or 8 with a palette, and 16 or 32 without */
} ScTextureFormat;

/* From the word that the level file has for a console. */
bool sc_platform_parse(const char *word, ScPlatform *platform);

/* All that its look has. */
ScTraits sc_platform_traits(ScPlatform platform);
/* Those of them that the profile has switched on. */
ScTraits sc_profile_traits(const ScProfile *profile, ScPlatform platform);
/* Its switch in the profile. */
const ScProperty *sc_trait_property(ScTrait trait);
/* That property's key without "look_". */
const char *sc_trait_word(ScTrait trait);

/* The platform's usual limits, or the profile's own if it is for that platform. With no platform,
 * its triangle budget. */
ScPlatformLimits sc_profile_limits(const ScProfile *profile, ScPlatform platform);
/* The most triangles that a camera should draw on the profile's own platform. */
int sc_profile_triangle_budget(const ScProfile *profile);

/* 0 for a format without a palette. */
int sc_texture_format_colors(ScTextureFormat format);
/* With all its frames, and its palette. */
size_t sc_texture_format_bytes(ScTextureFormat format);
/* Whether the console can draw a polygon from one frame of it. */
bool sc_platform_takes_format(ScPlatform platform, ScTextureFormat format);
