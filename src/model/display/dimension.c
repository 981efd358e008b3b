#include "model/display/dimension.h"

/* In pixels of the user interface. */
#define MIN_LENGTH 16.0F

/* False if the edge is too short, or has an end behind the eye. */
static bool project_edge(const ScView *view, ScDimension *edge)
{
    vec2s from;
    vec2s to;
    if (!sc_view_project(view, edge->from, &from) || !sc_view_project(view, edge->to, &to) ||
        glms_vec2_distance(from, to) < MIN_LENGTH * view->scale)
        return false;
    const vec2s along = glms_vec2_normalize(glms_vec2_sub(to, from));
    const vec2s aside = {{-along.y, along.x}};
    const bool upright = edge->from.y != edge->to.y || fabsf(aside.y) < GLM_FLT_EPSILON;
    edge->middle = glms_vec2_lerp(from, to, 0.5F);
    edge->outward = (upright ? aside.x : aside.y) > 0 ? aside : glms_vec2_negate(aside);
    return true;
}

bool sc_dimension_find(ScBounds box, int axis, const ScView *view, ScDimension *dimension)
{
    vec2s centre;
    if (sc_bounds_is_empty(box) || !sc_view_project(view, sc_bounds_center(box), &centre))
        return false;
    float furthest = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        ScDimension edge = {sc_bounds_corner(box, corner),
                            sc_bounds_corner(box, corner | 1 << axis)};
        if (!project_edge(view, &edge))
            continue;
        const float distance = glms_vec2_dot(glms_vec2_sub(edge.middle, centre), edge.outward);
        if (distance > furthest) {
            furthest = distance;
            *dimension = edge;
        }
    }
    return isfinite(furthest);
}
