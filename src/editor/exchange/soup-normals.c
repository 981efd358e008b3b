#include "editor/exchange/soup.h"

#include <string.h>

/* Of the faces at one position, a corner looks at this many, which bounds the work on huge fans. */
#define MAX_NEIGHBOURS 512
/* Normals are rounded to this many steps a unit, so that the corners of a flat wall, whose sums
 * differ in the last bit, still become one vertex. */
#define NORMAL_STEPS 4096.0F

/* Corner c of triangle t has the number 3t + c + 1, and 0 is none. */
typedef struct {
    vec3s face_normal;
    float angle; /* its weight, so that how a face was triangulated does not matter */
    guint next;  /* at the same position */
} Corner;

static guint hash_position(gconstpointer position)
{
    return sc_hash_words(position, sizeof(vec3s));
}

static gboolean equal_positions(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(vec3s)) == 0;
}

static bool lacks_normal(const ScVertex *vertex)
{
    return glms_vec3_norm2(vertex->normal) == 0;
}

static bool lacks_any_normal(const ScSoup *soup)
{
    for (guint i = 0; i < 3 * soup->len; i++) {
        if (lacks_normal(&sc_soup_at(soup, i / 3)->corners[i % 3]))
            return true;
    }
    return false;
}

static float angle_at(const ScTriangle *triangle, int corner)
{
    const vec3s at = triangle->corners[corner].position;
    const vec3s next = glms_vec3_sub(triangle->corners[(corner + 1) % 3].position, at);
    const vec3s last = glms_vec3_sub(triangle->corners[(corner + 2) % 3].position, at);
    return atan2f(glms_vec3_norm(glms_vec3_cross(next, last)), glms_vec3_dot(next, last));
}

static vec3s smoothed(const Corner *corners, guint first, vec3s own, float least_cosine)
{
    vec3s sum = glms_vec3_zero();
    guint each = first;
    for (int seen = 0; each != 0 && seen < MAX_NEIGHBOURS; seen++, each = corners[each].next) {
        if (glms_vec3_dot(own, corners[each].face_normal) >= least_cosine)
            sum = sc_vec3_step(sum, corners[each].face_normal, corners[each].angle);
    }
    const float length = glms_vec3_norm(sum);
    vec3s normal = isnormal(length) ? glms_vec3_divs(sum, length) : own;
    for (int axis = 0; axis < 3; axis++)
        normal.raw[axis] = roundf(normal.raw[axis] * NORMAL_STEPS) + 0.0F;
    return glms_vec3_divs(normal, glms_vec3_norm(normal));
}

void sc_soup_fill_normals(ScSoup *soup, float crease)
{
    if (!lacks_any_normal(soup))
        return;
    g_autofree Corner *corners = g_new0(Corner, 3 * (size_t)soup->len + 1);
    g_autoptr(GHashTable) firsts = g_hash_table_new(hash_position, equal_positions);
    for (guint i = 0; i < 3 * soup->len; i++) {
        ScTriangle *triangle = sc_soup_at(soup, i / 3);
        vec3s *position = &triangle->corners[i % 3].position;
        Corner *corner = &corners[i + 1];
        sc_triangle_normal(triangle, &corner->face_normal);
        corner->angle = angle_at(triangle, (int)(i % 3));
        corner->next = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, position));
        g_hash_table_insert(firsts, position, GUINT_TO_POINTER(i + 1));
    }
    const float least_cosine = cosf(glm_rad(crease));
    for (guint i = 0; i < 3 * soup->len; i++) {
        ScVertex *vertex = &sc_soup_at(soup, i / 3)->corners[i % 3];
        if (!lacks_normal(vertex))
            continue;
        const guint first = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, &vertex->position));
        vertex->normal = smoothed(corners, first, corners[i + 1].face_normal, least_cosine);
    }
}
