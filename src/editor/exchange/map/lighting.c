/* The bake settings and the fog of a map. Its keys mean what they do to the ericw-tools compiler.
 */
#include "editor/exchange/map/light-keys.h"
#include "editor/exchange/map/lights.h"

#define DEFAULT_DIRT_DEPTH 128
/* Dirt counts a hit the less the further it is, and occlusion counts all within its radius alike.
 */
#define DIRT_RADIUS_SHARE 0.5
/* Quake's engines leave exp(-(density * distance / 64)^2) of a surface. A straight ramp is nearest
 * to that when it runs between these values of the bracket. */
#define FOG_SCALE 64.0
#define FOG_START 0.15
#define FOG_END 1.6

static double world_number(const ScConversion *conversion, const char *names, double fallback)
{
    return sc_light_number(conversion, conversion->world, names, fallback);
}

static double within_range(const char *key, double value)
{
    const ScProperty *property = sc_record_property(SC_KIND_BAKE, key);
    return CLAMP(value, property->min, property->max);
}

/* Only final quality lets light through their holes. */
static bool has_fences(const ScConversion *conversion)
{
    for (guint i = 0; i < conversion->surface->len; i++) {
        const ScMapSide *side = sc_map_side_of(conversion->surface->pdata[i]);
        if (side->shading.casts_shadow && sc_face_role(side->face->texture) == SC_FACE_CUTOUT)
            return true;
    }
    return false;
}

static void set_bounces(const ScConversion *conversion, ScBakeSettings *bake)
{
    const double scale = world_number(conversion, "bouncescale", 1);
    bake->bounces =
        scale > 0 ? (int32_t)within_range("bounces", world_number(conversion, "bounce", 0)) : 0;
    /* Textures tint the light wholly or not at all. */
    if (bake->bounces > 0 && world_number(conversion, "bouncecolorscale", 0) < 0.5)
        bake->bounce_albedo = (float)within_range("bounce_albedo", SC_MAP_ALBEDO * scale);
    if (bake->bounces > 0 || has_fences(conversion))
        bake->quality = SC_QUALITY_FINAL;
}

static void set_dirt(const ScConversion *conversion, ScBakeSettings *bake)
{
    const double depth = world_number(conversion, "dirtdepth", DEFAULT_DIRT_DEPTH);
    bake->ao_on_lights = world_number(conversion, "dirt dirty", 0) > 0;
    bake->ao_amount = (float)within_range(
        "ao_amount", bake->ao_on_lights ? world_number(conversion, "dirtscale", 1) : 0);
    bake->ao_radius =
        (float)within_range("ao_radius", DIRT_RADIUS_SHARE * depth / conversion->options.cell_size);
}

/* All of a map's light comes from its lights. */
static ScBakeSettings *bake_settings_of(const ScConversion *conversion)
{
    ScBakeSettings *bake = sc_bake_settings_new();
    bake->sun_strength = 0;
    bake->sky_color = bake->ground_color = (ScColor){0};
    bake->min_light = sc_color_from_unit(sc_light_key_minimum(conversion, conversion->world));
    bake->brightness = (float)within_range(
        "brightness", world_number(conversion, "range", SC_MAP_RANGE) / SC_MAP_RANGE);
    bake->gamma = (float)within_range("gamma", world_number(conversion, "gamma", 1));
    bake->keeps_hue = true;
    /* There is no ambient light to keep out, so no rays need look for the way. */
    bake->ambient_indoors = true;
    set_dirt(conversion, bake);
    set_bounces(conversion, bake);
    return bake;
}

static void set_fog(const ScConversion *conversion, ScZone *start)
{
    const ScMapEntity *world = conversion->world;
    const char *value = sc_map_value(world, "fog")[0] != '\0' ? sc_map_value(world, "fog")
                                                              : sc_map_value(world, "_fog");
    /* Density and colour; DarkPlaces takes five more. */
    double numbers[9] = {0, 0.3, 0.3, 0.3};
    if (sc_map_numbers(value, numbers, G_N_ELEMENTS(numbers)) == 0 && value[0] != '\0') {
        sc_notes_line(conversion->notes, SC_NOTE_BAD_VALUE, world->line, "fog");
        return;
    }
    if (numbers[0] <= 0)
        return;
    const double depth = FOG_SCALE / numbers[0] / conversion->options.cell_size;
    start->fog_mode = SC_FOG_PIXEL;
    start->fog_color = sc_color_from_unit(sc_vec3(numbers[1], numbers[2], numbers[3]));
    start->fog_min[0] = start->fog_max[0] = MIN(FOG_START * depth, SC_MAX_COORDINATE / 2);
    start->fog_min[1] = start->fog_max[1] = MIN(FOG_END * depth, SC_MAX_COORDINATE);
}

bool sc_map_lights_import(ScConversion *conversion, ScZone *start, GError **error)
{
    set_fog(conversion, start);
    g_autoptr(ScBakeSettings) bake = bake_settings_of(conversion);
    /* A block-out with no light of any kind keeps the daylight of a new level. */
    if (!sc_map_lights_put(conversion) && sc_light_intensity(bake->min_light) == 0)
        return true;
    start->ambient = bake->min_light;
    /* Doors and lifts then get the light and the shadows of their place. */
    g_autoptr(ScSettings) settings =
        (ScSettings *)sc_record_copy(&sc_level_settings(conversion->level)->record);
    for (guint i = 0; i < conversion->entities->len; i++) {
        const ScMapEntity *entity = conversion->entities->pdata[i];
        settings->probes |= g_str_has_prefix(sc_map_value(entity, "classname"), "func_");
    }
    return sc_level_put(conversion->level, SC_RECORD(bake), error) &&
           sc_level_put(conversion->level, SC_RECORD(settings), error);
}
