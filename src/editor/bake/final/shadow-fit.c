#include "editor/bake/final/shadow-fit.h"

/* How far the fit may go past full light or full shadow. More would show as a halo. */
#define MAX_OVERSHOOT 0.2F
/* Added to the variance of the distances, about 0.053, so that noise makes for less of a slope. */
#define RIDGE 0.003F
/* With fewer points than this, the vertex takes the mean of its near ones. */
#define MIN_POINTS 12
#define ALL_POINTS ((1U << SC_PACKET) - 1)
/* If these six near points agree, the rest are skipped. */
#define FIRST_POINTS 0x3fU

typedef struct {
    const vec3s *targets;
    const ScLampWalk *lamp; /* NULL for the sun */
} Source;

/* A bit for each point of a packet. */
typedef struct {
    guint tried, seen;
} Sight;

void sc_shadow_fit_init(ScShadowFit *fit, ScTracer *tracer, const ScSamplePoints *points)
{
    fit->tracer = tracer;
    fit->near = points;
    fit->filled = 0;
}

static bool sees(ScTracer *tracer, vec3s origin, const Source *source)
{
    const vec3s target = source->targets[0];
    tracer->rays++;
    return source->lamp == NULL
               ? !sc_ray_scene_blocked(tracer->scene, (ScRay){origin, target}, INFINITY)
               : sc_bulb_is_seen(tracer->scene, source->lamp->housing, origin, target);
}

/* Traces from the `chosen` points, each to the target `first + stride` times its number. */
static Sight look(ScTracer *tracer, const ScSamplePoint *points, guint chosen, const Source *source,
                  int first, int stride)
{
    ScRay rays[SC_PACKET];
    int numbers[SC_PACKET];
    int count = 0;
    for (int i = 0; i < SC_PACKET; i++) {
        if (!(chosen >> i & 1U))
            continue;
        const vec3s target = source->targets[(first + stride * i) % SC_PACKET];
        rays[count] = source->lamp == NULL ? (ScRay){points[i].origin, target}
                                           : sc_ray_to_bulb(points[i].origin, target);
        numbers[count] = i;
        /* The facets of a smooth shape would shadow themselves well before its normals turn away.
         */
        count += glms_vec3_dot(rays[count].direction, points[i].normal) > 0;
    }
    Sight sight = {0};
    if (count == 0)
        return sight;
    tracer->rays += count;
    const guint blocked =
        source->lamp == NULL
            ? sc_ray_scene_blocked_bundle(tracer->scene, rays, count, INFINITY, NULL, NULL)
            : sc_housing_blocked_bundle(source->lamp->housing, tracer->scene, rays, count);
    for (int i = 0; i < count; i++) {
        sight.tried |= 1U << numbers[i];
        sight.seen |= (~blocked >> i & 1U) << numbers[i];
    }
    return sight;
}

static bool is_even(Sight sight)
{
    return sight.tried != 0 && (sight.seen == 0 || sight.seen == sight.tried);
}

static float mean_seen(const ScShadowFit *fit, const Source *source)
{
    ScSamplePoint points[SC_PACKET];
    for (int i = 0; i < SC_PACKET; i++)
        points[i] = fit->near->points[i % fit->near->count];
    Sight sight = look(fit->tracer, points, FIRST_POINTS, source, 0, 1);
    if (!is_even(sight)) {
        const Sight rest = look(fit->tracer, points, ALL_POINTS & ~FIRST_POINTS, source, 0, 1);
        sight = (Sight){sight.tried | rest.tried, sight.seen | rest.seen};
    }
    if (sight.tried == 0)
        return sees(fit->tracer, fit->near->sample->origin, source);
    return (float)__builtin_popcount(sight.seen) / (float)__builtin_popcount(sight.tried);
}

/* Shadows where a lamp does not reach do not count. */
static Sight look_from_fan(const ScShadowFit *fit, int packet, guint chosen, const Source *source)
{
    const ScSamplePoint *points = fit->fan.points[packet];
    for (int i = 0; source->lamp != NULL && i < SC_PACKET; i++) {
        const ScLight *light = source->lamp->light;
        if (glms_vec3_distance(points[i].origin, light->position) > light->falloff_radius)
            chosen &= ~(1U << i);
    }
    /* Points at about one distance then cover the source evenly, which cancels most noise. */
    return look(fit->tracer, points, chosen, source, (packet + 1) % SC_FAN_PACKETS, SC_FAN_PACKETS);
}

/* Points that the vertex cannot see may be beyond a wall, or inside a solid. */
static void complete_fan(ScShadowFit *fit)
{
    if (fit->filled == SC_FAN_PACKETS)
        return;
    for (; fit->filled < SC_FAN_PACKETS; fit->filled++)
        sc_fan_points_fill(&fit->fan, fit->tracer, fit->near->fan, fit->filled);
    for (int packet = 0; packet < SC_FAN_PACKETS; packet++)
        fit->usable[packet] = sc_fan_points_seen(&fit->fan, fit->tracer, packet);
}

/* Over the points: 1, the distance, its square, what is seen, and that times the distance. */
typedef struct {
    float count, distances, squares, seen, products;
} Sums;

static void add_points(Sums *sums, const float *distances, Sight sight)
{
    for (int i = 0; i < SC_PACKET; i++) {
        const float tried = (float)(sight.tried >> i & 1U);
        const float seen = tried * (float)(sight.seen >> i & 1U);
        sums->count += tried;
        sums->distances += tried * distances[i];
        sums->squares += tried * distances[i] * distances[i];
        sums->seen += seen;
        sums->products += seen * distances[i];
    }
}

static float value_at_vertex(const Sums *sums)
{
    const float distance = sums->distances / sums->count;
    const float seen = sums->seen / sums->count;
    const float slope = (sums->products / sums->count - distance * seen) /
                        (sums->squares / sums->count - distance * distance + RIDGE);
    return seen - slope * distance;
}

float sc_shadow_fit_seen(ScShadowFit *fit, const vec3s *targets, const ScLampWalk *lamp)
{
    const Source source = {targets, lamp};
    if (fit->filled == 0)
        fit->filled = sc_fan_points_fill(&fit->fan, fit->tracer, fit->near->fan, 0);
    if (fit->filled == 0)
        return mean_seen(fit, &source);
    /* Most patches have no shadow's edge on them. One near point stands witness that these are not
     * all in another room. */
    Sight first = look_from_fan(fit, 0, ALL_POINTS, &source);
    if (is_even(first) &&
        sees(fit->tracer, fit->near->points[0].origin, &source) == (first.seen != 0))
        return first.seen != 0;
    complete_fan(fit);
    first.tried &= fit->usable[0];
    Sums sums = {0};
    for (int packet = 0; packet < SC_FAN_PACKETS; packet++)
        add_points(&sums, fit->fan.distances[packet],
                   packet == 0 ? first : look_from_fan(fit, packet, fit->usable[packet], &source));
    if (sums.count < MIN_POINTS)
        return mean_seen(fit, &source);
    /* Where a lamp's shadow falls there is seldom other light to take from. */
    return glm_clamp(value_at_vertex(&sums), lamp == NULL ? -MAX_OVERSHOOT : 0, 1 + MAX_OVERSHOOT);
}
