#include "editor/tools/gizmo.h"

#include "editor/tools/aim.h"
#include "editor/tools/marks.h"

/* In pixels of the user interface. */
#define RADIUS_PIXELS 90.0F
#define GRIP_PIXELS 9.0F
#define LINE_PIXELS 2.5F
/* As shares of the radius. */
#define SHAFT_START 0.15F
#define HEAD_START 0.8F
#define HEAD_RADIUS 0.065F
#define KNOB_RADIUS 0.06F
#define HUB_RADIUS 0.08F
#define SQUARE_START 0.25F
#define SQUARE_END 0.5F
#define GUIDE_LENGTH 20.0F
/* Cosines with the line of sight: an axis is seen end on above one, a plane edge on below the
 * other. Such a handle could not be dragged with any precision. */
#define END_ON 0.97F
#define EDGE_ON 0.15F
#define RING_PIECES 48
#define GUIDE_ALPHA 110

static const ScRgba axis_colors[] = {{240, 70, 80, 255}, {120, 215, 60, 255}, {70, 140, 255, 255}};
static const ScRgba hub_color = {235, 235, 235, 255};

float sc_gizmo_radius(const ScView *view, vec3s centre)
{
    return RADIUS_PIXELS * view->scale * sc_view_cells_per_pixel(view, centre);
}

static bool is_offered(const ScView *view, vec3s centre, ScHandleShapes shapes, ScHandle handle)
{
    vec2s pixel;
    if (!(shapes & SC_HANDLE_BIT(handle.shape)) || !sc_view_project(view, centre, &pixel))
        return false;
    const float facing = fabsf(sc_sight_line(view, centre).raw[handle.axis]);
    switch (handle.shape) {
    case SC_HANDLE_SQUARE:
        return facing > EDGE_ON;
    case SC_HANDLE_RING:
        return true;
    case SC_HANDLE_HUB:
        return handle.axis == 0;
    default:
        return facing < END_ON;
    }
}

/* Walks the handles: `for (ScHandle handle = {0}; next_handle(&handle);)`. */
static bool next_handle(ScHandle *handle)
{
    if (handle->shape != SC_HANDLE_NONE && handle->axis < 2)
        handle->axis++;
    else
        *handle = (ScHandle){handle->shape + 1, 0};
    return handle->shape < SC_HANDLE_SHAPE_COUNT;
}

/* A point in the plane square to `axis`, in radii from the centre. */
static vec3s in_plane(vec3s centre, float radius, int axis, float first, float second)
{
    return sc_vec3_step(sc_vec3_step(centre, sc_axis((axis + 1) % 3), first * radius),
                        sc_axis((axis + 2) % 3), second * radius);
}

static float pixels_to_ring(const ScPointer *pointer, vec3s centre, float radius, int axis)
{
    float minimum = INFINITY;
    vec3s from = in_plane(centre, radius, axis, 1, 0);
    for (int i = 1; i <= RING_PIECES; i++) {
        const float angle = 2 * GLM_PIf * i / RING_PIECES;
        const vec3s to = in_plane(centre, radius, axis, cosf(angle), sinf(angle));
        minimum = fminf(minimum, sc_aim_at_line(pointer, from, to).pixels);
        from = to;
    }
    return minimum;
}

static bool is_in_square(const ScPointer *pointer, vec3s centre, float radius, int axis)
{
    vec3s meeting;
    if (!sc_aim_at_plane(pointer, centre, sc_axis(axis), &meeting))
        return false;
    const vec3s offset = glms_vec3_divs(glms_vec3_sub(meeting, centre), radius);
    const float first = offset.raw[(axis + 1) % 3];
    const float second = offset.raw[(axis + 2) % 3];
    return MIN(first, second) >= SQUARE_START && MAX(first, second) <= SQUARE_END;
}

static float pixels_to_handle(const ScPointer *pointer, vec3s centre, ScHandle handle)
{
    const float radius = sc_gizmo_radius(&pointer->view, centre);
    const vec3s start = sc_vec3_step(centre, sc_axis(handle.axis), SHAFT_START * radius);
    const vec3s tip = sc_vec3_step(centre, sc_axis(handle.axis), radius);
    switch (handle.shape) {
    case SC_HANDLE_SQUARE:
        /* An arrow that crosses it wins only when the pointer is right on that. */
        return is_in_square(pointer, centre, radius, handle.axis) ? LINE_PIXELS : INFINITY;
    case SC_HANDLE_RING:
        return pixels_to_ring(pointer, centre, radius, handle.axis);
    case SC_HANDLE_HUB:
        return sc_aim_at_line(pointer, centre, centre).pixels - HUB_RADIUS * RADIUS_PIXELS;
    default:
        return sc_aim_at_line(pointer, start, tip).pixels;
    }
}

static ScHandle handle_under(const ScToolContext *context, vec3s centre, ScHandleShapes shapes)
{
    ScHandle nearest = {0};
    float minimum = GRIP_PIXELS;
    for (ScHandle handle = {0}; context->pointer_inside && next_handle(&handle);) {
        if (!is_offered(&context->pointer.view, centre, shapes, handle))
            continue;
        const float pixels = pixels_to_handle(&context->pointer, centre, handle);
        if (pixels < minimum) {
            minimum = pixels;
            nearest = handle;
        }
    }
    return nearest;
}

