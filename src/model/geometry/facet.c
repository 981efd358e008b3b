#include "model/geometry/facet.h"

/* Rays through an edge must not slip between its two triangles. */
#define EDGE_SLACK 1e-4F

ScFacet sc_mesh_facet(const ScMeshData *mesh, guint index, const mat4s *matrix)
{
    ScFacet facet;
    for (int i = 0; i < 3; i++)
        facet.corners[i] = sc_matrix_point(matrix, mesh->positions[mesh->indices[3 * index + i]]);
    return facet;
}

ScFacet sc_mesh_own_facet(const ScMeshData *mesh, guint index)
{
    const uint32_t *corners = &mesh->indices[3 * (size_t)index];
    const vec3s *places = mesh->positions;
    return (ScFacet){{places[corners[0]], places[corners[1]], places[corners[2]]}};
}

/* From this corner to the next. */
static vec3s edge_from(const ScFacet *facet, int corner)
{
    return glms_vec3_sub(facet->corners[(corner + 1) % 3], facet->corners[corner]);
}

vec3s sc_facet_cross(const ScFacet *facet)
{
    return glms_vec3_cross(edge_from(facet, 0), edge_from(facet, 1));
}

vec3s sc_facet_normal(const ScFacet *facet)
{
    return glms_vec3_normalize(sc_facet_cross(facet));
}

ScBounds sc_facet_bounds(const ScFacet *facet)
{
    ScBounds bounds = sc_bounds_empty();
    for (int i = 0; i < 3; i++)
        bounds = sc_bounds_add(bounds, facet->corners[i]);
    return bounds;
}

float sc_facet_angle(const ScFacet *facet, int corner)
{
    const vec3s next = glms_vec3_sub(facet->corners[(corner + 1) % 3], facet->corners[corner]);
    const vec3s last = glms_vec3_sub(facet->corners[(corner + 2) % 3], facet->corners[corner]);
    return atan2f(glms_vec3_norm(glms_vec3_cross(next, last)), glms_vec3_dot(next, last));
}

float sc_facet_longest_edge(const ScFacet *facet)
{
    float longest = 0;
    for (int i = 0; i < 3; i++)
        longest = fmaxf(longest, glms_vec3_norm2(edge_from(facet, i)));
    return sqrtf(longest);
}

float sc_facet_width(const ScFacet *facet)
{
    return glms_vec3_norm(sc_facet_cross(facet)) / fmaxf(sc_facet_longest_edge(facet), FLT_MIN);
}

vec3s sc_facet_nearest(const ScFacet *facet, vec3s point)
{
    const vec3s normal = sc_facet_normal(facet);
    vec3s on_rim = facet->corners[0];
    bool over_face = true;
    for (int i = 0; i < 3; i++) {
        const vec3s edge = edge_from(facet, i);
        const vec3s offset = glms_vec3_sub(point, facet->corners[i]);
        over_face = over_face && glms_vec3_dot(glms_vec3_cross(edge, offset), normal) > 0;
        const float share = glms_vec3_dot(offset, edge) / fmaxf(glms_vec3_norm2(edge), FLT_MIN);
        const vec3s on_edge = sc_vec3_step(facet->corners[i], edge, CLAMP(share, 0, 1));
        if (glms_vec3_distance2(point, on_edge) < glms_vec3_distance2(point, on_rim))
            on_rim = on_edge;
    }
    const float height = glms_vec3_dot(glms_vec3_sub(point, facet->corners[0]), normal);
    return over_face ? sc_vec3_step(point, normal, -height) : on_rim;
}

float sc_facet_volume(const ScFacet *facet, vec3s point)
{
    return glms_vec3_dot(glms_vec3_sub(facet->corners[0], point),
                         glms_vec3_cross(glms_vec3_sub(facet->corners[1], point),
                                         glms_vec3_sub(facet->corners[2], point)));
}

float sc_facet_distance_along(const ScFacet *facet, ScRay ray)
{
    const vec3s first = glms_vec3_sub(facet->corners[1], facet->corners[0]);
    const vec3s second = glms_vec3_sub(facet->corners[2], facet->corners[0]);
    const vec3s offset = glms_vec3_sub(ray.origin, facet->corners[0]);
    const vec3s across = glms_vec3_cross(ray.direction, second);
    const float scale = 1 / glms_vec3_dot(first, across);
    const float u = glms_vec3_dot(offset, across) * scale;
    if (!(u >= -EDGE_SLACK && u <= 1 + EDGE_SLACK))
        return INFINITY;
    const vec3s along = glms_vec3_cross(offset, first);
    const float v = glms_vec3_dot(ray.direction, along) * scale;
    const float distance = glms_vec3_dot(second, along) * scale;
    return v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK && distance >= 0 ? distance : INFINITY;
}
