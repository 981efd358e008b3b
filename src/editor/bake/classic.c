#include "editor/bake/classic.h"

int sc_classic_blocked(const ScClassic *classic, const ScSample *sample, size_t *rays)
{
    mat3s frame = {.col[2] = sample->normal};
    sc_tangent_frame(sample->normal, &frame.col[0], &frame.col[1]);
    int blocked = 0;
    for (int i = 0; i < classic->rays; i++) {
        const ScRay ray = {sample->origin, glms_mat3_mulv(frame, classic->hemisphere[i])};
        blocked += sc_ray_scene_blocked(classic->scene, ray, classic->mixer->settings->ao_radius);
    }
    *rays += classic->rays;
    return blocked;
}

float sc_classic_sun_seen(const ScClassic *classic, const ScSample *sample, size_t *rays)
{
    const ScMixer *mixer = classic->mixer;
    if (glms_vec3_dot(sample->normal, mixer->to_sun) <= 0 || mixer->settings->sun_strength == 0)
        return 0;
    *rays += 1;
    return !sc_ray_scene_blocked(classic->scene, (ScRay){sample->origin, mixer->to_sun}, INFINITY);
}

ScLamplight sc_classic_lamps(const ScClassic *classic, const ScSample *sample, size_t *rays)
{
    ScLamplight sum = {0};
    ScLampWalk walk = sc_lamps_walk(classic->lamps, sample->position, sample->normal);
    while (sc_lamp_next(&walk)) {
        *rays += 1;
        if (sc_bulb_is_seen(classic->scene, sample->origin, walk.light->position))
            sc_lamplight_add(&sum, &walk, 1);
    }
    return sum;
}
