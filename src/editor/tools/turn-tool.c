/* Turns the selection about an axis. */
#include "editor/tools/aim.h"
#include "editor/tools/gizmo.h"
#include "editor/tools/marks.h"

#include <glib/gi18n.h>

#define SHAPES SC_HANDLE_BIT(SC_HANDLE_RING)
/* The cosine with the line of sight below which a ring is too flat to circle with the pointer. */
#define FLAT_RING 0.2F
#define SECTOR_PIECES 24
#define SECTOR_ALPHA 70

static bool is_flat(const ScGizmoDrag *drag, const ScToolContext *context)
{
    return fabsf(sc_pointer_ray(&context->pressed).direction.raw[drag->handle.axis]) < FLAT_RING;
}

/* From the centre to where the ring was gripped, of unit length. A flat one is taken by its front.
 */
static vec3s grip_of(const ScGizmoDrag *drag, const ScToolContext *context)
{
    vec3s grip = glms_vec3_negate(sc_pointer_ray(&context->pressed).direction);
    vec3s meeting;
    if (!is_flat(drag, context) &&
        sc_aim_at_plane(&context->pressed, drag->centre, sc_axis(drag->handle.axis), &meeting))
        grip = glms_vec3_sub(meeting, drag->centre);
    grip.raw[drag->handle.axis] = 0;
    return glms_vec3_normalize(grip);
}

static bool find_radians(const ScGizmoDrag *drag, const ScToolContext *context, float *radians)
{
    const vec3s axis = sc_axis(drag->handle.axis);
    const vec3s grip = grip_of(drag, context);
    const vec3s tangent = glms_vec3_cross(axis, grip);
    if (is_flat(drag, context)) {
        float distance = 0;
        const bool found = sc_drag_along(context, drag->centre, tangent, &distance);
        *radians = distance / sc_gizmo_radius(&context->pressed.view, drag->centre);
        return found;
    }
    vec3s meeting;
    if (!sc_aim_at_plane(&context->pointer, drag->centre, axis, &meeting))
        return false;
    const vec3s spoke = glms_vec3_sub(meeting, drag->centre);
    *radians = atan2f(glms_vec3_dot(spoke, tangent), glms_vec3_dot(spoke, grip));
    return true;
}

static void drag_ring(ScGesture *gesture, ScToolContext *context)
{
    ScGizmoDrag *drag = (ScGizmoDrag *)gesture;
    float radians;
    if (!find_radians(drag, context, &radians))
        return;
    float typed[3];
    const float degrees = sc_tool_typed(context, typed) > 0
                              ? remainderf(radians < 0 ? -typed[0] : typed[0], 360)
                              : sc_snap(remainderf(glm_deg(radians), 360),
                                        sc_tool_snaps(context) ? context->options.angle_step : 0);
    sc_transform_drag_set(&drag->transform_drag, context,
                          sc_motion_turn(drag->transform_drag.extent.anchors, drag->handle.axis,
                                         degrees, sc_tool_step(context)));
}

static float degrees_of(const ScGizmoDrag *drag)
{
    return drag->transform_drag.motion.change.rotation.raw[drag->handle.axis];
}

static void draw_ring(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                      ScOverlay *overlay)
{
    const ScGizmoDrag *drag = (const ScGizmoDrag *)gesture;
    const vec3s centre = drag->centre;
    const vec3s grip = glms_vec3_scale(grip_of(drag, context), sc_gizmo_radius(view, centre));
    const ScPen edge = {SC_ACTIVE_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP};
    const ScPen fill = {sc_faded(SC_ACTIVE_COLOR, SECTOR_ALPHA), 0, SC_DEPTH_ON_TOP};
    vec3s from = glms_vec3_add(centre, grip);
    sc_overlay_line(overlay, centre, from, edge);
    for (int i = 1; i <= SECTOR_PIECES; i++) {
        const float angle = glm_rad(degrees_of(drag)) * i / SECTOR_PIECES;
        const vec3s to =
            glms_vec3_add(centre, glms_vec3_rotate(grip, angle, sc_axis(drag->handle.axis)));
        sc_overlay_triangle(overlay, centre, from, to, fill);
        from = to;
    }
    sc_overlay_line(overlay, centre, from, edge);
    sc_gizmo_draw_drag(gesture, context, view, overlay);
}

static char *ring_hint(const ScGesture *gesture, ScToolContext *context)
{
    const ScGizmoDrag *drag = (const ScGizmoDrag *)gesture;
    return g_strdup_printf(_("Turn by %g° about %c · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(degrees_of(drag)), 'X' + drag->handle.axis);
}

static const ScGestureType drag_type = {drag_ring, sc_transform_drag_release, draw_ring,
                                        ring_hint, sc_transform_drag_clear,   .takes_typing = true};

static ScGesture *press(ScToolContext *context, int clicks)
{
    return sc_gizmo_press(context, clicks, SHAPES, &drag_type, _("Turn"));
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    sc_gizmo_draw(context, view, overlay, SHAPES);
}

static const char *hint(ScToolContext *context)
{
    return sc_gizmo_hint(
        context, _("Drag a ring to turn · Ctrl inverts snapping · Click elsewhere to select"));
}

static const ScToolOption option_rows[] = {
    SC_OPTION_SNAP,
    {"angle-step", SC_CONTROL_NUMBER, SC_OPTION(angle_step), N_("Snapping step in degrees"),
     .min = 1.0 / 64, .max = 180},
    {0},
};

const ScToolType sc_turn_tool = {"turn",      N_("Turn"),     "sconce-turn-symbolic", "3",
                                 option_rows, .press = press, .draw = draw,           .hint = hint};