static void draw_cube(ScOverlay *overlay, vec3s centre, float radius, ScPen pen)
{
    sc_overlay_solid_box(overlay, sc_bounds_grow((ScBounds){centre, centre}, radius), NULL, pen);
}

static void draw_handle(ScOverlay *overlay, const ScView *view, vec3s centre, ScHandle handle,
                        bool active)
{
    const float radius = sc_gizmo_radius(view, centre);
    const ScRgba own = handle.shape == SC_HANDLE_HUB ? hub_color : axis_colors[handle.axis];
    const ScPen pen = {active ? SC_ACTIVE_COLOR : own, LINE_PIXELS, SC_DEPTH_ON_TOP};
    const vec3s axis = sc_axis(handle.axis);
    const vec3s start = sc_vec3_step(centre, axis, SHAFT_START * radius);
    const vec3s neck = sc_vec3_step(centre, axis, HEAD_START * radius);
    const vec3s tip = sc_vec3_step(centre, axis, radius);
    if (handle.shape == SC_HANDLE_ARROW) {
        sc_overlay_line(overlay, start, neck, pen);
        sc_overlay_cone(overlay, neck, tip, HEAD_RADIUS * radius, pen);
    } else if (handle.shape == SC_HANDLE_KNOB) {
        sc_overlay_line(overlay, start, tip, pen);
        draw_cube(overlay, tip, KNOB_RADIUS * radius, pen);
    } else if (handle.shape == SC_HANDLE_RING) {
        sc_overlay_ring(overlay, centre, axis, radius, pen);
    } else if (handle.shape == SC_HANDLE_HUB) {
        draw_cube(overlay, centre, HUB_RADIUS * radius, pen);
    } else {
        const vec3s corners[] = {in_plane(centre, radius, handle.axis, SQUARE_START, SQUARE_START),
                                 in_plane(centre, radius, handle.axis, SQUARE_END, SQUARE_START),
                                 in_plane(centre, radius, handle.axis, SQUARE_END, SQUARE_END),
                                 in_plane(centre, radius, handle.axis, SQUARE_START, SQUARE_END)};
        sc_mark_quad(overlay, corners, pen.color, SC_DEPTH_ON_TOP);
    }
}

/* False when nothing that can move is selected. */
static bool find_centre(ScToolContext *context, vec3s *centre)
{
    const ScBounds anchors = sc_tool_extent(context).anchors;
    *centre = sc_middle_of_base(anchors);
    return !sc_bounds_is_empty(anchors);
}

ScGesture *sc_gizmo_press(ScToolContext *context, int clicks, ScHandleShapes shapes,
                          const ScGestureType *type, const char *name)
{
    vec3s centre;
    const ScHandle handle =
        find_centre(context, &centre) ? handle_under(context, centre, shapes) : (ScHandle){0};
    if (handle.shape == SC_HANDLE_NONE)
        return sc_select_tool.press(context, clicks);
    ScGizmoDrag *drag = g_new(ScGizmoDrag, 1);
    *drag = (ScGizmoDrag){{{type}}, handle, centre};
    sc_transform_drag_start(&drag->transform_drag, context, name);
    return &drag->transform_drag.gesture;
}

void sc_gizmo_draw(ScToolContext *context, const ScView *view, ScOverlay *overlay,
                   ScHandleShapes shapes)
{
    vec3s centre;
    const bool shown = find_centre(context, &centre);
    const ScHandle hovered = shown ? handle_under(context, centre, shapes) : (ScHandle){0};
    if (hovered.shape == SC_HANDLE_NONE)
        sc_select_tool.draw(context, view, overlay);
    for (ScHandle handle = {0}; shown && next_handle(&handle);) {
        if (is_offered(view, centre, shapes, handle))
            draw_handle(overlay, view, centre, handle,
                        handle.shape == hovered.shape && handle.axis == hovered.axis);
    }
}

const char *sc_gizmo_hint(ScToolContext *context, const char *with_selection)
{
    vec3s centre;
    return find_centre(context, &centre) ? with_selection : sc_select_tool.hint(context);
}

void sc_gizmo_draw_drag(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                        ScOverlay *overlay)
{
    const ScGizmoDrag *drag = (const ScGizmoDrag *)gesture;
    const ScHandle handle = drag->handle;
    vec3s centre = drag->centre;
    if (handle.shape != SC_HANDLE_RING)
        centre = glms_vec3_add(centre, drag->transform_drag.motion.change.position);
    if (handle.shape == SC_HANDLE_ARROW || handle.shape == SC_HANDLE_KNOB) {
        const float length = GUIDE_LENGTH * sc_gizmo_radius(view, centre);
        const ScPen pen = {sc_faded(axis_colors[handle.axis], GUIDE_ALPHA), 1, SC_DEPTH_ON_TOP};
        sc_overlay_line(overlay, sc_vec3_step(centre, sc_axis(handle.axis), -length),
                        sc_vec3_step(centre, sc_axis(handle.axis), length), pen);
    }
    sc_transform_drag_draw(&drag->transform_drag, overlay);
    draw_handle(overlay, view, centre, handle, true);
}
