#include "editor/bake/final/direct.h"

/* The tangent of the sun's radius, which is 2.5 degrees. */
#define SUN_SIZE 0.044F
/* A lamp is a sphere, for soft shadows. Its radius is a fraction of the falloff radius, up to a
 * limit in cells. */
#define BULB_SHARE 0.04F
#define LARGEST_BULB 0.3F
/* If the first rays are all blocked or all clear, the patch is not in a penumbra and the rest are
 * skipped. */
#define FIRST_RAYS 6

/* The points of a Fibonacci spiral in shuffled order, so that any short run of them covers it
 * evenly. */
static vec3s shuffled_direction(int index)
{
    const int coprime = 7;
    return sc_fibonacci_direction(index * coprime % SC_MAX_SAMPLE_POINTS, SC_MAX_SAMPLE_POINTS);
}

/* Picks the points on a lamp's sphere. The sphere is shrunk to clear nearby geometry, or part of it
 * would lie behind a wall. */
static void fill_bulb(ScTracer *tracer, const ScLight *light, vec3s *points)
{
    float radius = MIN(light->falloff_radius * BULB_SHARE, LARGEST_BULB);
    for (int i = 0; i < SC_MAX_SAMPLE_POINTS; i++) {
        points[i] = i % 2 == 0 ? shuffled_direction(i) : glms_vec3_negate(points[i - 1]);
        ScRayHit hit;
        if (sc_ray_scene_nearest(tracer->scene, (ScRay){light->position, points[i]}, &hit))
            radius = MIN(radius, hit.distance / 2);
    }
    tracer->rays += SC_MAX_SAMPLE_POINTS;
    for (int i = 0; i < SC_MAX_SAMPLE_POINTS; i++)
        points[i] = sc_vec3_step(light->position, points[i], radius);
}

ScAreaLights *sc_area_lights_new(ScTracer *tracer, const ScLamps *lamps)
{
    ScAreaLights *area_lights = g_new(ScAreaLights, 1);
    area_lights->lamps = lamps;
    vec3s across;
    vec3s up;
    sc_tangent_frame(tracer->mixer->to_sun, &across, &up);
    for (int i = 0; i < SC_MAX_SAMPLE_POINTS; i++) {
        const vec3s disc = glms_vec3_scale(shuffled_direction(i), SUN_SIZE);
        const vec3s aside = sc_vec3_step(glms_vec3_scale(across, disc.x), up, disc.y);
        area_lights->sun[i] = glms_vec3_normalize(glms_vec3_add(tracer->mixer->to_sun, aside));
    }
    area_lights->bulbs = g_new(vec3s, (size_t)sc_lamps_count(lamps) * SC_MAX_SAMPLE_POINTS);
    for (guint i = 0; i < sc_lamps_count(lamps); i++)
        fill_bulb(tracer, sc_lamps_at(lamps, i),
                  area_lights->bulbs + (size_t)i * SC_MAX_SAMPLE_POINTS);
    return area_lights;
}

void sc_area_lights_free(ScAreaLights *area_lights)
{
    g_free(area_lights->bulbs);
    g_free(area_lights);
}

/* `lamp` is NULL for the sun. A target is a direction for that, and a point for a lamp. */
static bool sees(ScTracer *tracer, vec3s origin, vec3s target, const ScLampWalk *lamp)
{
    tracer->rays++;
    return lamp == NULL ? !sc_ray_scene_blocked(tracer->scene, (ScRay){origin, target}, INFINITY)
                        : sc_bulb_is_seen(tracer->scene, lamp->housing, origin, target);
}

static float share_seen(ScTracer *tracer, const ScSamplePoints *points, const vec3s *targets,
                        const ScLampWalk *lamp)
{
    int tried = 0;
    int seen = 0;
    for (int i = 0; i < SC_MAX_SAMPLE_POINTS; i++) {
        const ScSamplePoint *point = &points->points[i % points->count];
        const vec3s way = lamp == NULL ? targets[i] : glms_vec3_sub(targets[i], point->origin);
        /* The facets of a smooth shape would shadow themselves well before its normals turn away.
         */
        if (glms_vec3_dot(way, point->normal) <= 0)
            continue;
        seen += sees(tracer, point->origin, targets[i], lamp);
        if (++tried == FIRST_RAYS && (seen == 0 || seen == tried))
            break;
    }
    if (tried == 0)
        return sees(tracer, points->sample->origin, targets[0], lamp);
    return (float)seen / tried;
}

float sc_direct_sun_seen(ScTracer *tracer, const ScAreaLights *area_lights,
                         const ScSamplePoints *points)
{
    const ScMixer *mixer = tracer->mixer;
    if (glms_vec3_dot(points->sample->normal, mixer->to_sun) <= 0 ||
        mixer->settings->sun_strength == 0)
        return 0;
    return share_seen(tracer, points, area_lights->sun, NULL);
}

ScLamplight sc_direct_lamps(ScTracer *tracer, const ScAreaLights *area_lights,
                            const ScSamplePoints *points)
{
    ScLamplight sum = {0};
    ScLampWalk walk =
        sc_lamps_walk(area_lights->lamps, points->sample->position, points->sample->normal);
    while (sc_lamp_next(&walk)) {
        G_STATIC_ASSERT(SC_MAX_SAMPLE_POINTS <= SC_SOURCE_POINTS);
        const vec3s *bulb = sc_lamps_source_points(area_lights->lamps, walk.index);
        if (bulb == NULL)
            bulb = area_lights->bulbs + (size_t)walk.index * SC_MAX_SAMPLE_POINTS;
        sc_lamplight_add(&sum, &walk, share_seen(tracer, points, bulb, &walk));
    }
    return sum;
}
