/* Moves the selection along an axis or in a plane. */
#include "editor/tools/aim.h"
#include "editor/tools/gizmo.h"

#include <glib/gi18n.h>

#define SHAPES (SC_HANDLE_BIT(SC_HANDLE_ARROW) | SC_HANDLE_BIT(SC_HANDLE_SQUARE))

static bool find_offset(const ScGizmoDrag *drag, const ScToolContext *context, vec3s *offset)
{
    const vec3s axis = sc_axis(drag->handle.axis);
    if (drag->handle.shape == SC_HANDLE_SQUARE)
        return sc_drag_on_plane(context, drag->centre, axis, offset);
    float distance = 0;
    const bool found = sc_drag_along(context, drag->centre, axis, &distance);
    *offset = glms_vec3_scale(axis, distance);
    return found;
}

static void drag_handle(ScGesture *gesture, ScToolContext *context)
{
    ScGizmoDrag *drag = (ScGizmoDrag *)gesture;
    vec3s offset;
    if (find_offset(drag, context, &offset))
        sc_transform_drag_shift(&drag->transform_drag, context, offset);
}

static const ScGestureType drag_type = {drag_handle,
                                        sc_transform_drag_release,
                                        sc_gizmo_draw_drag,
                                        sc_transform_drag_shift_hint,
                                        sc_transform_drag_clear,
                                        .takes_typing = true};

static ScGesture *press(ScToolContext *context, int clicks)
{
    return sc_gizmo_press(context, clicks, SHAPES, &drag_type, _("Move"));
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    sc_gizmo_draw(context, view, overlay, SHAPES);
}

static const char *hint(ScToolContext *context)
{
    return sc_gizmo_hint(context, _("Drag an arrow or a square to move · Ctrl inverts snapping · "
                                    "Arrow keys nudge · Click elsewhere to select"));
}

static const ScToolOption option_rows[] = {SC_OPTIONS_GRID, {0}};

const ScToolType sc_move_tool = {"move",      N_("Move"),     "sconce-move-symbolic", "2",
                                 option_rows, .press = press, .draw = draw,           .hint = hint};
