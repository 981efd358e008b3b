#include "model/records/light.h"

#include "model/records/placed.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScLight, field)
/* The outer share of the falloff radius, over which the inverse curves fade to nothing. */
#define FADE_SHARE 0.2F
/* Cosines within this of 0 are of light along a surface, but for rounding. */
#define PARALLEL 1e-4F

static const ScChoice types[] = {
    {"point", N_("Point")},
    {"directional", N_("Directional")},
    {"negative", N_("Negative")},
    {"spot", N_("Spot")},
    {0},
};

static const ScChoice falloffs[] = {
    {"linear", N_("Linear")},
    {"inverse", N_("Inverse")},
    {"inverse_square", N_("Inverse square")},
    {"soft_inverse_square", N_("Soft inverse square")},
    {0},
};

static const ScChoice blends[] = {
    {"add", N_("Add")},
    {"subtract", N_("Subtract")},
    {"minimum", N_("Minimum")},
    {0},
};

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    {"type", N_("Type"), N_("A negative light darkens; an unknown type is kept and ignored"),
     SC_VALUE_CHOICE, AT(type), .choices = types, .flags = SC_PROPERTY_OPEN_CHOICE},
    {"position", N_("Position"), N_("Where a light that is not directional is"), SC_VALUE_FLOAT,
     AT(position), .count = 3, .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE,
     .unit = N_("cells"), .flags = SC_PROPERTY_PLACEMENT},
    {"color", N_("Colour"), N_("A byte of 128 is full strength, and 255 doubles it"),
     SC_VALUE_COLOR, AT(color), "\"#808080\""},
    {"strength", N_("Strength"), N_("What the colour is multiplied by"), SC_VALUE_FLOAT,
     AT(strength), "1", .max = SC_MAX_LIGHT_STRENGTH, .soft_max = 8},
    {"temperature", N_("Temperature"),
     N_("Tints the colour: 1900 is a candle, 3000 a bulb, 6500 white and 10000 a blue sky"),
     SC_VALUE_FLOAT, AT(temperature),
     G_STRINGIFY(SC_WHITE_TEMPERATURE), .min = 1000, .max = 40000, .soft_max = 12000,
                 .unit = N_("kelvin")},
     {"falloff", N_("Falloff"), N_("How the light weakens beyond the full radius"), SC_VALUE_CHOICE,
      AT(falloff), .choices = falloffs},
     {"full_radius", N_("Full radius"), N_("The light has full strength up to here"),
      SC_VALUE_FLOAT, AT(full_radius), "1", .max = SC_MAX_COORDINATE, .soft_max = 16,
      .unit = N_("cells")},
     {"falloff_radius", N_("Falloff radius"), N_("The light has faded to nothing here"),
      SC_VALUE_FLOAT, AT(falloff_radius), "5", .max = SC_MAX_COORDINATE, .soft_max = 32,
      .unit = N_("cells")},
     {"flicker", N_("Flicker"), N_("Whether the game varies its strength from frame to frame"),
      SC_VALUE_BOOL, AT(flicker)},
     {"azimuth", N_("Azimuth"),
      N_("Where a directional or spot light comes from, clockwise from north"), SC_VALUE_FLOAT,
      AT(azimuth), "135", .min = -360, .max = 360, .unit = N_("degrees"),
      .flags = SC_PROPERTY_PLACEMENT},
     {"elevation", N_("Elevation"), N_("How steeply it comes down; at 90 it shines straight down"),
      SC_VALUE_FLOAT, AT(elevation), "45", .min = -90, .max = 90, .unit = N_("degrees"),
      .flags = SC_PROPERTY_PLACEMENT},
     {"cone", N_("Cone"),
      N_("A spot is full inside the first half-angle, and dark outside the second"), SC_VALUE_FLOAT,
      AT(cone), "[20, 30]", .count = 2, .max = 180, .unit = N_("degrees")},
     {"casts_shadow", N_("Shadows"), N_("If not, its baked light passes through everything"),
      SC_VALUE_BOOL, AT(casts_shadow), "true"},
     {"source_size", N_("Source size"),
      N_("The radius of the lamp itself; more softens its shadows"), SC_VALUE_FLOAT,
      AT(source_size), .max = 100, .soft_max = 2, .unit = N_("cells")},
     {"source_angle", N_("Source size"),
      N_("The radius of a directional light in the sky; more softens its shadows"), SC_VALUE_FLOAT,
      AT(source_angle), .max = 45, .unit = N_("degrees")},
     {"baked", N_("Baked"),
      N_("Whether a directional light lights the level too, and not only objects"), SC_VALUE_BOOL,
      AT(baked)},
     {"dome", N_("Dome"),
      N_("Whether a directional light comes from the whole half of the sky round its direction"),
      SC_VALUE_BOOL, AT(dome)},
     {"grazing", N_("Grazing light"),
      N_("The share that a surface gets when the light only grazes it"), SC_VALUE_FLOAT,
      AT(grazing), .max = 1},
     {"blend", N_("Blend"),
      N_("Whether it adds its light, takes it away, or raises what is darker to it"),
      SC_VALUE_CHOICE, AT(blend), .choices = blends},
     {"off", N_("Switched off"), N_("Whether it gives no light until the game switches it on"),
      SC_VALUE_BOOL, AT(off)},
     SC_EDITING_PROPERTIES(ScLight), SC_NODE_PROPERTIES, SC_TARGET_NAME_PROPERTY,
     SC_IMPORT_PROPERTIES, {0},
};

