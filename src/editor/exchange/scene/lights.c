#include "editor/exchange/scene/lights.h"

/* Exporters give one lamp intensities that differ a thousandfold, so the reach of a light without a
 * range grows only with the fourth root: 3 cells at intensity 1, 7.5 at 40, 20 from 2,000. */
#define REACH_AT_ONE 3.0F
#define MIN_REACH 2.0F
#define MAX_REACH 20.0F
/* Of the falloff radius. */
#define FULL_SHARE 0.2F
/* What bytes 1 and 255 mean. */
#define MIN_STRENGTH (2.0F / UINT8_MAX)
#define MAX_STRENGTH 2.0F
/* A brighter lamp than this times MAX_STRENGTH is meant for a camera's exposure. */
#define MAX_EXTRA_STRENGTH 2.0F
/* In lux; a little over what MAX_STRENGTH exports as. More is real daylight, such as Blender's 683
 * for a sun of strength 1, and is meant to be seen through a camera's exposure. */
#define DAYLIGHT 16

/* How bright a white matt surface looks under this many lux, in display space. An export does the
 * reverse. */
static float brightness_under(float lux)
{
    return sc_linear_to_srgb(lux / (float)G_PI);
}

static ScColor color_of(vec3s hue, float strength)
{
    return sc_color_from_doubled(
        glms_vec3_scale(hue, glm_clamp(strength, MIN_STRENGTH, MAX_STRENGTH)));
}

static bool convert(const ScSource *source, const ScSourceNode *node, const ScSourceLight *given,
                    ScLight *light)
{
    const float intensity = glms_vec3_max(given->color);
    if (!(intensity > 0) || given->type == SC_SOURCE_LIGHT_OTHER)
        return false;
    vec3s hue = glms_vec3_divs(given->color, intensity);
    hue = given->is_linear ? sc_display_color(hue) : hue;
    const float cell = source->options.cell_size;
    light->position = sc_matrix_point(&node->matrix, glms_vec3_divs(given->position, cell));
    const vec3s travel = glms_mat4_mulv3(node->matrix, given->direction, 0);
    if (given->type == SC_SOURCE_LIGHT_DIRECTIONAL || given->type == SC_SOURCE_LIGHT_SPOT)
        sc_direction_to_angles(glms_vec3_negate(travel), &light->azimuth, &light->elevation);
    if (given->type == SC_SOURCE_LIGHT_DIRECTIONAL) {
        const bool measured = given->is_photometric && intensity <= DAYLIGHT;
        light->type = SC_LIGHT_DIRECTIONAL;
        light->color = color_of(hue, measured ? brightness_under(intensity) : MIN(intensity, 1));
        return true;
    }
    if (given->type == SC_SOURCE_LIGHT_SPOT) {
        light->type = SC_LIGHT_SPOT;
        light->cone[1] = glm_clamp(roundf(100 * glm_deg(given->cone[1])) / 100, 0, 180);
        light->cone[0] = glm_clamp(roundf(100 * glm_deg(given->cone[0])) / 100, 0, light->cone[1]);
    }
    if (given->type == SC_SOURCE_LIGHT_AREA)
        sc_notes_name(source->notes, SC_NOTE_MADE_POINT_LIGHT, node->name);
    if (given->range > 0) {
        /* The inverse square and the straight ramp meet half-way down the ramp. */
        const float halfway = given->range * (1 + FULL_SHARE) / 2;
        const float brightness = 2 * brightness_under(intensity / (halfway * halfway));
        light->color = color_of(hue, brightness);
        light->strength = glm_clamp(brightness / MAX_STRENGTH, 1, MAX_EXTRA_STRENGTH);
        light->falloff_radius = MIN(given->range / cell, SC_MAX_COORDINATE);
    } else {
        /* The bake halves a point light, so this shows a surface in its own colours. The reach is
         * meant to suit the level, so it is in cells. */
        light->color = color_of(hue, MAX_STRENGTH);
        light->falloff_radius =
            glm_clamp(REACH_AT_ONE * sqrtf(sqrtf(intensity)), MIN_REACH, MAX_REACH);
    }
    light->full_radius = FULL_SHARE * light->falloff_radius;
    return true;
}

void sc_lights_add(ScSource *source, ScSourceNode *node, const ScSourceLight *given)
{
    node->is_fixture = true;
    if (source->options.as_character)
        return;
    if (source->options.as_piece) {
        sc_notes_count(source->notes, SC_NOTE_LIGHTS_OF_PIECE, 1);
        return;
    }
    if (node->hidden) {
        sc_notes_name(source->notes, SC_NOTE_UNUSABLE_LIGHT, node->name);
        return;
    }
    g_autoptr(ScLight) light = sc_light_new();
    sc_text_set(&light->record.name, node->name);
    if (!convert(source, node, given, light) ||
        !sc_level_put(source->level, SC_RECORD(light), NULL))
        sc_notes_name(source->notes, SC_NOTE_UNUSABLE_LIGHT, node->name);
    else if (sc_light_is_local(light))
        sc_source_add_member(source, node, SC_RECORD(light));
}
