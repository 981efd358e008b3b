#include "editor/exchange/soup.h"

#include "model/geometry/facet.h"
#include "model/geometry/weld.h"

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

static vec3s smoothed(const Corner *corners, guint first, vec3s own, float min_cosine)
{
    vec3s sum = glms_vec3_zero();
    guint each = first;
    for (int seen = 0; each != 0 && seen < MAX_NEIGHBOURS; seen++, each = corners[each].next) {
        if (glms_vec3_dot(own, corners[each].face_normal) >= min_cosine)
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
    g_autofree ScFacet *facets = g_new(ScFacet, soup->len);
    for (guint i = 0; i < 3 * soup->len; i++)
        facets[i / 3].corners[i % 3] = sc_soup_at(soup, i / 3)->corners[i % 3].position;
    g_autofree guint *points = sc_weld_identical(facets, 3 * (size_t)soup->len, sizeof(vec3s));
    g_autofree guint *firsts = g_new0(guint, 3 * (size_t)soup->len); /* for each point */
    for (guint i = 0; i < 3 * soup->len; i++) {
        Corner *corner = &corners[i + 1];
        sc_triangle_normal(sc_soup_at(soup, i / 3), &corner->face_normal);
        corner->angle = sc_facet_angle(&facets[i / 3], (int)(i % 3));
        corner->next = firsts[points[i]];
        firsts[points[i]] = i + 1;
    }
    const float min_cosine = cosf(glm_rad(crease));
    for (guint i = 0; i < 3 * soup->len; i++) {
        ScVertex *vertex = &sc_soup_at(soup, i / 3)->corners[i % 3];
        if (lacks_normal(vertex))
            vertex->normal =
                smoothed(corners, firsts[points[i]], corners[i + 1].face_normal, min_cosine);
    }
}
