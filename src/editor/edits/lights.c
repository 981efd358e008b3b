#include "editor/edits/lights.h"

#include "editor/edits/commands.h"
#include "editor/edits/zones.h"
#include "model/game/zones.h"

#include <glib/gi18n.h>

#define FILL_TURN 120.0F /* degrees */
#define FILL_STRENGTH 0.4F

static const struct {
    const char *label;
    ScColor color;
    float full_radius, falloff_radius;
    bool flicker;
} lamps[SC_LAMP_COUNT] = {
    [SC_LAMP_TORCH] = {N_("Torch"), {0xff, 0x90, 0x40}, 1, 5, true},
    [SC_LAMP_FIRE] = {N_("Fire"), {0xff, 0x60, 0x20}, 1.5F, 7, true},
    [SC_LAMP_LAMP] = {N_("Lamp"), {0xd0, 0xb8, 0x80}, 1.5F, 6},
    [SC_LAMP_MAGIC] = {N_("Magic"), {0x98, 0x50, 0xff}, 1, 5},
    [SC_LAMP_MOON] = {N_("Moon"), {0x50, 0x68, 0xa0}, 3, 12},
    [SC_LAMP_GLOW] = {N_("Glow"), {0x40, 0xc0, 0x70}, 0.5F, 3},
};

const char *sc_lamp_label(ScLampPreset preset)
{
    return _(lamps[preset].label);
}

ScLight *sc_lamp_new(ScLampPreset preset, vec3s position)
{
    ScLight *light = sc_light_new();
    sc_text_set(&light->record.name, lamps[preset].label);
    light->position = position;
    light->color = lamps[preset].color;
    light->full_radius = lamps[preset].full_radius;
    light->falloff_radius = lamps[preset].falloff_radius;
    light->flicker = lamps[preset].flicker;
    return light;
}

bool sc_add_point_light(ScDocument *document, ScLampPreset preset, vec3s position, GError **error)
{
    return sc_add_and_select(document, _("Add Light"), SC_RECORD(sc_lamp_new(preset, position)),
                             error);
}

bool sc_add_directional_light(ScDocument *document, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    const ScBakeSettings *bake = sc_level_bake(level);
    int others = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);)
        others += sc_light_cast(walk.record)->type == SC_LIGHT_DIRECTIONAL;
    ScLight *light = sc_light_new();
    sc_text_set(&light->record.name, others == 0 ? "Sun" : "Fill light");
    light->type = SC_LIGHT_DIRECTIONAL;
    light->azimuth = sc_facing_wrapped(bake->sun_azimuth + others * FILL_TURN);
    light->elevation = bake->sun_elevation;
    light->color = others == 0 ? sc_light_color(bake->sun_color, bake->sun_strength)
                               : sc_light_color(bake->sky_color, FILL_STRENGTH);
    return sc_add_and_select(document, _("Add Directional Light"), SC_RECORD(light), error);
}
