/* Surface nets: a point in each cell that the ground passes through, and a quad across each edge
 * that it crosses. The field is sampled at half cells, so that level ground in the village
 * has its points at whole ones. */
#include "land/land.h"

#include "land/field.h"

/* Samples are a cell apart in the village, where torches need the vertices, and wider beyond. */
#define FINE_WEST (-18.5F)
#define FINE_EAST 22.5F
#define FINE_NORTH (-7.5F)
#define FINE_SOUTH 18.5F
#define COARSE_STEP 1.5F
#define COARSE_SAMPLES 18 /* to the north; fewer would do on the other sides */
#define COLUMNS ((int)(FINE_EAST - FINE_WEST) + 2 * COARSE_SAMPLES)
#define ROWS ((int)(FINE_SOUTH - FINE_NORTH) + 2 * COARSE_SAMPLES)
#define LAYERS COUNT(heights)
#define SAMPLES (COLUMNS * ROWS * LAYERS)
/* Positions are multiples of this, so that moving them into a tile and back is exact. */
#define GRAIN (1.0F / 256)
/* A point that is buried less deeply than this in a wall is moved out of it. */
#define MAX_SHOVE 0.9F

/* Close together where people walk, and further apart up the mountain. */
static const float heights[] = {-3.9F, -2.2F, -0.6F, 0.6F,  1.7F,  2.9F,  4.2F,
                                5.8F,  7,     8.6F,  10.6F, 12.8F, 14.8F, 17.2F};

/* From a sample to the next one along X, Y and Z. */
static const int strides[3] = {LAYERS, 1, (LAYERS * COLUMNS)};

static float spaced(int index, float fine_from, float fine_to)
{
    const float even = fine_from + index - COARSE_SAMPLES;
    const float within = glm_clamp(even, fine_from, fine_to);
    return within + (even - within) * COARSE_STEP;
}

static vec3s sample_position(int sample)
{
    const int column = sample / strides[0] % COLUMNS;
    const int row = sample / strides[2];
    return V(spaced(column, FINE_WEST, FINE_EAST), heights[sample % LAYERS],
             spaced(row, FINE_NORTH, FINE_SOUTH));
}

static bool is_crossed(const float *field, int sample, int axis)
{
    return (field[sample] < 0) != (field[sample + strides[axis]] < 0);
}

/* Or it would be baked dark, and smear the wall's shadow over the street. */
static vec3s out_of_walls(vec3s position)
{
    for (int i = 0; i < PLOT_COUNT; i++) {
        vec3s outwards;
        const float depth = -plot_distance(&plots[i], position, &outwards);
        if (depth > 0 && depth < MAX_SHOVE)
            return sc_vec3_step(position, outwards, depth);
    }
    return position;
}

/* The mean of where the ground crosses the edges of the cell whose lowest corner is `cell`. */
static vec3s point_in_cell(const float *field, int cell)
{
    vec3s sum = ORIGIN;
    int crossings = 0;
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4;
        const int from =
            cell + edge % 2 * strides[(axis + 1) % 3] + edge / 2 % 2 * strides[(axis + 2) % 3];
        const int to = from + strides[axis];
        if (!is_crossed(field, from, axis))
            continue;
        const float share = field[from] / (field[from] - field[to]);
        sum = glms_vec3_add(sum, glms_vec3_lerp(sample_position(from), sample_position(to), share));
        crossings++;
    }
    vec3s mean = glms_vec3_divs(sum, crossings);
    for (int axis = 0; axis < 3; axis++)
        mean.raw[axis] = roundf(mean.raw[axis] / GRAIN) * GRAIN;
    return mean;
}

static LandPoint *point_at(const Land *land, int index)
{
    return &g_array_index(land->points, LandPoint, index);
}

static void add_triangle(Land *land, int a, int b, int c)
{
    const LandTriangle triangle = {{a, b, c}};
    g_array_append_val(land->triangles, triangle);
    const vec3s area = triangle_cross(point_at(land, a)->position, point_at(land, b)->position,
                                      point_at(land, c)->position);
    for (int i = 0; i < 3; i++) {
        LandPoint *point = point_at(land, triangle.corners[i]);
        point->normal = glms_vec3_add(point->normal, area);
    }
}

