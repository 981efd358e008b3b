#include "land/plan.h"

#define HOUSE_WALL 0.34F

/* clang-format off */
const Mound mounds[] = {
    /* from      to          radius top    run   foot rounding */
    {{-16, 2},   {19, 2},    12.5F, 0,     0.2F, 0,   0.6F}, /* the village */
    {{-19, 11},  {-8, 11},   8.5F,  0,     0.2F, 0,   0.6F},
    {{-9, 16},   {2, 15},    3,     -0.2F, 4.5F, -1.9F, 0.4F}, /* the beach */
    {{16, 11},   {25, 15},   5.5F,  0,     0.2F, 0,   0.6F}, /* the headland */
    {{27, 17},   {28, 18},   4,     2.5F,  0.3F, 0,   0.8F},
    {{-26, -5},  {-23, -10}, 4.5F,  3.5F,  1.5F, 1,   1.2F}, /* the mill hill */
    {{-15, -18}, {0, -18},   7,     5,     0.2F, 0,   0.6F}, /* the chapel's terrace */
    {{9, -16},   {20, -14},  8.3F,  7.5F,  0.2F, 0,   0.8F}, /* the mountain */
    {{4, -22},   {18, -21},  5.8F,  12,    0.2F, 0,   0.8F},
    {{13, -23},  {15, -24},  2.2F,  15.6F, 0.3F, 0,   1},
    {{2, -24},   {2, -24},   1.6F,  14,    0.3F, 0,   1},
    {{23, -21},  {25, -18},  3,     9.6F,  0.25F, 0,  0.8F},
    {{-4, -27},  {2, -26},   2.6F,  3,     0.2F, 0,   0.8F},
    {{27, -12},  {29, -8},   3.6F,  3.5F,  0.3F, 0,   0.8F},
    {{-28, 22},  {-29, 21},  1.7F,  2.4F,  0.2F, 0,   0.8F}, /* stacks in the sea */
    {{20, 25},   {21, 25},   1.6F,  0.8F,  0.3F, 0,   0.8F},
};

const Plot plots[PLOT_COUNT] = {
    [PLOT_INN] =        {{-8, 0, -4},     4, 3, 0,   HOUSE_WALL},
    [PLOT_BAKERY] =     {{-16, 0, 6},     3, 2, 90,  HOUSE_WALL},
    [PLOT_WEAVER] =     {{1, 0, -2},      3, 2, -90, HOUSE_WALL},
    [PLOT_COTTAGE] =    {{-15, 0, 15},    3, 2, 0,   HOUSE_WALL},
    [PLOT_FARM] =       {{25, 0, 1},      3, 2, 0,   HOUSE_WALL},
    [PLOT_FISHER] =     {{16, 0, 12},     2, 2, 0,   HOUSE_WALL},
    [PLOT_CHAPEL] =     {{-9, 5, -19},    4, 2, 0,   HOUSE_WALL},
    [PLOT_BELL_TOWER] = {{-15, 5, -19},   .wall = 1.8F},
    [PLOT_WINDMILL] =   {{-26, 3.5F, -6}, .wall = 2.05F},
    [PLOT_LIGHTHOUSE] = {{28, 2.5F, 18},  .wall = 1.75F},
    [PLOT_WELL] =       {{-6, 0, 5},      .wall = 1.1F},
};