static void transform(ScRecord *record, const mat4s *matrix)
{
    ScLight *light = (ScLight *)record;
    light->position = sc_matrix_point(matrix, light->position);
    sc_matrix_turn_angles(matrix, &light->azimuth, &light->elevation);
}

static ScBounds bounds(const ScRecord *record)
{
    const ScLight *light = sc_light_cast(record);
    return sc_light_is_local(light) ? (ScBounds){light->position, light->position}
                                    : sc_bounds_empty();
}

const ScRecordType sc_light_type = {"lights",
                                    N_("Light"),
                                    sizeof(ScLight),
                                    properties,
                                    .transform = transform,
                                    .bounds = bounds,
                                    .icon = "sconce-light-symbolic"};

bool sc_light_is_local(const ScLight *light)
{
    return light->type == SC_LIGHT_POINT || light->type == SC_LIGHT_NEGATIVE ||
           light->type == SC_LIGHT_SPOT;
}

bool sc_light_is_baked(const ScLight *light, bool point_lights)
{
    if (light->off)
        return false;
    return light->type == SC_LIGHT_DIRECTIONAL ? light->baked
                                               : point_lights && sc_light_is_local(light);
}

/* The colour of a black body in display space, with its brightest channel at 1: Planck's law at
 * one wavelength for each channel, relative to white. */
static vec3s color_at_temperature(float kelvin)
{
    static const float micrometres[3] = {0.63F, 0.53F, 0.44F};
    const float radiation_constant = 14388; /* the second, in micrometre kelvin */
    if (kelvin == SC_WHITE_TEMPERATURE)
        return glms_vec3_one();
    vec3s color;
    for (int i = 0; i < 3; i++) {
        const float scale = radiation_constant / micrometres[i];
        color.raw[i] = expm1f(scale / SC_WHITE_TEMPERATURE) / expm1f(scale / kelvin);
    }
    color = glms_vec3_divs(color, glms_vec3_max(color));
    return sc_vec3(sc_linear_to_srgb(color.r), sc_linear_to_srgb(color.g),
                   sc_linear_to_srgb(color.b));
}

static vec3s tinted_color(const ScLight *light)
{
    return glms_vec3_mul(sc_color_doubled(light->color), color_at_temperature(light->temperature));
}

vec3s sc_light_emission(const ScLight *light)
{
    vec3s color = tinted_color(light);
    if (light->type == SC_LIGHT_NEGATIVE)
        color = glms_vec3_scale(glms_vec3_adds(color, 1), -0.5F);
    else if (light->blend == SC_LIGHT_SUBTRACT)
        color = glms_vec3_negate(color);
    return glms_vec3_scale(color, light->off ? 0 : light->strength);
}

ScColor sc_light_tint(const ScLight *light)
{
    return sc_light_hue(sc_color_from_doubled(tinted_color(light)));
}

