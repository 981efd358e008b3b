#include "editor/bake/classic.h"

/* A packet of occlusion rays, which may be from two vertices or more. */
typedef struct {
    ScRay rays[SC_PACKET];
    ScTerms *owners[SC_PACKET];
    int count;
} Batch;

static void flush(const ScClassic *classic, Batch *batch)
{
    const guint blocked = sc_ray_scene_blocked_packet(classic->scene, batch->rays, batch->count,
                                                      classic->mixer->settings->ao_radius);
    for (int i = 0; i < batch->count; i++)
        batch->owners[i]->gathered.blocked += blocked >> i & 1U;
    batch->count = 0;
}

void sc_classic_occlude(const ScClassic *classic, const ScSample *samples, size_t count,
                        ScTerms *terms, size_t *rays)
{
    Batch batch = {0};
    for (size_t vertex = 0; vertex < count; vertex++) {
        const ScSample *sample = &samples[vertex];
        mat3s frame = {.col[2] = sample->normal};
        sc_tangent_frame(sample->normal, &frame.col[0], &frame.col[1]);
        terms[vertex].gathered.blocked = 0;
        for (int i = 0; i < classic->rays; i++) {
            batch.rays[batch.count] =
                (ScRay){sample->origin, glms_mat3_mulv(frame, classic->hemisphere[i])};
            batch.owners[batch.count++] = &terms[vertex];
            if (batch.count == SC_PACKET)
                flush(classic, &batch);
        }
    }
    if (batch.count > 0)
        flush(classic, &batch);
    *rays += count * classic->rays;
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
