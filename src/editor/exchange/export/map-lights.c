#include "editor/exchange/export/map-lights.h"

#include "editor/exchange/export/map-brushes.h"
#include "editor/exchange/map/conversion.h"

/* A light that is at full strength nearly all the way would need an endless level. */
#define MAX_STEEPNESS 16.0
#define FLICKER_STYLE 1

static void add_numbers(GStrvBuilder *keys, const char *key, const double *numbers, int count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sc_map_append_numbers(text, numbers, count);
    g_strv_builder_add_many(keys, key, text->str, NULL);
}

static void add_number(GStrvBuilder *keys, const char *key, double number)
{
    add_numbers(keys, key, &number, 1);
}

/* Adds the hue, and returns the level. 1 in `light` shows a texture as it is. */
static double add_color(GStrvBuilder *keys, const char *key, vec3s light)
{
    const vec3s size = glms_vec3_abs(light);
    const double peak = MAX(glms_vec3_max(size), FLT_MIN);
    add_numbers(keys, key, (const double[]){size.r / peak, size.g / peak, size.b / peak}, 3);
    return (glms_vec3_min(light) < 0 ? -peak : peak) * SC_MAP_FULL_LEVEL;
}

/* The yaw and pitch of the way that a light shines. */
static void add_mangle(GStrvBuilder *keys, const char *key, float azimuth, float elevation)
{
    add_numbers(keys, key, (const double[]){fmod(630 - azimuth, 360), -elevation, 0}, 3);
}

GStrv sc_map_keys_of_bake(const ScBakeSettings *bake)
{
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    if (bake->sun_strength > 0) {
        const vec3s sun = glms_vec3_scale(sc_color_unit(bake->sun_color), bake->sun_strength);
        add_number(keys, "_sunlight", add_color(keys, "_sunlight_color", sun));
        add_mangle(keys, "_sunlight_mangle", bake->sun_azimuth, bake->sun_elevation);
        add_number(keys, "_anglescale", 1);
    }
    if (sc_light_intensity(bake->min_light) > 0)
        add_number(keys, "_minlight",
                   add_color(keys, "_minlight_color", sc_color_unit(bake->min_light)));
    if (bake->brightness != 1)
        add_number(keys, "_range", SC_MAP_RANGE * bake->brightness);
    if (bake->gamma != 1)
        add_number(keys, "_gamma", bake->gamma);
    if (bake->ao_on_lights && bake->ao_amount > 0) {
        add_number(keys, "_dirt", 1);
        add_number(keys, "_dirtscale", bake->ao_amount);
    }
    if (bake->quality == SC_QUALITY_FINAL && bake->bounces > 0)
        add_number(keys, "_bounce", bake->bounces);
    if (bake->quality == SC_QUALITY_FINAL && bake->bounces > 0 && bake->bounce_albedo > 0)
        add_number(keys, "_bouncescale", bake->bounce_albedo / SC_MAP_ALBEDO);
    return g_strv_builder_end(keys);
}

static double in_units(const ScLevel *level, float cells)
{
    return sc_map_point(level, sc_vec3(cells, 0, 0)).x;
}

static void add_curve(GStrvBuilder *keys, const ScLevel *level, const ScLight *light, double size)
{
    static const ScMapDelay delays[] = {
        [SC_LIGHT_FALLOFF_INVERSE] = SC_DELAY_INVERSE,
        [SC_LIGHT_FALLOFF_INVERSE_SQUARE] = SC_DELAY_INVERSE_SQUARE,
        [SC_LIGHT_FALLOFF_SOFT_INVERSE_SQUARE] = SC_DELAY_SOFT_INVERSE_SQUARE,
    };
    const double end = MAX(in_units(level, light->falloff_radius), 1);
    double full = in_units(level, light->full_radius);
    if (light->blend == SC_LIGHT_MINIMUM) {
        add_number(keys, "delay", SC_DELAY_MINIMUM);
    } else if (light->falloff != SC_LIGHT_FALLOFF_LINEAR) {
        add_number(keys, "delay", delays[light->falloff]);
        add_number(keys, "wait", SC_MAP_INVERSE_SCALE / MAX(full, SC_PLANE_EPSILON));
    } else {
        full = MIN(full, end * (1 - 1 / MAX_STEEPNESS));
        size *= end / (end - full);
        add_number(keys, "wait", fabs(size) / end);
    }
    add_number(keys, "light", size);
    if (full > 0)
        add_number(keys, "_" SC_MAP_FULL_RADIUS_KEY, full);
}

GStrv sc_map_keys_of_light(const ScLevel *level, const ScLight *light)
{
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    const bool local = sc_light_is_local(light);
    const ScPoint origin = sc_map_point(level, light->position);
    add_numbers(keys, "origin", origin.raw, 3);
    ScLight lit = *light;
    lit.off = false;
    /* The bake halves a local light. */
    const double size =
        add_color(keys, "_color", glms_vec3_scale(sc_light_emission(&lit), local ? 0.5F : 1));
    add_number(keys, "_anglescale", 1 - light->grazing);
    if (local) {
        add_curve(keys, level, light, size);
    } else {
        const char *dome = light->elevation >= 0 ? "_sunlight2" : "_sunlight3";
        add_number(keys, light->dome ? dome : "_sun", 1);
        add_number(keys, "light", size);
    }
    if (light->type == SC_LIGHT_SPOT || (!local && !light->dome))
        add_mangle(keys, "mangle", light->azimuth, light->elevation);
    if (light->type == SC_LIGHT_SPOT) {
        add_number(keys, "angle", 2 * light->cone[1]);
        add_number(keys, "_softangle", 2 * MAX(light->cone[0], SC_PLANE_EPSILON));
    }
    if (light->flicker)
        add_number(keys, "style", FLICKER_STYLE);
    if (light->off)
        add_number(keys, "_nostaticlight", 1);
    return g_strv_builder_end(keys);
}
