#include "model/game/object-light.h"

#include "model/level/level-query.h"

#define FLICKER_HIGH 1.5F
#define FLICKER_LOW 0.5F

float sc_light_flicker(const ScLight *light, guint game_frame)
{
    if (!light->flicker || game_frame == SC_STEADY_FRAME)
        return 1;
    /* Multiplying by large odd numbers and folding carries every bit into the highest. */
    uint32_t bits = game_frame * 0x9e3779b1U + light->record.id * 0x85ebca6bU;
    bits = (bits ^ bits >> 15U) * 0xc2b2ae35U;
    bits = (bits ^ bits >> 13U) * 0x27d4eb2fU;
    return bits >> 31U ? FLICKER_HIGH : FLICKER_LOW;
}

static void add_if_room(ScLightRig *rig, const ScLight *light)
{
    if (rig->count < SC_MAX_OBJECT_LIGHTS)
        rig->lights[rig->count++] = *light;
}

ScLightRig sc_light_rig(const ScLightIndex *lights, ScColor ambient, const ScFog *fog,
                        guint game_frame, vec3s place)
{
    ScLightRig rig = {.ambient = sc_color_unit(ambient)};
    const GPtrArray *directional = sc_light_index_directional(lights);
    for (guint i = 0; i < MIN(directional->len, SC_MAX_OBJECT_LIGHTS); i++)
        add_if_room(&rig, directional->pdata[i]);
    if (fog->mode == SC_FOG_LANTERN && rig.count < SC_MAX_OBJECT_LIGHTS) {
        rig.is_lantern[rig.count] = true;
        add_if_room(&rig, &(ScLight){.type = SC_LIGHT_POINT,
                                     .position = fog->centre,
                                     .color = sc_color_from_doubled(glms_vec3_fill(fog->amount)),
                                     .strength = 1,
                                     .temperature = SC_WHITE_TEMPERATURE,
                                     .full_radius = fog->start,
                                     .falloff_radius = fog->end});
    }
    const ScLight *nearest[SC_MAX_OBJECT_LIGHTS];
    const guint found =
        sc_light_index_nearest(lights, place, SC_MAX_OBJECT_LIGHTS - rig.count, nearest);
    for (guint i = 0; i < found; i++)
        add_if_room(&rig, nearest[i]);
    for (guint i = 0; i < rig.count; i++) {
        rig.sources[i] = sc_light_source(&rig.lights[i]);
        rig.strengths[i] = sc_light_flicker(&rig.lights[i], game_frame);
    }
    return rig;
}

vec3s sc_light_rig_at(const ScLightRig *rig, vec3s point, vec3s normal)
{
    vec3s sum = glms_vec3_add(rig->ambient, sc_cube_light(rig->cube, normal));
    vec3s lantern = glms_vec3_zero();
    for (guint i = 0; i < rig->count; i++) {
        vec3s *part = rig->is_lantern[i] ? &lantern : &sum;
        *part = sc_vec3_step(*part, sc_light_source_at(&rig->sources[i], point, normal),
                             rig->strengths[i]);
    }
    /* The lantern brings an object up to its own colours and no further, or it would burn out the
     * player who holds it. */
    sum = glms_vec3_maxv(sum, glms_vec3_minv(glms_vec3_add(sum, lantern), glms_vec3_one()));
    return glms_vec3_maxv(sum, glms_vec3_zero());
}

static bool flickers_on(const ScLight *light, ScBounds bounds)
{
    const vec3s nearest = glms_vec3_minv(glms_vec3_maxv(light->position, bounds.min), bounds.max);
    return light->flicker && (light->type == SC_LIGHT_DIRECTIONAL ||
                              glms_vec3_distance(nearest, light->position) < light->falloff_radius);
}

bool sc_level_has_flicker(const ScLevel *level)
{
    g_autoptr(ScLightIndex) lights = sc_light_index_new();
    sc_light_index_update(lights, level);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        if (object->placed.hidden || (object->mesh == SC_NO_ID && object->sprite == SC_NO_ID))
            continue;
        const ScBounds bounds = sc_level_bounds_of(level, walk.record);
        const ScLightRig rig = sc_light_rig(lights, (ScColor){0}, &(ScFog){0}, SC_STEADY_FRAME,
                                            sc_bounds_center(bounds));
        for (guint i = 0; i < rig.count; i++) {
            if (flickers_on(&rig.lights[i], bounds))
                return true;
        }
    }
    return false;
}
