#include "editor/exchange/groove/conventions.h"

#define CHANNEL_BITS 5U
#define CHANNEL_MAX 31U
#define BLENDED_TEXEL 0x8000U

/* Where red, green and blue are. */
static const int channel_places[][3] = {
    [SC_GROOVE_VERTEX_COLOR] = {2, 1, 0},
    [SC_GROOVE_ZONE_COLOR] = {0, 1, 2},
    [SC_GROOVE_LIGHT_COLOR] = {0, 1, 2},
    [SC_GROOVE_MATERIAL_COLOR] = {0, 1, 2},
};

/* Likewise in a texel, from its lowest bits. */
static const guint texel_places[3] = {0, 1, 2};

static const ScFogMode fog_modes[] = {SC_FOG_NONE, SC_FOG_LANTERN, SC_FOG_PIXEL, SC_FOG_VERTEX};

static const ScGrooveBlend blends[] = {
    {UINT8_MAX},
    {128, SC_PS1_BLEND_AVERAGE},
    {192, SC_PS1_BLEND_ADD},
    {128, SC_PS1_BLEND_SUBTRACT},
    {64, SC_PS1_BLEND_ADD_QUARTER},
};

ScColor sc_groove_color(ScGrooveColorUse use, const uint8_t bytes[3])
{
    const int *places = channel_places[use];
    return (ScColor){bytes[places[0]], bytes[places[1]], bytes[places[2]]};
}

void sc_groove_set_color(ScGrooveColorUse use, uint8_t bytes[3], ScColor color)
{
    const int *places = channel_places[use];
    bytes[places[0]] = color.r;
    bytes[places[1]] = color.g;
    bytes[places[2]] = color.b;
}

ScGrooveBlend sc_groove_blend(guint mode)
{
    return blends[mode < G_N_ELEMENTS(blends) ? mode : 0];
}

static uint8_t texel_channel(uint16_t word, int channel)
{
    const guint value = word >> (CHANNEL_BITS * texel_places[channel]) & CHANNEL_MAX;
    return (value * UINT8_MAX + CHANNEL_MAX / 2) / CHANNEL_MAX;
}

ScRgba sc_groove_texel(uint16_t word, bool has_holes, ScGrooveBlend blend)
{
    const uint8_t alpha = word & BLENDED_TEXEL ? blend.alpha : UINT8_MAX;
    return (ScRgba){texel_channel(word, 0), texel_channel(word, 1), texel_channel(word, 2),
                    word == 0 && has_holes ? 0 : alpha};
}

vec3s sc_groove_mirror(vec3s point)
{
    return sc_vec3(point.x, point.y, 0 - point.z);
}

int64_t sc_groove_mirror_row(int64_t row)
{
    return -1 - row;
}

vec3s sc_groove_mirror_turns(vec3s angles)
{
    return sc_vec3(0 - angles.x, 0 - angles.y, angles.z);
}

ScFogMode sc_groove_fog_mode(uint32_t number)
{
    return fog_modes[number < G_N_ELEMENTS(fog_modes) ? number : 0];
}

uint32_t sc_groove_fog_number(ScFogMode mode)
{
    uint32_t number = 0;
    while (number + 1 < G_N_ELEMENTS(fog_modes) && fog_modes[number] != mode)
        number++;
    return number;
}

/* Keeps its place on the ramp. */
static int32_t carried(int32_t distance, ScGrooveFog from, ScGrooveFog to)
{
    const double length = (double)from.end - from.start;
    const double scale = length > 0 ? ((double)to.end - to.start) / length : 1;
    return (int32_t)CLAMP(round(to.start + ((double)distance - from.start) * scale), 0, INT32_MAX);
}

void sc_groove_set_fog(ScGrooveZone *zone, ScGrooveFog fog)
{
    const ScGrooveFog second = zone->second_fog;
    /* The game works out a second pair that does not start beyond the first; it must go on so. */
    if (second.start > zone->fog.start)
        zone->second_fog = (ScGrooveFog){carried(second.start, zone->fog, fog),
                                         carried(second.end, zone->fog, fog)};
    else if (second.start > fog.start)
        zone->second_fog = (ScGrooveFog){0};
    zone->fog = fog;
}
