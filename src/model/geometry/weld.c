#include "model/geometry/weld.h"

#include <meshoptimizer.h>

#define BINS_PER_CELL 32
#define BOX_CORNERS 8
#define MIN_TABLE_BITS 8U

typedef struct {
    vec3s position;
    guint next; /* one more than the previous point in the same slot, or 0 */
} Point;

/* A spatial hash. `slots` and `points` both have 2^bits entries. */
struct ScWelder {
    float distance;
    guint bits, count;
    guint *slots; /* one more than the newest point of each, or 0 */
    Point *points;
};

guint *sc_weld_identical(gconstpointer items, size_t count, size_t size)
{
    guint *numbers = g_new(guint, count + 1);
    if (count > 0)
        meshopt_generateVertexRemap(numbers, NULL, count, items, count, size);
    return numbers;
}

/* Round numbers lie in the middle of a bin, so most searches look into one bin only. */
static uint64_t hash_of(vec3s position)
{
    uint64_t hash = 0;
    for (guint axis = 0; axis < 3; axis++) {
        /* The offset makes the cast round, also below zero. */
        const int64_t bin = (int64_t)((double)position.raw[axis] * BINS_PER_CELL + (0x1p40 + 0.5));
        hash = (hash ^ hash >> 32U ^ (uint64_t)bin) * 0x9e3779b97f4a7c15U;
    }
    return hash;
}

static guint *slot_of(const ScWelder *welder, uint64_t hash)
{
    return &welder->slots[hash >> (64U - welder->bits)];
}

static void link_point(ScWelder *welder, guint point)
{
    guint *slot = slot_of(welder, hash_of(welder->points[point].position));
    welder->points[point].next = *slot;
    *slot = point + 1;
}

static void resize(ScWelder *welder, guint bits)
{
    welder->bits = bits;
    welder->points = g_renew(Point, welder->points, (size_t)1 << bits);
    g_free(welder->slots);
    welder->slots = g_new0(guint, (size_t)1 << bits);
    for (guint point = 0; point < welder->count; point++)
        link_point(welder, point);
}

ScWelder *sc_welder_new(float distance, size_t expected)
{
    ScWelder *welder = g_new0(ScWelder, 1);
    welder->distance = distance;
    resize(welder, MAX(g_bit_storage(expected), MIN_TABLE_BITS));
    return welder;
}

void sc_welder_free(ScWelder *welder)
{
    g_free(welder->slots);
    g_free(welder->points);
    g_free(welder);
}

guint sc_welder_add(ScWelder *welder, vec3s position)
{
    if (welder->count == (size_t)1 << welder->bits)
        resize(welder, welder->bits + 1);
    const ScBounds near = sc_bounds_grow((ScBounds){position, position}, welder->distance);
    const uint64_t first = hash_of(near.min);
    const int corners = first == hash_of(near.max) ? 1 : BOX_CORNERS;
    for (int corner = 0; corner < corners; corner++) {
        const uint64_t hash = corner == 0 ? first : hash_of(sc_bounds_corner(near, corner));
        for (guint link = *slot_of(welder, hash); link != 0; link = welder->points[link - 1].next) {
            const vec3s apart = glms_vec3_sub(welder->points[link - 1].position, position);
            if (glms_vec3_max(glms_vec3_abs(apart)) <= welder->distance)
                return link - 1;
        }
    }
    welder->points[welder->count].position = position;
    link_point(welder, welder->count);
    return welder->count++;
}

vec3s sc_welder_position(const ScWelder *welder, guint point)
{
    return welder->points[point].position;
}
