#include "editor/tools/aim.h"

#include "editor/edits/motion.h"

/* Sines of the angles below which a plane is seen edge on, and a line end on. */
#define EDGE_ON 0.02F
#define END_ON 0.15F
#define GRIP_PIXELS 5.0F
#define SHOWN_FRACTIONS 1000.0
/* In cells: rounding, and the round fractions that it blurs. */
#define NOISE 1e-3F
#define ROUND_FRACTION (1.0F / 64)

vec3s sc_axis(int axis)
{
    return sc_vec3(axis == 0, axis == 1, axis == 2);
}

int sc_longest_axis(vec3s vector)
{
    const vec3s size = glms_vec3_abs(vector);
    const int first = size.y > size.x ? 1 : 0;
    return size.z > size.raw[first] ? 2 : first;
}

float sc_without_noise(float value)
{
    const float round = sc_snap(value, ROUND_FRACTION);
    return fabsf(round - value) < NOISE ? round : value;
}

vec3s sc_line_near_ray(vec3s from, vec3s to, ScRay ray)
{
    const vec3s along = glms_vec3_cross(glms_vec3_sub(to, from), ray.direction);
    const vec3s gap = glms_vec3_cross(glms_vec3_sub(ray.origin, from), ray.direction);
    const float length2 = glms_vec3_norm2(along);
    return glms_vec3_lerp(from, to,
                          length2 > 0 ? glm_clamp_zo(glms_vec3_dot(gap, along) / length2) : 0);
}

vec3s sc_sight_line(const ScView *view, vec3s point)
{
    return view->orthographic ? view->forward
                              : glms_vec3_normalize(glms_vec3_sub(point, view->eye));
}

ScLineGap sc_aim_at_line(const ScPointer *pointer, vec3s from, vec3s to)
{
    const ScView *view = &pointer->view;
    vec2s start;
    vec2s end;
    if (!sc_view_project(view, from, &start) || !sc_view_project(view, to, &end))
        return (ScLineGap){INFINITY};
    const vec2s along = glms_vec2_sub(end, start);
    const vec2s offset = glms_vec2_sub(pointer->pixel, start);
    const float length2 = glms_vec2_norm2(along);
    const float share = length2 > 0 ? glm_clamp_zo(glms_vec2_dot(offset, along) / length2) : 0;
    const float gap = glms_vec2_distance(offset, glms_vec2_scale(along, share));
    return (ScLineGap){gap / view->scale, share};
}

bool sc_aim_at_edge_on_face(const ScPointer *pointer, const vec3s *corners, guint count,
                            vec3s normal)
{
    if (!pointer->view.orthographic ||
        fabsf(glms_vec3_dot(pointer->view.forward, normal)) > EDGE_ON)
        return false;
    /* The grip is on the outside, so that the two sides of a thin wall do not overlap. */
    const float reach =
        GRIP_PIXELS * pointer->view.scale * sc_view_cells_per_pixel(&pointer->view, corners[0]);
    const vec3s lift = glms_vec3_scale(normal, reach / 2);
    for (guint i = 0; i < count; i++) {
        if (sc_aim_at_line(pointer, glms_vec3_add(corners[i], lift),
                           glms_vec3_add(corners[(i + 1) % count], lift))
                .pixels <= GRIP_PIXELS)
            return true;
    }
    return false;
}

/* For an orthographic view: what is under the pointer, as deep as `point`. */
static vec3s at_depth_of(const ScPointer *pointer, vec3s point)
{
    const ScRay ray = sc_pointer_ray(pointer);
    const vec3s offset = glms_vec3_sub(ray.origin, point);
    return glms_vec3_add(
        point, sc_vec3_step(offset, ray.direction, -glms_vec3_dot(offset, ray.direction)));
}

bool sc_aim_at_plane(const ScPointer *pointer, vec3s point, vec3s normal, vec3s *meeting)
{
    const ScRay ray = sc_pointer_ray(pointer);
    if (fabsf(glms_vec3_dot(ray.direction, normal)) > EDGE_ON)
        return sc_ray_meet_plane(ray, point, normal, meeting);
    if (!pointer->view.orthographic)
        return false;
    const vec3s seen = at_depth_of(pointer, point);
    *meeting = sc_vec3_step(seen, normal, glms_vec3_dot(glms_vec3_sub(point, seen), normal));
    return true;
}

