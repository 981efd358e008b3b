#include "model/game/baked-rig.h"

/* A directional light that is not baked stands for the sun, which is. The lantern has no id. */
static bool is_in_probes(const ScLevel *level, ScId scenario, const ScLight *light)
{
    g_autoptr(ScBakeSettings) settings = sc_level_bake_in(level, scenario);
    return light->record.id != SC_NO_ID && (!sc_light_is_local(light) || settings->point_lights);
}

static float share_of(const ScLevel *level, ScId scenario, const ScLight *light, bool probed)
{
    return sc_light_is_off_in(level, scenario, &light->record) ||
                   (probed && is_in_probes(level, scenario, light))
               ? 0
               : 1;
}

void sc_light_rig_follow_bake(ScLightRig *rig, const ScLevel *level, ScScenarioBlend blend,
                              const ScProbes *probes, vec3s place)
{
    const bool probed = probes != NULL && sc_probes_light_at(probes, blend, place, rig->cube);
    if (probed)
        rig->ambient = glms_vec3_zero();
    for (guint i = 0; i < rig->count; i++)
        rig->strengths[i] *=
            glm_lerp(share_of(level, blend.from, &rig->lights[i], probed),
                     share_of(level, blend.to, &rig->lights[i], probed), blend.amount);
}

void sc_light_index_update_for(ScLightIndex *index, const ScLevel *level, ScScenarioBlend blend)
{
    if (sc_level_count(level, SC_KIND_SCENARIO) == 0) {
        sc_light_index_update(index, level);
        return;
    }
    g_autoptr(ScLevel) lights = sc_level_new_bare();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        if ((blend.amount < 1 && !sc_light_is_off_in(level, blend.from, walk.record)) ||
            (blend.amount > 0 && !sc_light_is_off_in(level, blend.to, walk.record)))
            sc_level_swap(lights, sc_record_key(walk.record), sc_record_ref(walk.record));
    }
    sc_light_index_update(index, lights);
}
