#include "editor/weld.h"

#define BINS_PER_CELL 32

typedef struct {
    vec3s place;
    guint next; /* one more than the next point with the same hash, or 0 */
} Point;

struct ScWelder {
    GArray *points;   /* Point */
    GHashTable *bins; /* a bin's hash to one more than its newest point */
};

ScWelder *sc_welder_new(void)
{
    ScWelder *welder = g_new(ScWelder, 1);
    *welder = (ScWelder){g_array_new(FALSE, FALSE, sizeof(Point)), g_hash_table_new(NULL, NULL)};
    return welder;
}

void sc_welder_free(ScWelder *welder)
{
    g_array_unref(welder->points);
    g_hash_table_unref(welder->bins);
    g_free(welder);
}

/* Round numbers lie in the middle of a bin, so most searches look into one bin only. */
static guint hash_of(vec3s place)
{
    const guint large_prime = 2654435761U;
    guint hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash + (guint)llrintf(place.raw[axis] * BINS_PER_CELL)) * large_prime;
    return hash;
}

static guint newest_in(const ScWelder *welder, guint hash)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(welder->bins, GUINT_TO_POINTER(hash)));
}

guint sc_welder_add(ScWelder *welder, vec3s place)
{
    const ScBounds near = sc_bounds_grow((ScBounds){place, place}, SC_WELD_DISTANCE);
    const int corners = hash_of(near.min) == hash_of(near.max) ? 1 : 8;
    for (int corner = 0; corner < corners; corner++) {
        for (guint link = newest_in(welder, hash_of(sc_bounds_corner(near, corner))); link != 0;) {
            const Point *point = &g_array_index(welder->points, Point, link - 1);
            if (sc_bounds_overlap(near, (ScBounds){point->place, point->place}))
                return link - 1;
            link = point->next;
        }
    }
    const guint hash = hash_of(place);
    const Point added = {place, newest_in(welder, hash)};
    g_array_append_val(welder->points, added);
    g_hash_table_insert(welder->bins, GUINT_TO_POINTER(hash),
                        GUINT_TO_POINTER(welder->points->len));
    return welder->points->len - 1;
}

vec3s sc_welder_place(const ScWelder *welder, guint point)
{
    return g_array_index(welder->points, Point, point).place;
}