bool sc_aim_at_working_plane(ScToolContext *context, vec3s *meeting)
{
    const ScPointer *pointer = &context->pointer;
    if (!context->pointer_inside)
        return false;
    if (!sc_view_is_sideways(&pointer->view)) {
        const float height = context->options.working_height;
        const bool found = sc_aim_at_plane(pointer, sc_vec3(0, height, 0), sc_axis(1), meeting);
        meeting->y = height;
        return found;
    }
    const float step = sc_tool_step(context);
    const ScBounds selected = sc_tool_extent(context).bounds;
    *meeting = at_depth_of(pointer, sc_bounds_is_empty(selected)
                                        ? sc_snap_vector(pointer->view.pivot, step)
                                        : sc_bounds_center(selected));
    meeting->y = sc_snap(meeting->y, step);
    return true;
}

ScHit sc_aim_at_ground(ScToolContext *context)
{
    ScHit hit =
        context->options.on_surfaces ? sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE) : (ScHit){0};
    if (hit.found || !context->pointer_inside)
        return hit;
    hit.normal = sc_axis(1);
    hit.found = sc_aim_at_working_plane(context, &hit.point);
    return hit;
}

ScBounds sc_aim_at_side_box(ScToolContext *context, const ScPointer *from, const ScPointer *to,
                            float depth)
{
    const ScView *view = &from->view;
    const float step = sc_tool_step(context);
    const vec3s start = at_depth_of(from, view->pivot);
    ScBounds box = sc_bounds_add((ScBounds){start, start}, at_depth_of(to, view->pivot));
    for (int axis = 0; step > 0 && axis < 3; axis++) {
        box.min.raw[axis] = floorf(box.min.raw[axis] / step) * step;
        box.max.raw[axis] = floorf(box.max.raw[axis] / step + 1) * step;
    }
    const int axis = sc_view_plane_axis(view);
    const ScBounds selected = sc_tool_extent(context).bounds;
    if (selected.max.raw[axis] - selected.min.raw[axis] >= SC_MIN_BRUSH_SIZE) {
        box.min.raw[axis] = selected.min.raw[axis];
        box.max.raw[axis] = selected.max.raw[axis];
        return box;
    }
    const ScHit hit = context->options.on_surfaces
                          ? sc_pick_in_view(sc_tool_level(context), view, from->pixel,
                                            SC_PICK_VISIBLE_SURFACE, &from->fog, from->culled)
                          : (ScHit){0};
    const float back = hit.found ? (float)sc_round_for_hint(hit.point.raw[axis])
                                 : sc_snap(view->pivot.raw[axis], step);
    const float front = back - copysignf(depth, view->forward.raw[axis]);
    box.min.raw[axis] = MIN(back, front);
    box.max.raw[axis] = MAX(back, front);
    return box;
}

bool sc_drag_on_plane(const ScToolContext *context, vec3s point, vec3s normal, vec3s *offset)
{
    vec3s from;
    vec3s to;
    if (!sc_aim_at_plane(&context->pressed, point, normal, &from) ||
        !sc_aim_at_plane(&context->pointer, point, normal, &to))
        return false;
    const vec3s moved = glms_vec3_sub(to, from);
    /* Rounding must not lift it off the plane. */
    *offset = sc_vec3_step(moved, normal, -glms_vec3_dot(moved, normal));
    return true;
}

bool sc_drag_along(const ScToolContext *context, vec3s point, vec3s direction, float *distance)
{
    const ScView *view = &context->pressed.view;
    const vec3s sight = sc_sight_line(view, point);
    /* The normal of the plane through the line that faces the eye best. */
    const vec3s facing = sc_vec3_step(sight, direction, -glms_vec3_dot(sight, direction));
    if (glms_vec3_norm(facing) < END_ON) {
        const float pixels = context->pressed.pixel.y - context->pointer.pixel.y;
        *distance = pixels * sc_view_cells_per_pixel(view, point);
        return true;
    }
    vec3s offset;
    if (!sc_drag_on_plane(context, point, glms_vec3_normalize(facing), &offset))
        return false;
    *distance = glms_vec3_dot(offset, direction);
    return true;
}

bool sc_tool_typed_offset(const ScToolContext *context, vec3s *offset)
{
    float typed[3];
    if (sc_tool_typed(context, typed) == 0)
        return false;
    const int axis = sc_longest_axis(*offset);
    *offset = glms_vec3_scale(sc_axis(axis), offset->raw[axis] < 0 ? -typed[0] : typed[0]);
    return true;
}

double sc_round_for_hint(float value)
{
    return round(value * SHOWN_FRACTIONS) / SHOWN_FRACTIONS + 0.0;
}
