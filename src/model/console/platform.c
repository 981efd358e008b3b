#include "model/console/platform.h"

#include <string.h>

#define KIB ((size_t)1024)
#define PALETTE_ENTRY_BYTES 2
#define N64_TEXTURE_CACHE_BYTES 4096
#define ALL_TRAITS (SC_TRAIT_BIT(SC_TRAIT_COUNT) - 1)
#define PS1_ONLY_TRAITS                                                                            \
    (SC_TRAIT_BIT(SC_TRAIT_SNAPPING) | SC_TRAIT_BIT(SC_TRAIT_AFFINE) |                             \
     SC_TRAIT_BIT(SC_TRAIT_BLENDING))

static const struct {
    ScTraits traits;
    ScPlatformLimits limits;
} platforms[SC_PLATFORM_COUNT] = {
    /* What two frames leave of the video memory, and half of the main memory. */
    [SC_PLATFORM_PS1] = {ALL_TRAITS, {3000, 724 * KIB, 1024 * KIB}},
    /* Textures and meshes share the 4 MiB of main memory with the game, and get a quarter each. */
    [SC_PLATFORM_N64] = {ALL_TRAITS & ~PS1_ONLY_TRAITS, {4000, 1024 * KIB, 1024 * KIB}},
};

bool sc_platform_parse(const char *word, ScPlatform *platform)
{
    const ScChoice *choices = sc_record_property(SC_KIND_PROFILE, "platform")->choices;
    for (ScPlatform each = SC_PLATFORM_PS1; each < SC_PLATFORM_COUNT; each++) {
        if (g_ascii_strcasecmp(word, choices[each].word) == 0) {
            *platform = each;
            return true;
        }
    }
    return false;
}

ScTraits sc_platform_traits(ScPlatform platform)
{
    return platforms[platform].traits;
}

ScTraits sc_profile_traits(const ScProfile *profile, ScPlatform platform)
{
    ScTraits traits = 0;
    for (ScTrait trait = 0; trait < SC_TRAIT_COUNT; trait++)
        traits |= profile->traits[trait] ? SC_TRAIT_BIT(trait) : 0;
    return traits & sc_platform_traits(platform);
}

const ScProperty *sc_trait_property(ScTrait trait)
{
    const ScProperty *property = sc_profile_type.properties;
    while (property->offset != offsetof(ScProfile, traits) + trait * sizeof(bool))
        property++;
    return property;
}

const char *sc_trait_word(ScTrait trait)
{
    return sc_trait_property(trait)->key + strlen("look_");
}

ScPlatformLimits sc_profile_limits(const ScProfile *profile, ScPlatform platform)
{
    if (platform == SC_PLATFORM_NONE)
        return (ScPlatformLimits){profile->triangle_budget, SIZE_MAX, SIZE_MAX};
    ScPlatformLimits limits = platforms[platform].limits;
    if (profile->platform == platform && profile->triangle_limit > 0)
        limits.triangles = profile->triangle_limit;
    if (profile->platform == platform && profile->texture_limit > 0)
        limits.texture_bytes = profile->texture_limit * KIB;
    if (profile->platform == platform && profile->mesh_limit > 0)
        limits.mesh_bytes = profile->mesh_limit * KIB;
    return limits;
}

int sc_profile_triangle_budget(const ScProfile *profile)
{
    return sc_profile_limits(profile, profile->platform).triangles;
}

int sc_texture_format_colors(ScTextureFormat format)
{
    return format.bits <= 8 ? 1 << format.bits : 0;
}

static size_t frame_bytes(ScTextureFormat format)
{
    return (size_t)format.width * format.height * format.bits / 8;
}

size_t sc_texture_format_bytes(ScTextureFormat format)
{
    return frame_bytes(format) * format.frames +
           (size_t)sc_texture_format_colors(format) * PALETTE_ENTRY_BYTES;
}

bool sc_platform_takes_format(ScPlatform platform, ScTextureFormat format)
{
    if (MAX(format.width, format.height) > SC_MAX_CONSOLE_TEXTURE_SIDE)
        return false;
    if (platform == SC_PLATFORM_PS1)
        return format.bits <= 16;
    /* A palette takes half of the cache, however short it is. */
    const bool has_palette = sc_texture_format_colors(format) > 0;
    return frame_bytes(format) <=
           (has_palette ? N64_TEXTURE_CACHE_BYTES / 2 : N64_TEXTURE_CACHE_BYTES);
}