static const Knot path_knots[] = {
    /* Over the bridge to the farm. */
    {{-6, 0, 5}, 1.4F}, {{13, 0, 5}, 1.2F}, {{19, 0, 6.2F}, 1.1F}, {{24, 0, 5.4F}, 1},
    {{25, 0, 3}, 0.9F}, {0},
    /* To the cave. */
    {{14, 0, 5}, 1}, {{16.6F, 0, 1}, 0.9F}, {{16, 0, -4.5F}, 1.3F}, {0},
    /* To the lighthouse. */
    {{19, 0, 6.2F}, 0.9F}, {{21.5F, 0, 10}, 0.9F}, {{22, 0.3F, 13}, 0.9F},
    {{24.5F, 2.3F, 17}, 0.9F}, {{25.5F, 2.5F, 18}, 0.9F}, {0},
    {{21.5F, 0, 11}, 0.6F}, {{19.5F, 0, 15}, 0.6F}, {{17, 0, 15}, 0.7F}, {0},
    /* To the pier and the cottage. */
    {{-6, 0, 5}, 1.4F}, {{-6.6F, 0, 13}, 1.2F}, {{-5, 0, 17}, 1.1F}, {{-5, -0.4F, 20}, 1}, {0},
    {{-6.6F, 0, 13}, 0.8F}, {{-11.5F, 0, 14}, 0.8F}, {0},
    /* Up to the chapel. */
    {{-8, 0, 3}, 1.2F}, {{-14, 0, 0.6F}, 1.1F}, {{-17, 0.8F, -3}, 1}, {{-18, 2.6F, -8}, 1},
    {{-16, 4.7F, -12.5F}, 1}, {{-13, 5, -14.4F}, 1}, {{-8, 5, -14.8F}, 1}, {{-8, 5, -16.5F}, 1}, {0},
    /* To the mill. */
    {{-17.7F, 2.1F, -6.5F}, 0.8F}, {{-22, 3.2F, -4}, 0.8F}, {{-25.5F, 3.5F, -3.4F}, 0.8F},
};

static const Knot brook_knots[] = {
    {{8, 11.3F, -22}, 1.1F}, {{8, 11.3F, -17.5F}, 0.7F}, {0},
    {{8, 6.8F, -13}, 1.3F}, {{8, 6.8F, -9}, 0.8F},
};

/* Heights are those of its bed. */
static const Knot river_knots[] = {
    {{8, -3, -5}, 3.2F}, {{8.6F, -3, -1}, 2.2F}, {{8, -3, 3}, 2.1F}, {{8, -3, 7}, 2.1F},
    {{7.4F, -3, 12}, 2.5F}, {{10, -3, 19}, 3.2F}, {{13, -3, 26}, 4},
};

/* Heights are those of the tunnels' middles. */
static const Knot tunnel_knots[] = {
    {{16, 1.1F, -4}, 2.1F}, {{16, 1.1F, -9}, 2.1F}, {{18, 1.2F, -13}, 3.6F}, {{20, 1.2F, -15}, 4.2F},
    {{15, 1.3F, -19}, 2.4F}, {{11, 1.6F, -20}, 3.4F}, {{8.5F, 1.6F, -20}, 4},
};
/* clang-format on */

const int mound_count = COUNT(mounds);
const Course paths = {path_knots, COUNT(path_knots)};
const Course brook_bed = {brook_knots, COUNT(brook_knots)};
const Course river = {river_knots, COUNT(river_knots)};
const Course tunnels = {tunnel_knots, COUNT(tunnel_knots)};

float map_distance(vec3s a, vec3s b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

float plot_distance(const Plot *plot, vec3s point, vec3s *outwards)
{
    const bool turned = plot->yaw % 180 != 0;
    const float half_x = turned ? plot->half_depth : plot->half_width;
    const float half_z = turned ? plot->half_width : plot->half_depth;
    const vec3s offset = V(point.x - plot->centre.x, 0, point.z - plot->centre.z);
    if (plot->half_width == 0) {
        *outwards = glms_vec3_normalize(offset);
        return glms_vec3_norm(offset) - plot->wall;
    }
    const float x = fabsf(offset.x) - half_x;
    const float z = fabsf(offset.z) - half_z;
    *outwards = V(copysignf(x >= z, offset.x), 0, copysignf(z >= x, offset.z));
    return MAX(x, z) - plot->wall;
}

Knot knot_between(Knot from, Knot to, vec3s point)
{
    const float dx = to.at.x - from.at.x;
    const float dz = to.at.z - from.at.z;
    const float along = (point.x - from.at.x) * dx + (point.z - from.at.z) * dz;
    const float share = along > 0 ? MIN(along / (dx * dx + dz * dz), 1) : 0;
    return (Knot){
        V(from.at.x + dx * share, glm_lerp(from.at.y, to.at.y, share), from.at.z + dz * share),
        glm_lerp(from.radius, to.radius, share)};
}

float course_distance(Course course, vec3s point)
{
    float minimum = INFINITY;
    for (int i = 1; i < course.count; i++) {
        if (course.knots[i - 1].radius == 0 || course.knots[i].radius == 0)
            continue;
        const Knot near = knot_between(course.knots[i - 1], course.knots[i], point);
        minimum = MIN(minimum, map_distance(point, near.at) - near.radius);
    }
    return minimum;
}
