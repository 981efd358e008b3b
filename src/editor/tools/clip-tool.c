/* Cuts the selected brushes along a line that is dragged, or by a plane through three clicks. */
#include "editor/tools/aim.h"
#include "editor/tools/building.h"
#include "editor/tools/marks.h"
#include "editor/tools/outlines.h"

#include <glib/gi18n.h>

typedef struct {
    ScGesture gesture;
    ScHit start;
    vec3s end;
} Line;

/* Its front is on the left of the way from `a` to `b`, for an eye that `normal` points at. */
static bool plane_through(vec3s a, vec3s b, vec3s c, vec3s normal, ScPlane *plane)
{
    if (!sc_plane_through(sc_point_from_cells(a), sc_point_from_cells(b), sc_point_from_cells(c),
                          plane))
        return false;
    const vec3s left = glms_vec3_cross(normal, glms_vec3_sub(b, a));
    if (sc_point_dot(plane->normal, sc_point_from_cells(left)) < 0)
        *plane = (ScPlane){sc_point_scale(plane->normal, -1), -plane->distance};
    return true;
}

static bool plane_of_line(const Line *line, ScPlane *plane)
{
    const ScHit *start = &line->start;
    return plane_through(start->point, line->end, glms_vec3_add(start->point, start->normal),
                         start->normal, plane);
}

static bool plane_of_points(const ScToolContext *context, vec3s third, ScPlane *plane)
{
    const vec3s *points = (const vec3s *)context->points->data;
    return context->points->len == 2 &&
           plane_through(points[0], points[1], third, context->points_normal, plane);
}

/* Returns whether the plane runs through the brush. */
static bool split(const ScBrush *brush, ScPlane plane, ScClipSide keep, GPtrArray *kept,
                  GPtrArray *dropped)
{
    const ScPlane reversed = {sc_point_scale(plane.normal, -1), -plane.distance};
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    bool any[2] = {false, false};
    for (guint i = 0; i < 2 * pieces->len; i++) {
        const bool left = i % 2 == 0;
        ScConvex *part = sc_convex_behind(pieces->pdata[i / 2], left ? reversed : plane);
        if (part != NULL)
            g_ptr_array_add(
                keep == (left ? SC_CLIP_KEEPS_RIGHT : SC_CLIP_KEEPS_LEFT) ? dropped : kept, part);
        any[left] |= part != NULL;
    }
    return any[0] && any[1];
}

static void clip(ScToolContext *context, ScPlane plane)
{
    g_autoptr(GPtrArray) brushes = sc_selected_brushes(context->document);
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Clip Brushes"));
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < brushes->len; i++) {
        g_autoptr(GPtrArray) kept = sc_convex_list_new();
        g_autoptr(GPtrArray) dropped = sc_convex_list_new();
        if (split(brushes->pdata[i], plane, context->options.clip_side, kept, dropped))
            sc_edit_reshape(edit, brushes->pdata[i], kept, keys);
    }
    if (sc_edit_is_empty(edit))
        sc_tool_notify(context, _("The cut runs through no selected brush"));
    else if (sc_tool_apply(context, g_steal_pointer(&edit)))
        sc_tool_select_brushes(context, (const ScKey *)keys->data, keys->len);
}

static void preview(const ScToolContext *context, ScPlane plane, ScOverlay *overlay)
{
    g_autoptr(GPtrArray) brushes = sc_selected_brushes(context->document);
    for (guint i = 0; i < brushes->len; i++) {
        g_autoptr(GPtrArray) kept = sc_convex_list_new();
        g_autoptr(GPtrArray) dropped = sc_convex_list_new();
        if (!split(brushes->pdata[i], plane, context->options.clip_side, kept, dropped))
            continue;
        for (guint each = 0; each < dropped->len; each++)
            sc_mark_convex(overlay, dropped->pdata[each],
                           (ScPen){SC_ERASE_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
        for (guint each = 0; each < kept->len; each++)
            sc_mark_convex(overlay, kept->pdata[each],
                           (ScPen){SC_BUILD_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
    }
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Line *line = (Line *)gesture;
    vec3s end;
    if (sc_aim_at_grid(context, line->start.point, line->start.normal, &end))
        line->end = end;
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    const Line *line = (const Line *)gesture;
    ScPlane plane;
    if (!context->dragged && context->points->len < 2) {
        context->points_normal =
            context->points->len == 0 ? line->start.normal : context->points_normal;
        g_array_append_val(context->points, line->start.point);
        return;
    }
    if (context->dragged ? plane_of_line(line, &plane)
                         : plane_of_points(context, line->start.point, &plane))
        clip(context, plane);
    else
        sc_tool_notify(context, _("The points are in a line, and so give no plane"));
    g_array_set_size(context->points, 0);
}

static void draw_line(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                      ScOverlay *overlay)
{
    const Line *line = (const Line *)gesture;
    ScPlane plane;
    if (plane_of_line(line, &plane))
        preview(context, plane, overlay);
    sc_overlay_line(overlay, line->start.point, line->end,
                    (ScPen){SC_ACTIVE_COLOR, 2 * SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
    sc_mark_point(overlay, view, line->start.point, SC_ACTIVE_COLOR);
    sc_mark_point(overlay, view, line->end, SC_ACTIVE_COLOR);
}

static char *line_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup(
        _("Release to cut · What is red goes · Ctrl inverts snapping · Escape cancels"));
}

static const ScGestureType line_type = {drag, release, draw_line, line_hint};

static ScGesture *press(ScToolContext *context, int clicks)
{
    const ScView *view = &context->pointer.view;
    if (!sc_selection_has_brushes(context->document, 1))
        sc_tool_select_pointed_brush(context);
    ScHit start = sc_aim_at_surface_grid(context);
    if (!start.found)
        return NULL;
    if (view->orthographic)
        start.normal = glms_vec3_negate(view->forward);
    Line *line = g_new(Line, 1);
    *line = (Line){{&line_type}, start, start.point};
    return &line->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScHit next = sc_aim_at_surface_grid(context);
    ScPlane plane;
    if (next.found && plane_of_points(context, next.point, &plane))
        preview(context, plane, overlay);
    for (guint i = 0; i < context->points->len; i++)
        sc_mark_point(overlay, view, g_array_index(context->points, vec3s, i), SC_ACTIVE_COLOR);
    if (next.found)
        sc_mark_point(overlay, view, next.point, SC_BUILD_COLOR);
}

static const char *hint(ScToolContext *context)
{
    return context->points->len > 0
               ? _("Click the next of three points · Escape starts again")
               : _("Drag a line across a brush to cut it · Or click three points of a plane");
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID,
    {"keep-both", SC_CONTROL_RADIO, SC_OPTION(clip_side), N_("Split the brush in two"),
     N_("Keep Both"), .value = SC_CLIP_KEEPS_BOTH, .starts_group = true},
    {"keep-left", SC_CONTROL_RADIO, SC_OPTION(clip_side), N_("Keep what is left of the line"),
     N_("Keep Left"), .value = SC_CLIP_KEEPS_LEFT},
    {"keep-right", SC_CONTROL_RADIO, SC_OPTION(clip_side), N_("Keep what is right of the line"),
     N_("Keep Right"), .value = SC_CLIP_KEEPS_RIGHT},
    {0},
};

const ScToolType sc_clip_tool = {"clip",       N_("Clip Brushes"), "sconce-clip-symbolic",
                                 "c",          option_rows,        .press = press,
                                 .draw = draw, .hint = hint};
