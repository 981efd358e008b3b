/* An edge that is too long is halved, and no other edge ever is. Two triangles that share an edge
 * therefore divide it at the same points without knowing of each other. */
#include "editor/exchange/soup.h"

/* An edge that is over the limit by rounding alone stays whole, as it does for its neighbour. */
#define SLACK 1.0005F
/* A triangle whose two long sides are this many times the limit, on a short base, is a needle. */
#define NEEDLE_LENGTH 4
/* Twice the area of the largest triangle with no side over 1. */
#define LARGEST_DOUBLE_AREA 0.8661
/* Deeper than this, halving has reached the resolution of a float. */
#define MAX_DEPTH 96

typedef struct {
    vec3s scale;
    float limit;
    size_t max_triangles;
    ScId material;
    int depth;
    ScSoup *out;
} Divider;

static bool divide(Divider *divider, const ScVertex *a, const ScVertex *b, const ScVertex *c);

static float length_of(const Divider *divider, const ScVertex *a, const ScVertex *b)
{
    return glms_vec3_norm(glms_vec3_mul(glms_vec3_sub(a->position, b->position), divider->scale));
}

static uint8_t mean_byte(uint8_t a, uint8_t b)
{
    return (uint8_t)((a + b + 1) / 2);
}

/* The same to the bit whichever end comes first. */
static ScVertex middle_of(const ScVertex *a, const ScVertex *b)
{
    const vec3s sum = glms_vec3_add(a->normal, b->normal);
    const float length = glms_vec3_norm(sum);
    const bool blend = isnormal(length) && !glms_vec3_eqv(a->normal, b->normal);
    return (ScVertex){
        .position = glms_vec3_scale(glms_vec3_add(a->position, b->position), 0.5F),
        .normal = blend ? glms_vec3_divs(sum, length) : a->normal,
        .uv = glms_vec2_scale(glms_vec2_add(a->uv, b->uv), 0.5F),
        .color = {mean_byte(a->color.r, b->color.r), mean_byte(a->color.g, b->color.g),
                  mean_byte(a->color.b, b->color.b), mean_byte(a->color.a, b->color.a)},
    };
}

/* Appends the points of the divided edge that come after `from`. */
static void list_points(const Divider *divider, const ScVertex *from, const ScVertex *to, int depth,
                        GArray *points)
{
    if (length_of(divider, from, to) <= divider->limit || depth > MAX_DEPTH ||
        points->len > divider->max_triangles) {
        g_array_append_vals(points, to, 1);
        return;
    }
    const ScVertex middle = middle_of(from, to);
    list_points(divider, from, &middle, depth + 1, points);
    list_points(divider, &middle, to, depth + 1, points);
}

/* Halving a needle makes three of half its length. Rungs between its sides make far fewer. */
static bool divide_needle(Divider *divider, const ScVertex *tip, const ScVertex *left_end,
                          const ScVertex *right_end)
{
    g_autoptr(GArray) lefts = g_array_new(FALSE, FALSE, sizeof(ScVertex));
    g_autoptr(GArray) rights = g_array_new(FALSE, FALSE, sizeof(ScVertex));
    list_points(divider, tip, left_end, 0, lefts);
    list_points(divider, tip, right_end, 0, rights);
    const ScVertex *left = &g_array_index(lefts, ScVertex, 0);
    const ScVertex *right = &g_array_index(rights, ScVertex, 0);
    bool fits = divide(divider, tip, left, right);
    size_t left_done = 1;
    size_t right_done = 1;
    while (fits && (left_done < lefts->len || right_done < rights->len)) {
        if ((left_done + 1) * rights->len <= (right_done + 1) * lefts->len) {
            fits = divide(divider, left, left + 1, right);
            left++;
            left_done++;
        } else {
            fits = divide(divider, left, right + 1, right);
            right++;
            right_done++;
        }
    }
    return fits;
}

static bool divide(Divider *divider, const ScVertex *a, const ScVertex *b, const ScVertex *c)
{
    /* Side i lies opposite corner i. */
    const ScVertex *corners[] = {a, b, c, a, b};
    const vec3s sides =
        sc_vec3(length_of(divider, b, c), length_of(divider, c, a), length_of(divider, a, b));
    int longest = 0;
    int shortest = 0;
    for (int side = 1; side < 3; side++) {
        longest = sides.raw[side] > sides.raw[longest] ? side : longest;
        shortest = sides.raw[side] < sides.raw[shortest] ? side : shortest;
    }
    if (sides.raw[longest] <= divider->limit) {
        const ScTriangle triangle = {{*a, *b, *c}, divider->material};
        return g_array_append_val(divider->out, triangle)->len <= divider->max_triangles;
    }
    if (divider->depth >= MAX_DEPTH)
        return false;
    divider->depth++;
    bool fits;
    if (sides.raw[shortest] <= divider->limit &&
        sides.raw[longest] > NEEDLE_LENGTH * divider->limit) {
        fits =
            divide_needle(divider, corners[shortest], corners[shortest + 1], corners[shortest + 2]);
    } else {
        const ScVertex middle = middle_of(corners[longest + 1], corners[longest + 2]);
        fits = divide(divider, corners[longest], corners[longest + 1], &middle) &&
               divide(divider, corners[longest], &middle, corners[longest + 2]);
    }
    divider->depth--;
    return fits;
}

/* No division can do with fewer, so an absurd request fails before it takes any memory. */
static double fewest_triangles(const ScSoup *soup, vec3s scale, double limit)
{
    double area = 0;
    for (guint i = 0; i < soup->len; i++) {
        ScTriangle scaled = *sc_soup_at(soup, i);
        for (int corner = 0; corner < 3; corner++)
            scaled.corners[corner].position = glms_vec3_mul(scaled.corners[corner].position, scale);
        vec3s normal;
        area += sc_triangle_normal(&scaled, &normal);
    }
    return area / (LARGEST_DOUBLE_AREA * limit * limit);
}

ScSoup *sc_soup_subdivide(const ScSoup *soup, vec3s scale, float max_edge, size_t max_triangles)
{
    g_autoptr(ScSoup) out = sc_soup_new();
    Divider divider = {scale, max_edge * SLACK, max_triangles, .out = out};
    if (fewest_triangles(soup, scale, divider.limit) > (double)max_triangles)
        return NULL;
    for (guint i = 0; i < soup->len; i++) {
        const ScTriangle *triangle = sc_soup_at(soup, i);
        divider.material = triangle->material;
        if (!divide(&divider, &triangle->corners[0], &triangle->corners[1], &triangle->corners[2]))
            return NULL;
    }
    return g_steal_pointer(&out);
}
