#include "editor/bake/final/direct.h"

/* The tangent of the sun's radius, which is 2.5 degrees. */
#define SUN_SIZE 0.044F
/* A bulb's radius, as a share of the lamp's falloff radius and at the most in cells. */
#define BULB_SHARE 0.04F
#define LARGEST_BULB 0.3F
/* When this many rays agree, the patch is taken to be clear of any shadow's edge. */
#define FIRST_RAYS 6

/* Visits the points of a spiral out of order, so that any few in a row cover all of it. */
static vec3s shuffled_direction(int index)
{
    const int coprime = 7;
    return sc_fibonacci_direction(index * coprime % SC_MAX_SPOTS, SC_MAX_SPOTS);
}

/* A bulb shrinks until it is clear of what is near, so it neither shines through nor is hidden. */
static void fill_bulb(ScTracer *tracer, const ScLight *light, vec3s *points)
{
    float radius = MIN(light->falloff_radius * BULB_SHARE, LARGEST_BULB);
    for (int i = 0; i < SC_MAX_SPOTS; i++) {
        points[i] = i % 2 == 0 ? shuffled_direction(i) : glms_vec3_negate(points[i - 1]);
        ScRayHit hit;
        if (sc_ray_scene_nearest(tracer->scene, (ScRay){light->position, points[i]}, &hit))
            radius = MIN(radius, hit.distance / 2);
    }
    tracer->rays += SC_MAX_SPOTS;
    for (int i = 0; i < SC_MAX_SPOTS; i++)
        points[i] = sc_vec3_step(light->position, points[i], radius);
}

ScSources *sc_sources_new(ScTracer *tracer, const ScLamps *lamps)
{
    ScSources *sources = g_new(ScSources, 1);
    sources->lamps = lamps;
    vec3s across;
    vec3s up;
    sc_tangent_frame(tracer->mixer->to_sun, &across, &up);
    for (int i = 0; i < SC_MAX_SPOTS; i++) {
        const vec3s disc = glms_vec3_scale(shuffled_direction(i), SUN_SIZE);
        const vec3s aside = sc_vec3_step(glms_vec3_scale(across, disc.x), up, disc.y);
        sources->sun[i] = glms_vec3_normalize(glms_vec3_add(tracer->mixer->to_sun, aside));
    }
    sources->bulbs = g_new(vec3s, (size_t)sc_lamps_count(lamps) * SC_MAX_SPOTS);
    for (guint i = 0; i < sc_lamps_count(lamps); i++)
        fill_bulb(tracer, sc_lamps_at(lamps, i), sources->bulbs + (size_t)i * SC_MAX_SPOTS);
    return sources;
}

void sc_sources_free(ScSources *sources)
{
    g_free(sources->bulbs);
    g_free(sources);
}

/* `lamp` is NULL for the sun. A target is a direction for that, and a point for a lamp. */
static bool sees(ScTracer *tracer, vec3s origin, vec3s target, const ScLampWalk *lamp)
{
    tracer->rays++;
    return lamp == NULL ? !sc_ray_scene_blocked(tracer->scene, (ScRay){origin, target}, INFINITY)
                        : sc_bulb_is_seen(tracer->scene, lamp->housing, origin, target);
}

static float share_seen(ScTracer *tracer, const ScLightSpots *spots, const vec3s *targets,
                        const ScLampWalk *lamp)
{
    int tried = 0;
    int seen = 0;
    for (int i = 0; i < SC_MAX_SPOTS; i++) {
        const ScLightSpot *spot = &spots->spots[i % spots->count];
        const vec3s way = lamp == NULL ? targets[i] : glms_vec3_sub(targets[i], spot->origin);
        /* The facets of a smooth shape would shadow themselves well before its normals turn away.
         */
        if (glms_vec3_dot(way, spot->normal) <= 0)
            continue;
        seen += sees(tracer, spot->origin, targets[i], lamp);
        if (++tried == FIRST_RAYS && (seen == 0 || seen == tried))
            break;
    }
    if (tried == 0)
        return sees(tracer, spots->sample->origin, targets[0], lamp);
    return (float)seen / tried;
}

float sc_direct_sun_seen(ScTracer *tracer, const ScSources *sources, const ScLightSpots *spots)
{
    const ScMixer *mixer = tracer->mixer;
    if (glms_vec3_dot(spots->sample->normal, mixer->to_sun) <= 0 ||
        mixer->settings->sun_strength == 0)
        return 0;
    return share_seen(tracer, spots, sources->sun, NULL);
}

ScLamplight sc_direct_lamps(ScTracer *tracer, const ScSources *sources, const ScLightSpots *spots)
{
    ScLamplight sum = {0};
    ScLampWalk walk = sc_lamps_walk(sources->lamps, spots->sample->position, spots->sample->normal);
    while (sc_lamp_next(&walk)) {
        const vec3s *bulb = sources->bulbs + (size_t)walk.index * SC_MAX_SPOTS;
        sc_lamplight_add(&sum, &walk, share_seen(tracer, spots, bulb, &walk));
    }
    return sum;
}