ScLightSource sc_light_source(const ScLight *light)
{
    ScLightSource source = {
        .type = light->type,
        .falloff = light->falloff,
        .emission = sc_light_emission(light),
        .position = light->position,
        .full_radius = light->full_radius,
        .falloff_radius = light->falloff_radius,
        .grazing = light->grazing,
        .dome = light->dome && light->type == SC_LIGHT_DIRECTIONAL,
    };
    if (light->type == SC_LIGHT_DIRECTIONAL || light->type == SC_LIGHT_SPOT)
        source.to_light = sc_direction_from_angles(light->azimuth, light->elevation);
    for (int i = 0; light->type == SC_LIGHT_SPOT && i < 2; i++)
        source.cone_cosines[i] = cosf(glm_rad(light->cone[i]));
    return source;
}

static float falloff(const ScLightSource *source, float distance)
{
    const float end = source->falloff_radius;
    if (distance >= end)
        return 0;
    const bool full = distance <= source->full_radius;
    if (source->falloff == SC_LIGHT_FALLOFF_LINEAR)
        return full ? 1 : (end - distance) / (end - source->full_radius);
    float ratio = full ? 1 : source->full_radius / distance;
    if (source->falloff == SC_LIGHT_FALLOFF_SOFT_INVERSE_SQUARE && distance > 0)
        ratio = source->full_radius / (source->full_radius + distance);
    const float fade = MIN((end - distance) / (FADE_SHARE * end), 1);
    return fade * (source->falloff == SC_LIGHT_FALLOFF_INVERSE ? ratio : ratio * ratio);
}

/* `cosine` is of the angle from a spot's axis. An inner angle past the outer gives a hard edge. */
static float cone(const ScLightSource *source, float cosine)
{
    const float inner = source->cone_cosines[0];
    const float outer = source->cone_cosines[1];
    if (cosine < outer)
        return 0;
    return cosine >= inner ? 1 : (cosine - outer) / (inner - outer);
}

float sc_light_slant(const ScLightSource *source, float cosine)
{
    /* A sun that shines straight down grazes walls, but a lamp in a floor's plane is below it. */
    const bool grazes = cosine > (source->type == SC_LIGHT_DIRECTIONAL ? -PARALLEL : PARALLEL);
    return MAX(cosine, 0) * (1 - source->grazing) + (grazes ? source->grazing : 0);
}

vec3s sc_light_source_at(const ScLightSource *source, vec3s point, vec3s normal)
{
    /* Half of a dome is in sight from the side, and its mean cosine is a half. */
    if (source->dome)
        return glms_vec3_scale(source->emission,
                               sc_light_slant(source, 0.5F) *
                                   (0.5F + 0.5F * glms_vec3_dot(normal, source->to_light)));
    if (source->type == SC_LIGHT_DIRECTIONAL)
        return glms_vec3_scale(source->emission,
                               sc_light_slant(source, glms_vec3_dot(normal, source->to_light)));
    const vec3s to_light = glms_vec3_sub(source->position, point);
    const float distance = glms_vec3_norm(to_light);
    const float facing = distance > 0 ? glms_vec3_dot(normal, to_light) / distance : 1;
    float share = falloff(source, distance) * sc_light_slant(source, facing);
    if (source->type == SC_LIGHT_SPOT && distance > 0)
        share *= cone(source, fmaxf(glms_vec3_dot(source->to_light, to_light) / distance, -1));
    return glms_vec3_scale(source->emission, share);
}

vec3s sc_light_at(const ScLight *light, vec3s point, vec3s normal)
{
    const ScLightSource source = sc_light_source(light);
    return sc_light_source_at(&source, point, normal);
}

ScColor sc_light_hue(ScColor color)
{
    const float intensity = sc_light_intensity(color);
    return sc_color_from_unit(intensity > 0 ? glms_vec3_divs(sc_color_doubled(color), intensity)
                                            : glms_vec3_one());
}

float sc_light_intensity(ScColor color)
{
    return glms_vec3_max(sc_color_doubled(color));
}

ScColor sc_light_color(ScColor hue, float intensity)
{
    return sc_color_from_doubled(glms_vec3_scale(sc_color_unit(hue), intensity));
}
