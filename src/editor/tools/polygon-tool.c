/* Clicks out an outline on any surface, and pulls it out into brushes or pushes it in as a cut. */
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/building.h"
#include "editor/tools/marks.h"
#include "editor/tools/outlines.h"
#include "model/geometry/convex-parts.h"

#include <glib/gi18n.h>

/* In pixels of the user interface. */
#define CLOSING_REACH 10.0F
#define MAX_CORNERS 64

typedef struct {
    ScGesture gesture;
    GPtrArray *parts; /* for each, its corners (vec3s) */
    vec3s grip, normal;
    ScKey target; /* what it is drawn on */
    float height;
    GArray *keys;
} Pull;

static ScBrush *brush_of(const Pull *pull, GArray *base, GError **error)
{
    g_autoptr(GArray) corners = g_array_copy(base);
    for (guint i = 0; i < base->len; i++) {
        const vec3s top = sc_vec3_step(g_array_index(base, vec3s, i), pull->normal, pull->height);
        g_array_append_val(corners, top);
    }
    g_autoptr(ScConvex) shape = sc_convex_around(corners, error);
    if (shape == NULL)
        return NULL;
    ScBrush *brush = sc_brush_new_convex(shape, NULL);
    if (pull->height < 0 && pull->target.kind == SC_KIND_BRUSH)
        brush->operation = SC_BRUSH_SUBTRACT;
    return brush;
}

static void apply(const Pull *pull, ScToolContext *context)
{
    sc_tool_rewind(context);
    g_array_set_size(pull->keys, 0);
    if (fabsf(pull->height) < SC_MIN_BRUSH_SIZE)
        return;
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Draw Polygon"));
    g_autoptr(GError) error = NULL;
    ScId material = SC_NO_ID;
    for (guint i = 0; i < pull->parts->len; i++) {
        g_autoptr(ScBrush) brush = brush_of(pull, pull->parts->pdata[i], &error);
        if (brush == NULL ||
            (i == 0 && !sc_tool_prepare_brush(context, edit, brush, pull->target, &error))) {
            sc_tool_notify(context, error->message);
            g_array_set_size(pull->keys, 0);
            return;
        }
        material = brush->form.material = i == 0 ? brush->form.material : material;
        const ScKey key = sc_edit_add_brush(edit, g_steal_pointer(&brush));
        g_array_append_val(pull->keys, key);
    }
    if (!sc_tool_apply(context, g_steal_pointer(&edit)))
        g_array_set_size(pull->keys, 0);
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Pull *pull = (Pull *)gesture;
    float height;
    if (sc_drag_pull(context, pull->grip, pull->normal, &height) && height != pull->height) {
        pull->height = height;
        apply(pull, context);
    }
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    Pull *pull = (Pull *)gesture;
    if (!context->dragged) {
        pull->height = context->options.brush_height;
        apply(pull, context);
    }
    sc_tool_select_brushes(context, (const ScKey *)pull->keys->data, pull->keys->len);
    if (pull->keys->len > 0)
        g_array_set_size(context->points, 0);
}

static void draw_outline(const GArray *points, vec3s next, const ScView *view, ScOverlay *overlay)
{
    for (guint i = 0; i < points->len; i++) {
        const vec3s point = g_array_index(points, vec3s, i);
        const vec3s to = i + 1 < points->len ? g_array_index(points, vec3s, i + 1) : next;
        sc_overlay_line(overlay, point, to, (ScPen){SC_BUILD_COLOR, 2, SC_DEPTH_ON_TOP});
        sc_mark_point(overlay, view, point, i == 0 ? SC_ACTIVE_COLOR : SC_BUILD_COLOR);
    }
}

static void draw_pull(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                      ScOverlay *overlay)
{
    draw_outline(context->points, g_array_index(context->points, vec3s, 0), view, overlay);
}

static char *pull_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup_printf(
        _("%g high · Pushing it into a brush cuts · Type a height · Escape cancels"),
        sc_round_for_hint(((const Pull *)gesture)->height));
}

static void clear(ScGesture *gesture)
{
    g_ptr_array_unref(((Pull *)gesture)->parts);
    g_array_unref(((Pull *)gesture)->keys);
}

static const ScGestureType pull_type = {drag,      release, draw_pull,
                                        pull_hint, clear,   .takes_typing = true};

static ScHit next_corner(ScToolContext *context)
{
    if (context->points->len == 0)
        return sc_aim_at_surface_grid(context);
    ScHit hit = {.key = context->points_on, .normal = context->points_normal};
    hit.found =
        context->pointer_inside &&
        sc_aim_at_grid(context, g_array_index(context->points, vec3s, 0), hit.normal, &hit.point);
    return hit;
}

/* The first corner and the last one both close the outline, so a double click does too. */
static const vec3s *closing_corner(ScToolContext *context)
{
    const vec3s *points = (const vec3s *)context->points->data;
    const guint count = context->points->len;
    const ScHit next = next_corner(context);
    for (guint i = 0; count >= 3 && i < count; i += count - 1) {
        if (sc_aim_at_line(&context->pointer, points[i], points[i]).pixels < CLOSING_REACH ||
            (next.found && glms_vec3_eqv_eps(next.point, points[i])))
            return &points[i];
    }
    return NULL;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    const vec3s *closing = closing_corner(context);
    if (closing == NULL) {
        const ScHit next = next_corner(context);
        if (context->points->len == MAX_CORNERS)
            sc_tool_notify(context, _("A polygon cannot have more corners"));
        else if (next.found)
            g_array_append_val(context->points, next.point);
        context->points_normal = next.normal;
        context->points_on = next.key;
        return NULL;
    }
    GPtrArray *parts = sc_convex_parts(context->points, context->points_normal);
    if (parts == NULL) {
        sc_tool_notify(context, _("The outline crosses itself, or has no area"));
        return NULL;
    }
    Pull *pull = g_new(Pull, 1);
    *pull = (Pull){{&pull_type},       parts,
                   *closing,           context->points_normal,
                   context->points_on, .keys = g_array_new(FALSE, FALSE, sizeof(ScKey))};
    return &pull->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScHit next = next_corner(context);
    const GArray *points = context->points;
    if (points->len > 0)
        draw_outline(points,
                     next.found ? next.point : g_array_index(points, vec3s, points->len - 1), view,
                     overlay);
    if (next.found)
        sc_mark_point(overlay, view, next.point, SC_ACTIVE_COLOR);
}

static const char *hint(ScToolContext *context)
{
    return context->points->len < 3
               ? _("Click the corners of an outline on any surface · Escape starts again")
               : _("Click more corners · Drag the first or last one to pull the outline up · "
                   "Escape "
                   "starts again");
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID, SC_OPTIONS_NEW_BRUSH, SC_OPTIONS_HEIGHT, {0}};

const ScToolType sc_polygon_tool = {"polygon",    N_("Polygon"), "sconce-polygon-symbolic",
                                    "k",          option_rows,   .press = press,
                                    .draw = draw, .hint = hint,  .builds = true};
