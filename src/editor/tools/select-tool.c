/* Selects by click, double click and box, and slides what is selected over the ground. */
#include "editor/edits/commands.h"
#include "editor/edits/groups.h"
#include "editor/tools/aim.h"
#include "editor/tools/indicators.h"
#include "editor/tools/light-handles.h"
#include "editor/tools/marks.h"
#include "editor/tools/transform-drag.h"

#include <glib/gi18n.h>

/* Either gesture is a click until the pointer moves. */
typedef struct {
    ScTransformDrag transform_drag;
    ScHit hit;
    int fixed_axis;
} Grab;

typedef struct {
    ScGesture gesture;
    ScHit hit;
} Box;

static ScHit pointed(ScToolContext *context)
{
    return sc_tool_outermost(context, sc_tool_selectable_hit(context));
}

static void click(ScToolContext *context, ScHit hit)
{
    if (hit.found && !sc_is_in_open_group(context->document, hit.key))
        sc_document_set_open_group(context->document,
                                   sc_level_find(sc_tool_level(context), hit.key)->parent);
    const ScPointer *pressed = &context->pressed;
    const ScSelectMode mode =
        pressed->shift || pressed->control ? SC_SELECT_TOGGLE : SC_SELECT_REPLACE;
    sc_selection_change(sc_tool_selection(context), mode, &hit.key, hit.found ? 1 : 0);
}

static void drag_grab(ScGesture *gesture, ScToolContext *context)
{
    Grab *grab = (Grab *)gesture;
    vec3s offset;
    if (sc_drag_on_plane(context, grab->hit.point, sc_axis(grab->fixed_axis), &offset))
        sc_transform_drag_shift(&grab->transform_drag, context, offset);
}

static void release_grab(ScGesture *gesture, ScToolContext *context)
{
    if (context->dragged)
        sc_transform_drag_release(gesture, context);
    else
        click(context, ((const Grab *)gesture)->hit);
}

static void draw_grab(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                      ScOverlay *overlay)
{
    if (context->dragged)
        sc_transform_drag_draw((const ScTransformDrag *)gesture, overlay);
}

static const ScGestureType grab_type = {drag_grab,
                                        release_grab,
                                        draw_grab,
                                        sc_transform_drag_shift_hint,
                                        sc_transform_drag_clear,
                                        .takes_typing = true};

static void release_box(ScGesture *gesture, ScToolContext *context)
{
    if (!context->dragged) {
        click(context, ((const Box *)gesture)->hit);
        return;
    }
    const ScPointer *pointer = &context->pointer;
    g_autoptr(GArray) keys =
        sc_pick_in_rectangle(sc_tool_level(context), &pointer->view, context->pressed.pixel,
                             pointer->pixel, pointer->culled);
    sc_tool_add_boxed_markers(context, keys);
    sc_keys_to_outermost(context->document, keys);
    ScSelectMode mode = SC_SELECT_REPLACE;
    if (pointer->control || context->pressed.control)
        mode = SC_SELECT_REMOVE;
    else if (pointer->shift || context->pressed.shift)
        mode = SC_SELECT_ADD;
    sc_selection_change(sc_tool_selection(context), mode, (const ScKey *)keys->data, keys->len);
}

static void draw_box(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                     ScOverlay *overlay)
{
    /* The box is on the screen, and means nothing to the other panes. */
    if (!context->dragged || !glms_vec3_eqv(view->forward, context->pointer.view.forward))
        return;
    view = &context->pointer.view;
    const vec2s from = context->pressed.pixel;
    const vec2s to = context->pointer.pixel;
    const vec2s pixels[] = {from, {{to.x, from.y}}, to, {{from.x, to.y}}};
    /* Overlays are in the level's space; any depth between the clipping planes will do. */
    const float depth = (view->near + view->far) / 2;
    vec3s corners[4];
    for (int i = 0; i < 4; i++) {
        const ScRay ray = sc_view_ray(view, pixels[i]);
        corners[i] = sc_vec3_step(ray.origin, ray.direction,
                                  depth / glms_vec3_dot(ray.direction, view->forward));
    }
    sc_mark_quad(overlay, corners, SC_BUILD_COLOR, SC_DEPTH_ON_TOP);
}

