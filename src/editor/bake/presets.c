#include "editor/bake/presets.h"

#include "model/level/level-query.h"

#include <glib/gi18n.h>

typedef struct {
    const char *word;
    const char *label;
    float azimuth, elevation, strength;
    ScColor sun, sky, ground;
    float ao_amount, ao_radius, shadow_light;
    ScColor minimum;
    bool point_lights;
} PresetLight;

typedef struct {
    ScFogMode fog_mode;
    float fog_start, fog_end; /* at detail Max */
    ScColor fog, ambient;
} PresetAtmosphere;

/* How far the fog reaches at detail Min, as a share of that at Max. */
#define MIN_DETAIL_SHARE 0.5F

/* clang-format off */
static const PresetLight lights[SC_PRESET_COUNT] = {
    [SC_PRESET_DAY] = {"day", N_("Day"), 135, 45, 0.8F,
        {0xff, 0xf2, 0xdd}, {0x80, 0x90, 0xb0}, {0x40, 0x38, 0x30}, 0.7F, 3, 0, {0x38, 0x34, 0x30}, true},
    [SC_PRESET_DUSK] = {"dusk", N_("Dusk"), 236, 17, 1.25F,
        {0xff, 0x9c, 0x58}, {0x60, 0x70, 0xb0}, {0x4c, 0x40, 0x54}, 0.65F, 3, 0.08F, {0x2c, 0x28, 0x3c}, true},
    [SC_PRESET_NIGHT] = {"night", N_("Night"), 60, 50, 0.35F,
        {0x98, 0xb0, 0xff}, {0x2c, 0x38, 0x64}, {0x14, 0x16, 0x24}, 0.6F, 3, 0.1F, {0x1c, 0x1c, 0x20}, true},
    [SC_PRESET_CAVE] = {"cave", N_("Cave"), 135, 80, 0,
        {0xff, 0xff, 0xff}, {0x48, 0x4c, 0x58}, {0x30, 0x2a, 0x28}, 0.8F, 4, 0, {0x2c, 0x28, 0x26}, true},
    [SC_PRESET_FLAT] = {"flat", N_("Flat"), 135, 45, 0,
        {0xff, 0xff, 0xff}, {0xff, 0xff, 0xff}, {0xff, 0xff, 0xff}, 0, 3, 0, {0, 0, 0}, false},
    [SC_PRESET_LEVEL_SUN] = {"level", N_("Level’s Sun")},
};

/* The fog and ambient light of each preset. */
static const PresetAtmosphere atmospheres[] = {
    [SC_PRESET_DAY] = {SC_FOG_PIXEL, 18, 30, {0xa8, 0xc0, 0xdc}, {0x78, 0x80, 0x90}},
    [SC_PRESET_DUSK] = {SC_FOG_PIXEL, 18, 30, {0x44, 0x3c, 0x6c}, {0x64, 0x60, 0x8c}},
    [SC_PRESET_NIGHT] = {SC_FOG_PIXEL, 8, 22, {0x0c, 0x10, 0x24}, {0x30, 0x38, 0x5c}},
    [SC_PRESET_CAVE] = {SC_FOG_PIXEL, 5, 16, {0x08, 0x08, 0x0c}, {0x3c, 0x3c, 0x44}},
    [SC_PRESET_FLAT] = {SC_FOG_NONE, 18, 30, {0x30, 0x38, 0x50}, {0xff, 0xff, 0xff}},
};
/* clang-format on */

const char *sc_preset_word(ScPreset preset)
{
    return lights[preset].word;
}

const char *sc_preset_label(ScPreset preset)
{
    return _(lights[preset].label);
}

bool sc_preset_find(const char *name, ScPreset *preset, GError **error)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (ScPreset each = 0; each < SC_PRESET_COUNT; each++) {
        *preset = each;
        if (g_ascii_strcasecmp(name, lights[each].word) == 0 ||
            g_ascii_strcasecmp(name, lights[each].label) == 0)
            return true;
        g_string_append_printf(words, "%s%s", each > 0 ? ", " : "", lights[each].word);
    }
    return sc_fail(error, SC_ERROR_INVALID, _("there is no preset “%s”; there are %s"), name,
                   words->str);
}

static bool take_level_sun(const ScLevel *level, ScBakeSettings *settings, GError **error)
{
    const ScLight *sun = sc_level_sun(level);
    if (sun == NULL)
        return sc_fail(error, SC_ERROR_INVALID, _("the level has no directional light"));
    /* It would shine twice. */
    if (sun->baked) {
        settings->directional_lights = true;
        settings->sun_strength = 0;
        return true;
    }
    const vec3s color = sc_color_doubled(sun->color);
    settings->sun_azimuth = sun->azimuth;
    settings->sun_elevation = sun->elevation;
    settings->sun_strength = glms_vec3_max(color);
    if (settings->sun_strength > 0)
        settings->sun_color = sc_color_from_unit(glms_vec3_divs(color, settings->sun_strength));
    return true;
}

bool sc_preset_apply(ScPreset preset, const ScLevel *level, ScBakeSettings *settings,
                     GError **error)
{
    if (preset == SC_PRESET_LEVEL_SUN)
        return take_level_sun(level, settings, error);
    const PresetLight *light = &lights[preset];
    /* As in a map, whose own suns the preset's then replaces. */
    const bool only_lights =
        settings->sun_strength == 0 && sc_light_intensity(settings->sky_color) == 0;
    if (only_lights && sc_level_sun(level) != NULL && sc_level_sun(level)->baked)
        settings->directional_lights = false;
    if (only_lights)
        settings->ao_on_lights = false;
    settings->sun_azimuth = light->azimuth;
    settings->sun_elevation = light->elevation;
    settings->sun_strength = light->strength;
    settings->sun_color = light->sun;
    settings->sky_color = light->sky;
    settings->ground_color = light->ground;
    settings->ao_amount = light->ao_amount;
    settings->ao_radius = light->ao_radius;
    settings->shadow_light = light->shadow_light;
    settings->min_light = light->minimum;
    settings->ambient_indoors = preset == SC_PRESET_FLAT;
    settings->point_lights = light->point_lights;
    return true;
}

bool sc_preset_apply_atmosphere(ScPreset preset, ScZone *zone)
{
    if (preset >= G_N_ELEMENTS(atmospheres))
        return false;
    const PresetAtmosphere *atmosphere = &atmospheres[preset];
    zone->fog_mode = atmosphere->fog_mode;
    zone->fog_max[0] = atmosphere->fog_start;
    zone->fog_max[1] = atmosphere->fog_end;
    zone->fog_min[0] = atmosphere->fog_start * MIN_DETAIL_SHARE;
    zone->fog_min[1] = atmosphere->fog_end * MIN_DETAIL_SHARE;
    zone->fog_color = atmosphere->fog;
    zone->ambient = atmosphere->ambient;
    return true;
}
