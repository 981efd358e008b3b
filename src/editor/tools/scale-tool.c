/* Scales the selection along an axis, or evenly. */
#include "editor/edits/groups.h"
#include "editor/tools/aim.h"
#include "editor/tools/gizmo.h"

#include <glib/gi18n.h>

#define SHAPES (SC_HANDLE_BIT(SC_HANDLE_KNOB) | SC_HANDLE_BIT(SC_HANDLE_HUB))
#define FACTOR_STEP 0.25F
#define MIN_FACTOR 0.01F

/* A drag by the gizmo's radius doubles the size. The hub is dragged to the right or up. */
static void drag_handle(ScGesture *gesture, ScToolContext *context)
{
    ScGizmoDrag *drag = (ScGizmoDrag *)gesture;
    const ScView *view = &context->pressed.view;
    const bool even = drag->handle.shape == SC_HANDLE_HUB;
    float distance = 0;
    if (even) {
        const vec2s moved = glms_vec2_sub(context->pointer.pixel, context->pressed.pixel);
        distance = (moved.x - moved.y) * sc_view_cells_per_pixel(view, drag->centre);
    } else if (!sc_drag_along(context, drag->centre, sc_axis(drag->handle.axis), &distance)) {
        return;
    }
    const float step = sc_tool_snaps(context) ? FACTOR_STEP : 0;
    const float wanted = sc_snap(1 + distance / sc_gizmo_radius(view, drag->centre), step);
    float typed[3];
    const float factor = sc_tool_typed(context, typed) > 0 ? fmaxf(typed[0], MIN_FACTOR)
                                                           : fmaxf(wanted, fmaxf(step, MIN_FACTOR));
    /* A group cannot be stretched. */
    const bool has_group = sc_selected_group(context->document, false) != NULL;
    vec3s factors = glms_vec3_broadcast(even || has_group ? factor : 1);
    factors.raw[drag->handle.axis] = factor;
    sc_transform_drag_set(&drag->transform_drag, context, sc_motion_scale(drag->centre, factors));
}

static char *drag_hint(const ScGesture *gesture, ScToolContext *context)
{
    const vec3s factors = ((const ScTransformDrag *)gesture)->motion.change.scale;
    return g_strdup_printf(_("Scale by X %g, Y %g, Z %g · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(factors.x), sc_round_for_hint(factors.y),
                           sc_round_for_hint(factors.z));
}

static const ScGestureType drag_type = {
    drag_handle, sc_transform_drag_release, sc_gizmo_draw_drag,
    drag_hint,   sc_transform_drag_clear,   .takes_typing = true};

static ScGesture *press(ScToolContext *context, int clicks)
{
    return sc_gizmo_press(context, clicks, SHAPES, &drag_type, _("Scale"));
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    sc_gizmo_draw(context, view, overlay, SHAPES);
}

static const char *hint(ScToolContext *context)
{
    return sc_gizmo_hint(context, _("Drag a knob to stretch, or the middle to scale evenly · Ctrl "
                                    "inverts snapping · Click elsewhere to select"));
}

static const ScToolOption option_rows[] = {SC_OPTIONS_GRID, {0}};

const ScToolType sc_scale_tool = {"scale",      N_("Scale"), "sconce-scale-symbolic",
                                  "4",          option_rows, .press = press,
                                  .draw = draw, .hint = hint};
