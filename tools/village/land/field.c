#include "land/field.h"

#define CLIFF_RUN 0.2F
#define FILLET 0.7F
/* How far from a path or a wall the ground is level, and how far until it is wild again. */
#define VERGE 0.6F
#define EMBANKMENT 2.2F
#define RIVER_BANK_RUN 0.3F

/* What paths and plots make of the ground at one point of the map. */
typedef struct {
    float share; /* 1 where they alone decide its height */
    float weights, weighted_heights;
} Levelling;

static float smooth_min(float a, float b, float width)
{
    const float overlap = MAX(width - fabsf(a - b), 0) / width;
    return MIN(a, b) - overlap * overlap * width / 4;
}

static float smooth_max(float a, float b, float width)
{
    return -smooth_min(-a, -b, width);
}

static void level_towards(Levelling *levelling, float height, float distance, float reach)
{
    const float share = ease(reach, VERGE, distance);
    /* The nearest stretch all but decides, so that a bend has no step in it. */
    const float weight = share * share / (0.02F + MAX(distance + 1, 0) * MAX(distance + 1, 0));
    levelling->share = MAX(levelling->share, share);
    levelling->weights += weight;
    levelling->weighted_heights += weight * height;
}

static void level_along(Levelling *levelling, Course course, vec3s point, float reach)
{
    for (int i = 1; i < course.count; i++) {
        if (course.knots[i - 1].radius == 0 || course.knots[i].radius == 0)
            continue;
        const Knot near = knot_between(course.knots[i - 1], course.knots[i], point);
        level_towards(levelling, near.at.y, map_distance(point, near.at) - near.radius, reach);
    }
}

/* Plots are levelled last and on their own, because walls need ground that is exactly flat. */
static Levelling levelling_of_plots(vec3s point)
{
    Levelling levelling = {0};
    for (int i = 0; i < PLOT_COUNT; i++) {
        vec3s outwards;
        const float distance = plot_distance(&plots[i], point, &outwards);
        level_towards(&levelling, plots[i].centre.y, distance, EMBANKMENT);
    }
    level_towards(&levelling, SQUARE_CENTRE.y, map_distance(point, SQUARE_CENTRE) - SQUARE_RADIUS,
                  EMBANKMENT);
    return levelling;
}

static float levelled(float field, const Levelling *levelling, float y)
{
    if (levelling->weights == 0)
        return field;
    return glm_lerp(field, y - levelling->weighted_heights / levelling->weights, levelling->share);
}

/* Upright ribs with smaller knobs on them. */
static float crags(vec3s point)
{
    const float ribs = fabsf(noise(V(point.x, point.y * 0.2F, point.z), 3.2F));
    const float wildness = 1 + 0.7F * ease(1, 5, point.y);
    return wildness * (0.55F - 1.7F * ribs) + 0.5F * noise(point, 1.9F);
}

static float hills(vec3s point, float swell, float roughness)
{
    float field = INFINITY;
    for (const Mound *mound = mounds; mound < mounds + mound_count; mound++) {
        const Knot spine = knot_between((Knot){V(mound->from.x, 0, mound->from.y)},
                                        (Knot){V(mound->to.x, 0, mound->to.y)}, point);
        const bool cliff = point.y < mound->foot;
        const float run = cliff ? CLIFF_RUN : mound->run;
        const float spread =
            mound->run * (mound->top - mound->foot) + run * (mound->foot - point.y);
        const float beyond = map_distance(point, spine.at) - mound->radius - spread + roughness;
        const float side = beyond / sqrtf(1 + run * run);
        const float top = point.y - mound->top - swell * (mound->top > 0 ? 2 : 1);
        /* A fillet between two mounds with the same top would raise a ridge. */
        const float fillet = point.y > 0.6F ? FILLET : 0.01F;
        field = smooth_min(field, smooth_max(side, top, mound->rounding), fillet);
    }
    return field;
}

float cave_distance(vec3s point)
{
    float minimum = INFINITY;
    for (int i = 1; i < tunnels.count; i++) {
        const Knot near = knot_between(tunnels.knots[i - 1], tunnels.knots[i], point);
        minimum = MIN(minimum, glms_vec3_distance(point, near.at) - near.radius);
    }
    return minimum;
}

void field_of_column(float x, float z, const float *heights, int count, float *field)
{
    const vec3s spot = V(x, 0, z);
    const float swell = 0.12F + 0.2F * noise(spot, 5);
    const float from_river = course_distance(river, spot);
    const bool over_cave = course_distance(tunnels, spot) < 3;
    const Levelling by_plots = levelling_of_plots(spot);
    Levelling by_paths = {0};
    level_along(&by_paths, paths, spot, EMBANKMENT);
    level_along(&by_paths, brook_bed, spot, 2 * VERGE);
    for (int i = 0; i < count; i++) {
        const vec3s point = V(x, heights[i], z);
        const float roughness = crags(point);
        float value = hills(point, swell, roughness);
        value = levelled(levelled(value, &by_paths, point.y), &by_plots, point.y);

        const float bank = from_river - RIVER_BANK_RUN * (MIN(point.y, 0) - SEA_LEVEL);
        const float channel = MAX(bank + 0.25F * roughness, river.knots[0].at.y - point.y);
        value = smooth_max(value, -channel, FILLET);
        if (over_cave) {
            const float hollow = cave_distance(point) + 0.65F * noise(point, 1.7F);
            value = MAX(value, -smooth_max(hollow, CAVE_FLOOR - point.y, FILLET));
        }
        field[i] = value;
    }
}
