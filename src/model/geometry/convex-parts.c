/* Takes off one convex run of corners after another, each as long as it can be. */
#include "model/geometry/convex-parts.h"

#include <stdbool.h>

/* Twice an area, in square cells. */
#define FLAT 1e-5F

static vec3s at(const GArray *ring, guint index)
{
    return g_array_index(ring, vec3s, index % ring->len);
}

/* 1 if `c` is left of the line from `a` to `b`, -1 if right, and 0 on it. */
static int side(vec3s a, vec3s b, vec3s c, vec3s normal)
{
    const float area =
        glms_vec3_dot(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)), normal);
    return (area > FLAT) - (area < -FLAT);
}

static bool crosses_itself(const GArray *ring, vec3s normal)
{
    for (guint i = 0; i < ring->len; i++) {
        for (guint j = 0; j < i; j++) {
            const vec3s ends[] = {at(ring, i), at(ring, i + 1), at(ring, j), at(ring, j + 1)};
            if (side(ends[0], ends[1], ends[2], normal) * side(ends[0], ends[1], ends[3], normal) <
                    0 &&
                side(ends[2], ends[3], ends[0], normal) * side(ends[2], ends[3], ends[1], normal) <
                    0)
                return true;
        }
    }
    return false;
}

/* Whether `count` corners from `first` make a convex polygon with no other corner in or on it. */
static bool is_part(const GArray *ring, guint first, guint count, vec3s normal)
{
    for (guint each = 0; each < ring->len; each++) {
        bool inside = true;
        for (guint i = 0; i < count; i++)
            inside &= side(at(ring, first + i), at(ring, first + (i + 1) % count),
                           at(ring, first + each), normal) >= 0;
        if (inside != (each < count))
            return false;
    }
    return true;
}

static void drop_straight_corners(GArray *ring, vec3s normal)
{
    for (guint i = 0; ring->len >= 3 && i < ring->len; i++) {
        if (side(at(ring, i), at(ring, i + 1), at(ring, i + 2), normal) == 0) {
            g_array_remove_index(ring, (i + 1) % ring->len);
            i = G_MAXUINT;
        }
    }
}

static GArray *take_part(GArray *ring, vec3s normal)
{
    guint start = 0;
    guint longest = 2;
    for (guint first = 0; first < ring->len; first++) {
        for (guint count = 3; count <= ring->len && is_part(ring, first, count, normal); count++) {
            start = count > longest ? first : start;
            longest = MAX(longest, count);
        }
    }
    if (longest < 3)
        return NULL;
    g_autoptr(GArray) whole = g_array_copy(ring);
    GArray *part = g_array_new(FALSE, FALSE, sizeof(vec3s));
    g_array_set_size(ring, 0);
    for (guint i = 0; i < whole->len; i++) {
        const vec3s corner = at(whole, start + i);
        if (i < longest)
            g_array_append_val(part, corner);
        if (i == 0 || i >= longest - 1)
            g_array_append_val(ring, corner);
    }
    return part;
}

GPtrArray *sc_convex_parts(const GArray *corners, vec3s normal)
{
    g_autoptr(GArray) ring = g_array_copy((GArray *)corners);
    drop_straight_corners(ring, normal);
    if (ring->len < 3 || crosses_itself(ring, normal))
        return NULL;
    vec3s area = glms_vec3_zero();
    for (guint i = 2; i < ring->len; i++)
        area = glms_vec3_add(area, glms_vec3_cross(glms_vec3_sub(at(ring, i - 1), at(ring, 0)),
                                                   glms_vec3_sub(at(ring, i), at(ring, 0))));
    const vec3s facing = glms_vec3_dot(area, normal) > 0 ? normal : glms_vec3_negate(normal);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (; ring->len >= 3; drop_straight_corners(ring, facing)) {
        GArray *part = take_part(ring, facing);
        if (part == NULL)
            return NULL;
        g_ptr_array_add(parts, part);
    }
    return g_steal_pointer(&parts);
}
