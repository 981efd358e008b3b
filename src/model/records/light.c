#include "model/records/light.h"

#include "model/records/placed.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScLight, field)

static const ScChoice types[] = {
    {"point", N_("Point")},
    {"directional", N_("Directional")},
    {"negative", N_("Negative")},
    {0},
};

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    {"type", N_("Type"), N_("A negative light darkens; an unknown type is kept and ignored"),
     SC_VALUE_CHOICE, AT(type), .choices = types, .flags = SC_PROPERTY_OPEN_CHOICE},
    {"position", N_("Position"), N_("Where a point or negative light is"), SC_VALUE_FLOAT,
     AT(position), .count = 3, .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE,
     .unit = N_("cells"), .flags = SC_PROPERTY_PLACEMENT},
    {"color", N_("Colour"), N_("A byte of 128 is full strength, and 255 doubles it"),
     SC_VALUE_COLOR, AT(color), "\"#808080\""},
    {"full_radius", N_("Full radius"), N_("The light has full strength up to here"), SC_VALUE_FLOAT,
     AT(full_radius), "1", .max = SC_MAX_COORDINATE, .soft_max = 16, .unit = N_("cells")},
    {"falloff_radius", N_("Falloff radius"), N_("The light has faded to nothing here"),
     SC_VALUE_FLOAT, AT(falloff_radius), "5", .max = SC_MAX_COORDINATE, .soft_max = 32,
     .unit = N_("cells")},
    {"flicker", N_("Flicker"), N_("Whether the game varies its strength from frame to frame"),
     SC_VALUE_BOOL, AT(flicker)},
    {"azimuth", N_("Azimuth"), N_("Where a directional light stands, clockwise from north"),
     SC_VALUE_FLOAT, AT(azimuth), "135", .min = -360, .max = 360, .unit = N_("degrees"),
     .flags = SC_PROPERTY_PLACEMENT},
    {"elevation", N_("Elevation"), N_("A directional light's height above the horizon"),
     SC_VALUE_FLOAT, AT(elevation), "45", .min = -90, .max = 90, .unit = N_("degrees"),
     .flags = SC_PROPERTY_PLACEMENT},
    SC_EDITING_PROPERTIES(ScLight),
    SC_NODE_PROPERTIES,
    SC_IMPORT_PROPERTIES,
    {0},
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
    return light->type == SC_LIGHT_POINT || light->type == SC_LIGHT_NEGATIVE;
}

static float falloff(const ScLight *light, float distance)
{
    if (distance >= light->falloff_radius)
        return 0;
    if (distance <= light->full_radius)
        return 1;
    return (light->falloff_radius - distance) / (light->falloff_radius - light->full_radius);
}

vec3s sc_light_at(const ScLight *light, vec3s point, vec3s normal)
{
    const vec3s to_light = glms_vec3_sub(light->position, point);
    const float distance = glms_vec3_norm(to_light);
    const float facing = distance > 0 ? glms_vec3_dot(normal, to_light) / distance : 1;
    vec3s color = sc_color_doubled(light->color);
    if (light->type == SC_LIGHT_NEGATIVE)
        color = glms_vec3_scale(glms_vec3_adds(color, 1), -0.5F);
    return glms_vec3_scale(color, falloff(light, distance) * MAX(facing, 0));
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
