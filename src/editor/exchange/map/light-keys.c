#include "editor/exchange/map/light-keys.h"

#include <string.h>

#define DEFAULT_LEVEL 300
/* In degrees: the sharpest edge that `_phong` rounds unless it is told. */
#define DEFAULT_PHONG_ANGLE 89
#define MAX_PHONG_ANGLE 180

/* Of a light entity, any other key with an underscore is noted. */
static const char lamp_keys[] =
    "light color wait delay falloff anglescale anglesense mangle angle cone softangle style "
    "deviance samples sun sunlight2 sunlight3 surface surface_offset surface_spotlight "
    "nostaticlight full_radius";
/* Of the world and other entities, which have many keys for other programs, only these are. */
static const char ignored_keys[] =
    "addmin maxlight minlight_mottle minlightMottle minlight_exclude autominlight "
    "spotlightautofalloff dirtgain dirtangle dirtmode bouncestyled sky_surface sun_surface "
    "surflight_radiosity surflightscale surflightskyscale shadowself selfshadow switchableshadow "
    "lightignore lightcolorscale light_alpha light_twosided phong_angle_concave phong_group "
    "object_channel_mask surflight_group external_map";
/* The level has one switch for dirt, so these count only where they agree with the world's. */
static const char dirt_keys[] = "dirt sunlight_dirt sunlight2_dirt minlight_dirt";

static bool is_among(const char *key, const char *names)
{
    const char *name = key[0] == '_' ? key + 1 : key;
    const size_t length = strlen(name);
    for (const char *at = names; length > 0 && (at = strstr(at, name)) != NULL; at++) {
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

const char *sc_light_key(const ScMapEntity *entity, const char *names)
{
    for (guint i = entity->pairs->len; i-- > 0;) {
        const ScMapPair *pair = &g_array_index(entity->pairs, ScMapPair, i);
        if (pair->value[0] != '\0' && is_among(pair->key, names))
            return pair->key;
    }
    return "";
}

double sc_light_number(const ScConversion *conversion, const ScMapEntity *entity, const char *names,
                       double fallback)
{
    return sc_entity_number(conversion, entity, sc_light_key(entity, names), fallback);
}

static vec3s shares_of(ScPoint channels)
{
    const vec3s color = glms_vec3_clamp(sc_vec3(channels.x, channels.y, channels.z), 0, UINT16_MAX);
    return glms_vec3_divs(color, glms_vec3_max(color) > 1 ? UINT8_MAX : 1);
}

vec3s sc_light_key_color(const ScConversion *conversion, const ScMapEntity *entity,
                         const char *names)
{
    ScPoint channels = {{1, 1, 1}};
    sc_entity_point(conversion, entity, sc_light_key(entity, names), &channels);
    return shares_of(channels);
}

ScPoint sc_light_direction(double yaw, double pitch)
{
    ScPoint around = {0};
    ScPoint up = {0};
    sc_sin_cos(fmod(yaw, 360), &around.y, &around.x);
    sc_sin_cos(fmod(pitch, 360), &up.z, &up.x);
    return (ScPoint){{around.x * up.x, around.y * up.x, up.z}};
}

/* How many of `max_count` numbers it holds. */
static int read_numbers(const ScConversion *conversion, const ScMapEntity *entity, const char *key,
                        double *numbers, int max_count)
{
    const int count = sc_map_numbers(sc_map_value(entity, key), numbers, max_count);
    if (count == 0 && key[0] != '\0')
        sc_notes_line(conversion->notes, SC_NOTE_BAD_VALUE, entity->line, key);
    return count;
}

bool sc_light_key_direction(const ScConversion *conversion, const ScMapEntity *entity,
                            const char *names, ScPoint *direction)
{
    double angles[3] = {0};
    if (read_numbers(conversion, entity, sc_light_key(entity, names), angles, 3) == 0)
        return false;
    *direction = sc_light_direction(angles[0], angles[1]);
    return true;
}

double sc_light_key_level(const ScConversion *conversion, const ScMapEntity *entity, vec3s *color)
{
    double numbers[4] = {0};
    const int count = read_numbers(conversion, entity, sc_light_key(entity, "light"), numbers, 4);
    *color = count >= 3 && sc_light_key(entity, "color")[0] == '\0'
                 ? shares_of((ScPoint){{numbers[0], numbers[1], numbers[2]}})
                 : sc_light_key_color(conversion, entity, "color");
    return count == 1 || count == 4 ? numbers[count - 1] : DEFAULT_LEVEL;
}

vec3s sc_light_key_minimum(const ScConversion *conversion, const ScMapEntity *entity)
{
    const char *names = entity == conversion->world ? "minlight light" : "minlight";
    const double level = CLAMP(sc_light_number(conversion, entity, names, 0), 0, UINT16_MAX);
    return glms_vec3_scale(sc_light_key_color(conversion, entity, "minlight_color mincolor"),
                           (float)(level / SC_MAP_FULL_LEVEL));
}

static bool differs_in_dirt(const ScConversion *conversion, const ScMapEntity *entity,
                            const char *key)
{
    const bool dirty = sc_light_number(conversion, conversion->world, "dirt dirty", 0) > 0;
    const double own = sc_entity_number(conversion, entity, key, 0);
    /* On a light or a brush entity, 0 means as the world has it. */
    return (own != 0 || entity == conversion->world) && (own > 0) != dirty;
}

void sc_light_keys_note_ignored(const ScConversion *conversion, const ScMapEntity *entity)
{
    for (guint i = 0; i < entity->pairs->len; i++) {
        const char *key = g_array_index(entity->pairs, ScMapPair, i).key;
        bool ignored = key[0] == '_' && !g_str_has_prefix(key, "_tb_");
        if (is_among(key, dirt_keys))
            ignored = differs_in_dirt(conversion, entity, key);
        else if (sc_entity_is_light(entity))
            ignored = ignored && !is_among(key, lamp_keys);
        else
            ignored = ignored && (is_among(key, ignored_keys) ||
                                  (entity != conversion->world && is_among(key, "bounce")));
        if (ignored)
            sc_notes_name(conversion->notes, SC_NOTE_LIGHT_KEY, key);
    }
}

static double number_or_worlds(const ScConversion *conversion, const ScMapEntity *entity,
                               const char *name)
{
    return sc_light_number(conversion, entity, name,
                           sc_light_number(conversion, conversion->world, name, 0));
}

ScMapShading sc_entity_shading(const ScConversion *conversion, const ScMapEntity *entity,
                               bool casts_shadow)
{
    double crease = number_or_worlds(conversion, entity, "phong_angle");
    if (crease == 0 && number_or_worlds(conversion, entity, "phong") != 0)
        crease = DEFAULT_PHONG_ANGLE;
    const double shadow = sc_light_number(conversion, entity, "shadow shadowworldonly", 0);
    return (ScMapShading){
        .crease = (float)CLAMP(crease, 0, MAX_PHONG_ANGLE),
        .casts_shadow = shadow != 0 ? shadow > 0 : casts_shadow,
        .min_light = entity != conversion->world
                         ? sc_color_from_unit(sc_light_key_minimum(conversion, entity))
                         : (ScColor){0},
    };
}