/* `numbers` holds one more than the index of each cell's point, or 0. */
static void add_quad(Land *land, const float *field, int *numbers, int sample, int axis)
{
    const bool forwards = field[sample] < 0;
    const int u = strides[(axis + (forwards ? 1 : 2)) % 3];
    const int v = strides[(axis + (forwards ? 2 : 1)) % 3];
    const int cells[] = {sample - u - v, sample - v, sample, sample - u};
    int corners[4];
    vec3s at[4];
    for (int i = 0; i < 4; i++) {
        if (numbers[cells[i]] == 0) {
            const LandPoint point = {point_in_cell(field, cells[i])};
            numbers[cells[i]] = (int)g_array_append_val(land->points, point)->len;
        }
        corners[i] = numbers[cells[i]] - 1;
        at[i] = point_at(land, corners[i])->position;
    }
    const int first = glms_vec3_distance2(at[0], at[2]) > glms_vec3_distance2(at[1], at[3]);
    add_triangle(land, corners[first], corners[first + 1], corners[first + 2]);
    add_triangle(land, corners[first], corners[first + 2], corners[(first + 3) % 4]);
}

/* Whether the four cells around the edge are all on the map. */
static bool is_inner_edge(int sample, int axis)
{
    const int index[3] = {sample / strides[0] % COLUMNS, sample % LAYERS, sample / strides[2]};
    const int counts[3] = {COLUMNS, LAYERS, ROWS};
    for (int i = 0; i < 3; i++) {
        if (index[i] < (i != axis) || index[i] + 1 >= counts[i])
            return false;
    }
    return true;
}

Land *land_new(void)
{
    g_autofree float *field = g_new(float, SAMPLES);
    for (int sample = 0; sample < SAMPLES; sample += LAYERS) {
        const vec3s at = sample_position(sample);
        field_of_column(at.x, at.z, heights, LAYERS, field + sample);
    }
    Land *land = g_new(Land, 1);
    *land = (Land){g_array_new(FALSE, FALSE, sizeof(LandPoint)),
                   g_array_new(FALSE, FALSE, sizeof(LandTriangle))};
    g_autofree int *numbers = g_new0(int, SAMPLES);
    for (int edge = 0; edge < 3 * SAMPLES; edge++) {
        if (is_inner_edge(edge / 3, edge % 3) && is_crossed(field, edge / 3, edge % 3))
            add_quad(land, field, numbers, edge / 3, edge % 3);
    }
    for (guint i = 0; i < land->points->len; i++) {
        LandPoint *point = point_at(land, (int)i);
        *point = (LandPoint){out_of_walls(point->position), glms_vec3_normalize(point->normal)};
    }
    return land;
}

void land_free(Land *land)
{
    g_array_unref(land->points);
    g_array_unref(land->triangles);
    g_free(land);
}

LandPoint land_corner(const Land *land, guint triangle, int corner)
{
    return *point_at(land, g_array_index(land->triangles, LandTriangle, triangle).corners[corner]);
}

/* The nearest triangle that faces up (1) or down (-1) towards `from`. */
static LandPoint nearest_facing(const Land *land, vec3s from, float facing)
{
    const float longest_edge = 2 * COARSE_STEP;
    LandPoint best = {V(from.x, -facing * INFINITY, from.z), UP};
    const LandPoint *points = point_at(land, 0);
    for (guint i = 0; i < land->triangles->len; i++) {
        const int *corners = g_array_index(land->triangles, LandTriangle, i).corners;
        const vec3s *first = &points[corners[0]].position;
        if (fabsf(first->x - from.x) > longest_edge || fabsf(first->z - from.z) > longest_edge)
            continue;
        const vec3s a = *first;
        const vec3s b = points[corners[1]].position;
        const vec3s c = points[corners[2]].position;
        const vec3s area = triangle_cross(a, b, c);
        if (facing * area.y <= 0 || facing * triangle_cross(from, a, b).y < 0 ||
            facing * triangle_cross(from, b, c).y < 0 || facing * triangle_cross(from, c, a).y < 0)
            continue;
        const float y = from.y + glms_vec3_dot(glms_vec3_sub(a, from), area) / area.y;
        if (facing * y <= facing * from.y && facing * y > facing * best.position.y)
            best = (LandPoint){V(from.x, y, from.z), glms_vec3_normalize(area)};
    }
    return best;
}

LandPoint land_below(const Land *land, vec3s from)
{
    return nearest_facing(land, from, 1);
}

LandPoint land_above(const Land *land, vec3s from)
{
    return nearest_facing(land, from, -1);
}

LandHeights land_heights_around(const Land *land, vec3s from, float radius)
{
    const vec3s offsets[] = {ORIGIN, V(1, 0, 0), V(-1, 0, 0), V(0, 0, 1), V(0, 0, -1)};
    LandHeights range = {INFINITY, -INFINITY};
    for (int i = 0; i < COUNT(offsets); i++) {
        const float y = land_below(land, sc_vec3_step(from, offsets[i], radius)).position.y;
        range = (LandHeights){MIN(range.lowest, y), MAX(range.highest, y)};
    }
    return range;
}
