#include "editor/edits/lights.h"

#include "editor/bake/presets.h"
#include "editor/edits/commands.h"
#include "editor/edits/motion.h"
#include "editor/edits/zones.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"
#include "model/level/overrides.h"

#include <glib/gi18n.h>

#define FILL_TURN 120.0F /* degrees */
#define FILL_STRENGTH 0.4F
/* In cells: how far off a surface a new light is put, and what that is rounded to. */
#define LAMP_HEIGHT 1.0F
#define SPOT_HEIGHT 2.5F
#define SPOT_GAP 0.25F
#define POSITION_STEP 0.125F
#define AREA_BLEND 1.0F
#define AREA_SIZE sc_vec3(8, 4, 8)
#define MIN_AREA_SIZE 1.0F

static const struct {
    const char *label;
    ScColor color;
    float strength, full_radius, falloff_radius;
    bool flicker;
} lamps[SC_LAMP_COUNT] = {
    [SC_LAMP_TORCH] = {N_("Torch"), {0xff, 0x90, 0x40}, 2, 1, 5, true},
    [SC_LAMP_FIRE] = {N_("Fire"), {0xff, 0x60, 0x20}, 2, 1.5F, 7, true},
    [SC_LAMP_LAMP] = {N_("Lamp"), {0xd0, 0xb8, 0x80}, 1.75F, 1.5F, 6},
    [SC_LAMP_MAGIC] = {N_("Magic"), {0x98, 0x50, 0xff}, 1.5F, 1, 5},
    [SC_LAMP_MOON] = {N_("Moon"), {0x50, 0x68, 0xa0}, 1.5F, 3, 12},
    [SC_LAMP_GLOW] = {N_("Glow"), {0x40, 0xc0, 0x70}, 1.5F, 0.5F, 3},
};

const char *sc_lamp_label(ScLampPreset preset)
{
    return _(lamps[preset].label);
}

void sc_spot_aim(ScLight *spot, vec3s target)
{
    sc_direction_to_angles(glms_vec3_sub(spot->position, target), &spot->azimuth, &spot->elevation);
    spot->azimuth = sc_snap(spot->azimuth, 0.1F);
    spot->elevation = glm_clamp(sc_snap(spot->elevation, 0.1F), -90, 90);
}

ScLight *sc_lamp_new_over(const ScProfile *profile, ScLampPreset preset, ScLightType type,
                          vec3s foot, vec3s normal)
{
    ScLight *light = sc_light_new();
    sc_text_set(&light->record.name, lamps[preset].label);
    const bool on_ground = normal.y == 1;
    const float height = type != SC_LIGHT_SPOT ? LAMP_HEIGHT : on_ground ? SPOT_HEIGHT : SPOT_GAP;
    light->type = type;
    light->position = sc_snap_vector(sc_vec3_step(foot, normal, height), POSITION_STEP);
    /* The presets suit a game that shows all 255 steps, and would burn out in one that does not. */
    light->strength =
        lamps[preset].strength * (float)MAX(profile->max_light - 1, 1) / (UINT8_MAX - 1);
    light->color = lamps[preset].color;
    light->full_radius = lamps[preset].full_radius;
    light->falloff_radius = lamps[preset].falloff_radius;
    light->flicker = lamps[preset].flicker;
    if (type == SC_LIGHT_SPOT) {
        /* It stands further from what it lights. */
        light->full_radius *= 2;
        light->falloff_radius *= 2;
        const vec3s down = sc_vec3(0, -1, 0);
        sc_spot_aim(light,
                    glms_vec3_add(light->position, on_ground ? down : glms_vec3_add(normal, down)));
    }
    return light;
}

ScLightArea *sc_cave_area_new(ScBounds box)
{
    static const char *const keys[] = {"sun_strength", "sky_color", "ground_color", "min_light"};
    ScLightArea *area = sc_light_area_new();
    area->placed.transform.position = sc_middle_of_base(box);
    area->placed.transform.scale = sc_bounds_size(box);
    area->blend = AREA_BLEND;
    g_autoptr(ScBakeSettings) cave = sc_bake_settings_new();
    sc_preset_apply(SC_PRESET_CAVE, NULL, cave, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        sc_record_overrides_set(&area->bake, sc_record_property(SC_KIND_BAKE, keys[i]),
                                &cave->record);
    return area;
}

bool sc_add_light_area(ScDocument *document, vec3s place, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    const ScSelection *selection = sc_document_selection(document);
    ScBounds box = sc_bounds_empty();
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        const ScRecord *record = sc_level_find(level, sc_selection_keys(selection)[i]);
        if (record->kind == SC_KIND_GROUP || sc_tile_or_brush(record) != NULL)
            box = sc_bounds_union(box, sc_level_bounds_of(level, record));
    }
    if (sc_bounds_is_empty(box)) {
        box.min = glms_vec3_sub(place, glms_vec3_mul(AREA_SIZE, sc_vec3(0.5F, 0, 0.5F)));
        box.max = glms_vec3_add(box.min, AREA_SIZE);
    }
    box.max = glms_vec3_maxv(box.max, glms_vec3_adds(box.min, MIN_AREA_SIZE));
    return sc_add_and_select(document, _("Add Light Area"), SC_RECORD(sc_cave_area_new(box)),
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
    /* The bake has the first already, as its sun. */
    light->baked = others > 0;
    light->color = others == 0 ? sc_light_color(bake->sun_color, bake->sun_strength)
                               : sc_light_color(bake->sky_color, FILL_STRENGTH);
    return sc_add_and_select(document, _("Add Directional Light"), SC_RECORD(light), error);
}
