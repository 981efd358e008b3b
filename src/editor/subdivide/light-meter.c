#include "editor/subdivide/light-meter.h"

#include "editor/bake/areas.h"
#include "editor/bake/classic.h"
#include "editor/bake/sky-box.h"
#include "model/level/level-query.h"

struct ScLightMeter {
    ScLevel *level;
    ScMixer mixer;
    ScBakeAreas *areas;
    ScSkyBox sky;
    ScRayScene *scene;
    ScLamps *lamps;
};

ScLightMeter *sc_light_meter_new(const ScLevel *level, GError **error)
{
    g_autoptr(ScLightMeter) meter = g_new0(ScLightMeter, 1);
    meter->level = sc_level_copy_exported(level);
    meter->mixer = sc_mixer_of(sc_level_bake(meter->level));
    meter->areas = sc_bake_areas_new(meter->level);
    meter->sky = sc_sky_box_find(meter->level);
    ScBounds bounds = {0};
    for (ScWalk walk = sc_level_walk(meter->level, SC_TILE_KINDS); sc_walk_next(&walk);)
        bounds = sc_bounds_union(bounds, sc_level_bounds_of(meter->level, walk.record));
    g_autoptr(GArray) inside_out = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    meter->lamps = sc_lamps_new(meter->level, bounds);
    meter->scene = sc_casters_scene_new(meter->level, &meter->sky, bounds, 0, inside_out, error);
    if (meter->scene == NULL)
        return NULL;
    sc_lamps_find_housings(meter->lamps, meter->scene, inside_out, bounds, 0);
    return g_steal_pointer(&meter);
}

void sc_light_meter_free(ScLightMeter *meter)
{
    sc_lamps_free(meter->lamps);
    g_clear_pointer(&meter->scene, sc_ray_scene_free);
    sc_bake_areas_free(meter->areas);
    sc_level_free(meter->level);
    g_free(meter);
}

static ScColor light_under(const ScLightMeter *meter, ScMixer mixer, const ScSample *sample)
{
    mixer.bounced = false;
    const ScClassic classic = {&mixer, meter->scene, meter->lamps};
    size_t rays = 0;
    bool sunny = true;
    sc_classic_see_sun(&classic, sample, 1, &sunny, &rays);
    ScTerms terms = {.sun_seen = sunny};
    if (mixer.settings->point_lights || !meter->mixer.settings->point_lights)
        terms.lamps = sc_classic_lamps(&classic, sample, &rays);
    return sc_mixer_light(&mixer, &terms, sample->normal, 0);
}

ScColor sc_light_meter_read(const ScLightMeter *meter, vec3s position, vec3s normal)
{
    if (sc_sky_box_has(&meter->sky, position))
        return (ScColor){SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE};
    const ScSample sample = sc_sample_at(position, normal, glms_vec3_zero());
    const ScColor outside = light_under(meter, meter->mixer, &sample);
    if (meter->areas->areas->len == 0)
        return outside;
    vec3s light = sc_color_unit(outside);
    g_autoptr(GArray) near = sc_bake_areas_near(meter->areas, (ScBounds){position, position});
    for (guint i = 0; i < near->len; i++) {
        const guint index = g_array_index(near, guint, i);
        const ScAreaSettings *own = meter->areas->of_area->pdata[index];
        light = glms_vec3_lerp(light, sc_color_unit(light_under(meter, own->mixer, &sample)),
                               sc_light_area_weight(meter->areas->areas->pdata[index], position));
    }
    return sc_color_from_unit(light);
}