static char *box_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup(_("Release to select what has its middle in the box · Shift adds · Ctrl "
                      "takes away · Escape cancels"));
}

static const ScGestureType box_type = {.release = release_box, .draw = draw_box, .hint = box_hint};

static bool is_grabbable(const ScToolContext *context, ScHit hit)
{
    return hit.found && !context->pointer.shift &&
           sc_is_movable(sc_level_find(sc_tool_level(context), hit.key)) &&
           sc_selection_contains(sc_tool_selection(context), hit.key);
}

static void select_alike(ScToolContext *context, ScKey key)
{
    const ScLevel *level = sc_tool_level(context);
    g_autoptr(GArray) alike = sc_keys_alike(level, &key, 1);
    const ScId group = sc_level_find(level, key)->parent;
    guint kept = 0;
    for (guint i = 0; i < alike->len; i++) {
        const ScKey each = g_array_index(alike, ScKey, i);
        if (sc_level_find(level, each)->parent == group)
            g_array_index(alike, ScKey, kept++) = each;
    }
    sc_selection_change(sc_tool_selection(context), SC_SELECT_ADD, (const ScKey *)alike->data,
                        kept);
}

static void enter(ScToolContext *context, ScId group)
{
    sc_document_set_open_group(context->document, group);
    const ScKey member = pointed(context).key;
    sc_selection_change(sc_tool_selection(context), SC_SELECT_REPLACE, &member, 1);
}

/* A window slides in its wall, and all else over the ground. */
static int fixed_axis_of(const ScToolContext *context, ScHit hit)
{
    const ScBrush *brush = sc_brush_cast(sc_level_find(sc_tool_level(context), hit.key));
    if (brush == NULL || brush->operation != SC_BRUSH_SUBTRACT ||
        context->pointer.view.orthographic)
        return sc_view_plane_axis(&context->pointer.view);
    const vec3s size = sc_bounds_size(brush->bounds);
    const int thin = size.x < size.z ? 0 : 2;
    return 2 * size.raw[thin] <= MIN(size.y, size.raw[2 - thin]) ? thin : 1;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    ScGesture *on_handle = sc_light_handles_press(context);
    if (on_handle != NULL)
        return on_handle;
    const ScHit hit = pointed(context);
    if (clicks == 2 && hit.found) {
        if (hit.key.kind == SC_KIND_GROUP)
            enter(context, hit.key.id);
        else
            select_alike(context, hit.key);
        return NULL;
    }
    if (is_grabbable(context, hit)) {
        Grab *grab = g_new(Grab, 1);
        *grab = (Grab){{{&grab_type}}, hit, fixed_axis_of(context, hit)};
        sc_transform_drag_start(&grab->transform_drag, context, _("Move"));
        return &grab->transform_drag.gesture;
    }
    Box *box = g_new(Box, 1);
    *box = (Box){{&box_type}, hit};
    return &box->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    if (sc_light_handles_draw(context, view, overlay))
        return;
    const ScHit hit = pointed(context);
    if (hit.found && !sc_selection_contains(sc_tool_selection(context), hit.key))
        sc_mark_hovered(context, hit, view, overlay);
}

static const char *hint(ScToolContext *context)
{
    const char *on_handle = sc_light_handles_hint(context);
    if (on_handle != NULL)
        return on_handle;
    const ScHit hit = pointed(context);
    if (hit.found && hit.key.kind == SC_KIND_GROUP)
        return is_grabbable(context, hit)
                   ? _("Drag to move the selection · Double-click enters the group")
                   : _("Click selects the group · Shift+click adds · Double-click enters it");
    if (sc_document_open_group(context->document) != SC_NO_ID)
        return _("In a group: click selects · New things join it · Escape leaves it");
    if (is_grabbable(context, hit))
        return _("Drag to move the selection · Click selects only this · Shift+click deselects it "
                 "· Double-click selects all alike");
    return _("Click selects · Shift+click adds · Drag selects a box · Double-click selects all "
             "alike");
}

static const ScToolOption option_rows[] = {SC_OPTIONS_GRID, {0}};

const ScToolType sc_select_tool = {"select",     N_("Select"), "sconce-select-symbolic",
                                   "1",          option_rows,  .press = press,
                                   .draw = draw, .hint = hint};
