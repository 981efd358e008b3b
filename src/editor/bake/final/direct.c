#include "editor/bake/final/direct.h"

#include "editor/bake/final/shadow-fit.h"

/* The tangent of the sun's radius, which is 2.5 degrees. */
#define SUN_SIZE 0.044F
/* A lamp is a sphere, for soft shadows. Its radius is a fraction of the falloff radius, up to a
 * limit in cells. */
#define BULB_SHARE 0.04F
#define LARGEST_BULB 0.3F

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

static float sky_lamp_seen(ScTracer *tracer, const ScSamplePoints *points, const ScLampWalk *lamp)
{
    vec3s origins[SC_MAX_SAMPLE_POINTS];
    for (int i = 0; i < points->count; i++)
        origins[i] = points->points[i].origin;
    return sc_sky_lamp_seen(lamp, tracer->scene, origins, points->count, &tracer->rays);
}

void sc_direct_light(ScTracer *tracer, const ScAreaLights *area_lights,
                     const ScSamplePoints *points, ScTerms *terms)
{
    G_STATIC_ASSERT(SC_MAX_SAMPLE_POINTS <= SC_SOURCE_POINTS);
    const ScMixer *mixer = tracer->mixer;
    const ScSample *sample = points->sample;
    ScShadowFit fit;
    sc_shadow_fit_init(&fit, tracer, points);
    const bool sunny =
        glms_vec3_dot(sample->normal, mixer->to_sun) > 0 && mixer->settings->sun_strength != 0;
    terms->sun_seen = sunny ? sc_shadow_fit_seen(&fit, area_lights->sun, NULL) : 0;
    terms->lamps = (ScLamplight){0};
    ScLampWalk walk = sc_lamps_walk(area_lights->lamps, sample->position, sample->normal);
    while (sc_lamp_next(&walk)) {
        const vec3s *bulb = sc_lamps_source_points(area_lights->lamps, walk.index);
        if (bulb == NULL)
            bulb = area_lights->bulbs + (size_t)walk.index * SC_MAX_SAMPLE_POINTS;
        sc_lamplight_add(&terms->lamps, &walk,
                         walk.from_sky ? sky_lamp_seen(tracer, points, &walk)
                                       : sc_shadow_fit_seen(&fit, bulb, &walk));
    }
}
