#include "editor/bake/classic.h"

/* Those rays of a packet that are from one vertex. */
typedef struct {
    ScTerms *terms;
    guint bits;
} Share;

/* A packet of occlusion rays, which may be from two vertices or more. */
typedef struct {
    ScRay rays[SC_PACKET];
    Share shares[SC_PACKET];
    int count, share_count;
} Batch;

static void flush(const ScClassic *classic, Batch *batch)
{
    const guint blocked = sc_ray_scene_blocked_packet(classic->scene, batch->rays, batch->count,
                                                      classic->mixer->settings->ao_radius);
    for (const Share *share = batch->shares; share < batch->shares + batch->share_count; share++)
        share->terms->gathered.blocked += __builtin_popcount(blocked & share->bits);
    batch->count = batch->share_count = 0;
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
        for (int first = 0; first < classic->rays;) {
            const int size = MIN(classic->rays - first, SC_PACKET - batch.count);
            ScRay *next = batch.rays + batch.count;
            for (int i = 0; i < size; i++)
                next[i] =
                    (ScRay){sample->origin, glms_mat3_mulv(frame, classic->hemisphere[first + i])};
            batch.shares[batch.share_count++] =
                (Share){&terms[vertex], ((1U << size) - 1) << batch.count};
            batch.count += size;
            first += size;
            if (batch.count == SC_PACKET)
                flush(classic, &batch);
        }
    }
    if (batch.count > 0)
        flush(classic, &batch);
    *rays += count * classic->rays;
}

void sc_classic_see_sun(const ScClassic *classic, const ScSample *samples, size_t count, bool *seen,
                        size_t *rays)
{
    const ScMixer *mixer = classic->mixer;
    for (size_t next = 0; next < count;) {
        ScRay bundle[SC_PACKET];
        size_t vertices[SC_PACKET];
        int size = 0;
        for (; next < count && size < SC_PACKET; next++) {
            seen[next] = seen[next] && mixer->settings->sun_strength != 0 &&
                         glms_vec3_dot(samples[next].normal, mixer->to_sun) > 0;
            bundle[size] = (ScRay){samples[next].origin, mixer->to_sun};
            vertices[size] = next;
            size += seen[next];
        }
        if (size == 0)
            return;
        const guint blocked =
            sc_ray_scene_blocked_bundle(classic->scene, bundle, size, INFINITY, NULL, NULL);
        for (int i = 0; i < size; i++)
            seen[vertices[i]] = !(blocked >> i & 1U);
        *rays += size;
    }
}

/* The share of a lamp that is seen. What of it lies below the horizon does not count. */
static float lamp_seen(const ScClassic *classic, const ScSample *sample, const ScLampWalk *walk,
                       size_t *rays)
{
    if (walk->from_sky)
        return sc_sky_lamp_seen(walk, classic->scene, &sample->origin, 1, rays);
    const vec3s *points = sc_lamps_source_points(classic->lamps, walk->index);
    int tried = 0;
    int seen = 0;
    for (int i = 0; points != NULL && i < SC_SOURCE_POINTS; i++) {
        if (glms_vec3_dot(glms_vec3_sub(points[i], sample->origin), sample->normal) <= 0)
            continue;
        tried++;
        seen += sc_bulb_is_seen(classic->scene, walk->housing, sample->origin, points[i]);
    }
    *rays += MAX(tried, 1);
    if (tried > 0)
        return (float)seen / tried;
    return sc_bulb_is_seen(classic->scene, walk->housing, sample->origin, walk->light->position);
}

ScLamplight sc_classic_lamps(const ScClassic *classic, const ScSample *sample, size_t *rays)
{
    ScLamplight sum = {0};
    ScLampWalk walk = sc_lamps_walk(classic->lamps, sample->position, sample->normal);
    while (sc_lamp_next(&walk))
        sc_lamplight_add(&sum, &walk, lamp_seen(classic, sample, &walk, rays));
    return sum;
}
