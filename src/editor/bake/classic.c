#include "editor/bake/classic.h"

#define GOLDEN_ANGLE 2.399963229728653
/* The share of sunlight that ambient occlusion can take away. */
#define OCCLUDED_SUN_SHARE 0.4F
#define POINT_LIGHT_WEIGHT 0.5F
/* A light that lies on a surface is not hidden by that surface. In cells. */
#define LIGHT_CLEARANCE 0.004F

struct ScClassic {
    const ScBakeSettings *settings;
    const ScRayScene *scene;
    vec3s to_sun;
    vec3s sun, sky, ground, least;
    vec3s *hemisphere; /* ao_rays directions around +Z */
    GPtrArray *lights; /* ScLight */
};

/* Even points on a disc, lifted onto the hemisphere, are cosine-weighted. */
static vec3s *fibonacci_hemisphere(int count)
{
    vec3s *directions = g_new(vec3s, count);
    for (int i = 0; i < count; i++) {
        const double share = (i + 0.5) / count;
        const double angle = i * GOLDEN_ANGLE;
        directions[i] =
            sc_vec3(sqrt(share) * cos(angle), sqrt(share) * sin(angle), sqrt(1 - share));
    }
    return directions;
}

ScClassic *sc_classic_new(const ScLevel *level, const ScRayScene *scene)
{
    const ScBakeSettings *settings = sc_level_bake(level);
    ScClassic *classic = g_new(ScClassic, 1);
    *classic = (ScClassic){
        .settings = settings,
        .scene = scene,
        .to_sun = sc_direction_from_angles(settings->sun_azimuth, settings->sun_elevation),
        .sun = glms_vec3_scale(sc_color_unit(settings->sun_color), settings->sun_strength),
        .sky = sc_color_unit(settings->sky_color),
        .ground = sc_color_unit(settings->ground_color),
        .least = sc_color_unit(settings->min_light),
        .hemisphere = fibonacci_hemisphere(settings->ao_rays),
        .lights = g_ptr_array_new(),
    };
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        if (settings->point_lights && sc_light_is_local((const ScLight *)walk.record))
            g_ptr_array_add(classic->lights, SC_RECORD(walk.record));
    }
    return classic;
}

void sc_classic_free(ScClassic *classic)
{
    g_free(classic->hemisphere);
    g_ptr_array_unref(classic->lights);
    g_free(classic);
}

static float occlusion_term(const ScClassic *classic, const ScSample *sample, size_t *rays)
{
    const ScBakeSettings *settings = classic->settings;
    if (settings->ao_amount == 0 || settings->ao_radius == 0 || settings->ao_rays == 0)
        return 1;
    mat3s frame = {.col[2] = sample->normal};
    sc_tangent_frame(sample->normal, &frame.col[0], &frame.col[1]);
    int blocked = 0;
    for (int i = 0; i < settings->ao_rays; i++) {
        const ScRay ray = {sample->origin, glms_mat3_mulv(frame, classic->hemisphere[i])};
        blocked += sc_ray_scene_blocked(classic->scene, ray, settings->ao_radius);
    }
    *rays += settings->ao_rays;
    return 1 - settings->ao_amount * blocked / settings->ao_rays;
}

static float sun_term(const ScClassic *classic, const ScSample *sample, size_t *rays)
{
    const float facing = glms_vec3_dot(sample->normal, classic->to_sun);
    if (facing <= 0 || classic->settings->sun_strength == 0)
        return 0;
    *rays += 1;
    const ScRay ray = {sample->origin, classic->to_sun};
    const bool shadowed = sc_ray_scene_blocked(classic->scene, ray, INFINITY);
    return facing * (shadowed ? classic->settings->shadow_light : 1);
}

static vec3s point_term(const ScClassic *classic, const GPtrArray *lights, const ScSample *sample,
                        size_t *rays)
{
    vec3s sum = glms_vec3_zero();
    for (guint i = 0; i < lights->len; i++) {
        const ScLight *light = lights->pdata[i];
        const vec3s arriving = sc_light_at(light, sample->position, sample->normal);
        if (glms_vec3_eq(arriving, 0))
            continue;
        const vec3s to_light = glms_vec3_sub(light->position, sample->origin);
        const ScRay ray = {sample->origin, glms_vec3_normalize(to_light)};
        const float reach = glms_vec3_norm(to_light) - LIGHT_CLEARANCE;
        *rays += 1;
        if (reach <= 0 || !sc_ray_scene_blocked(classic->scene, ray, reach))
            sum = glms_vec3_add(sum, arriving);
    }
    return sum;
}

static GPtrArray *lights_near(const ScClassic *classic, const ScSample *samples, size_t count)
{
    ScBounds bounds = sc_bounds_empty();
    for (size_t i = 0; i < count; i++)
        bounds = sc_bounds_add(bounds, samples[i].position);
    GPtrArray *near = g_ptr_array_new();
    for (guint i = 0; i < classic->lights->len; i++) {
        const ScLight *light = classic->lights->pdata[i];
        const ScBounds spot = {light->position, light->position};
        if (sc_bounds_overlap(sc_bounds_grow(spot, light->falloff_radius), bounds))
            g_ptr_array_add(near, classic->lights->pdata[i]);
    }
    return near;
}

size_t sc_classic_light(const ScClassic *classic, const ScSample *samples, size_t count,
                        ScColor *light)
{
    g_autoptr(GPtrArray) lights = lights_near(classic, samples, count);
    size_t rays = 0;
    for (size_t i = 0; i < count; i++) {
        const ScSample *sample = &samples[i];
        const vec3s ambient =
            glms_vec3_mix(classic->ground, classic->sky, 0.5F + 0.5F * sample->normal.y);
        const float ao = occlusion_term(classic, sample, &rays);
        const float sun = sun_term(classic, sample, &rays) * (1 - OCCLUDED_SUN_SHARE * (1 - ao));
        vec3s total = sc_vec3_step(glms_vec3_scale(ambient, ao), classic->sun, sun);
        total = sc_vec3_step(total, point_term(classic, lights, sample, &rays), POINT_LIGHT_WEIGHT);
        light[i] = sc_color_from_doubled(glms_vec3_maxv(total, classic->least));
    }
    return rays;
}
