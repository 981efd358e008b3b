#include "editor/tools/toolbox.h"

#include "editor/edits/groups.h"
#include "editor/tools/indicators.h"
#include "editor/tools/keys.h"
#include "editor/tools/link-marks.h"
#include "editor/tools/marks.h"
#include "editor/tools/outlines.h"
#include "editor/tools/path-marks.h"

#include <glib/gi18n.h>

/* A press that stays within this many pixels of the user interface is a click. */
#define CLICK_RADIUS 4

extern const ScToolType sc_move_tool, sc_turn_tool, sc_scale_tool, sc_place_tool, sc_erase_tool,
    sc_brush_tool, sc_polygon_tool, sc_shape_tool, sc_clip_tool, sc_object_tool, sc_zone_tool,
    sc_light_tool, sc_paint_tool, sc_region_tool, sc_texture_tool;
extern const ScToolType sc_scatter_tool, sc_path_tool, sc_terrain_tool, sc_terrain_paint_tool;
extern const ScToolType sc_link_tool;

const ScToolType *const sc_tools[] = {
    &sc_select_tool,  &sc_move_tool,    &sc_turn_tool,
    &sc_scale_tool,   &sc_place_tool,   &sc_scatter_tool,
    &sc_path_tool,    &sc_erase_tool,   &sc_brush_tool,
    &sc_polygon_tool, &sc_shape_tool,   &sc_clip_tool,
    &sc_texture_tool, &sc_terrain_tool, &sc_terrain_paint_tool,
    &sc_object_tool,  &sc_zone_tool,    &sc_light_tool,
    &sc_paint_tool,   &sc_region_tool,  NULL,
};

struct _ScToolbox {
    GObject parent;
    ScToolContext *context;
    const ScToolType *tool;
    ScGesture *gesture;
    /* While an event is handled, changes to the document are the tool's own, and whatever its
     * listeners ask of the toolbox has to wait. */
    bool busy;
    bool cancel_wanted;
    bool nudging;      /* the edit that is being applied in the background is a nudge */
    ScRevision nudged; /* by the last nudge, while the selection stays the same */
    /* As last announced. */
    const ScToolType *shown_tool;
    ScId shown_group;
    ScToolOptions shown_options;
    ScOverlay *shown_preview; /* NULL when it is known to be out of date */
    char *shown_hint;
};

G_DEFINE_FINAL_TYPE(ScToolbox, sc_toolbox, G_TYPE_OBJECT)

static guint changed_signal;
static guint options_signal;
static guint notice_signal;

static void drop_gesture(ScToolbox *toolbox)
{
    g_autofree ScGesture *gesture = g_steal_pointer(&toolbox->gesture);
    if (gesture != NULL && gesture->type->clear != NULL)
        gesture->type->clear(gesture);
    toolbox->context->dragged = false;
    g_string_truncate(toolbox->context->typed, 0);
}

static void roll_back(ScToolbox *toolbox)
{
    drop_gesture(toolbox);
    sc_tool_rewind(toolbox->context);
    sc_tool_end_transaction(toolbox->context);
}

static void finalize(GObject *object)
{
    ScToolbox *toolbox = SC_TOOLBOX(object);
    ScToolContext *context = toolbox->context;
    roll_back(toolbox);
    g_object_unref(context->document);
    g_free(context->notice);
    g_free(context->link_key);
    g_clear_pointer(&context->link_arrows, g_array_unref);
    g_array_unref(context->points);
    g_string_free(context->typed, TRUE);
    g_free(context);
    g_clear_pointer(&toolbox->shown_preview, sc_overlay_free);
    g_free(toolbox->shown_hint);
    G_OBJECT_CLASS(sc_toolbox_parent_class)->finalize(object);
}

static void sc_toolbox_class_init(ScToolboxClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", SC_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    options_signal = g_signal_new("options-changed", SC_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    notice_signal = g_signal_new("notice", SC_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void sc_toolbox_init(ScToolbox *toolbox)
{
    toolbox->tool = toolbox->shown_tool = &sc_select_tool;
    toolbox->context = g_new0(ScToolContext, 1);
    toolbox->context->options = sc_default_tool_options;
    toolbox->context->points = g_array_new(FALSE, FALSE, sizeof(vec3s));
    toolbox->context->typed = g_string_new(NULL);
    toolbox->shown_options = sc_default_tool_options;
}

static const ScToolType *acting_tool(const ScToolbox *toolbox)
{
    return toolbox->context->link_key != NULL ? &sc_link_tool : toolbox->tool;
}

static void draw_preview(const ScToolbox *toolbox, const ScView *view, ScOverlay *overlay)
{
    const ScGesture *gesture = toolbox->gesture;
    const ScToolType *tool = acting_tool(toolbox);
    if (gesture == NULL && tool->draw != NULL)
        tool->draw(toolbox->context, view, overlay);
    else if (gesture != NULL && gesture->type->draw != NULL)
        gesture->type->draw(gesture, toolbox->context, view, overlay);
}

/* Whether the preview or the hint differs from last time. Most moves of the pointer change neither,
 * and then the viewport need not draw. */
static bool refresh_shown(ScToolbox *toolbox)
{
    g_autoptr(ScOverlay) old_preview = g_steal_pointer(&toolbox->shown_preview);
    g_autofree char *old_hint = g_steal_pointer(&toolbox->shown_hint);
    if (!toolbox->context->pointer_inside)
        return true;
    toolbox->shown_preview = sc_overlay_new();
    draw_preview(toolbox, &toolbox->context->pointer.view, toolbox->shown_preview);
    toolbox->shown_hint = sc_toolbox_hint(toolbox);
    return old_preview == NULL || !sc_overlay_equal(old_preview, toolbox->shown_preview) ||
           g_strcmp0(old_hint, toolbox->shown_hint) != 0;
}

static bool options_equal(const ScToolOptions *a, const ScToolOptions *b)
{
    for (const ScToolType *const *tool = sc_tools; *tool != NULL; tool++) {
        for (const ScToolOption *row = (*tool)->options; row != NULL && row->id != NULL; row++) {
            if (sc_tool_option_get(row, a) != sc_tool_option_get(row, b))
                return false;
        }
    }
    /* Panels and menus set these, so they have no row. */
    return a->piece == b->piece && a->prefab == b->prefab && a->markers == b->markers &&
           sc_scatter_options_equal(&a->scatter, &b->scatter) &&
           sc_paint_options_equal(&a->paint, &b->paint);
}

static void announce_options(ScToolbox *toolbox)
{
    if (toolbox->shown_tool == toolbox->tool &&
        options_equal(&toolbox->shown_options, &toolbox->context->options))
        return;
    toolbox->shown_tool = toolbox->tool;
    toolbox->shown_options = toolbox->context->options;
    g_signal_emit(toolbox, options_signal, 0);
}

/* Undo, redo, saving and other transactions all commit the gesture's, which then is over. */
static void drop_gesture_if_overtaken(ScToolbox *toolbox)
{
    ScToolContext *context = toolbox->context;
    if (context->transaction != 0 &&
        context->transaction != sc_document_transaction(context->document)) {
        drop_gesture(toolbox);
        sc_tool_end_transaction(context);
    }
}

/* False for an event that comes while another is being handled. */
static bool begin_event(ScToolbox *toolbox)
{
    if (toolbox->busy)
        return false;
    toolbox->busy = true;
    drop_gesture_if_overtaken(toolbox);
    return true;
}

static void end_event(ScToolbox *toolbox)
{
    if (toolbox->cancel_wanted)
        roll_back(toolbox);
    else if (toolbox->gesture == NULL)
        sc_tool_end_transaction(toolbox->context);
    toolbox->cancel_wanted = false;
    toolbox->busy = false;
    g_autofree char *notice = g_steal_pointer(&toolbox->context->notice);
    announce_options(toolbox);
    if (refresh_shown(toolbox))
        g_signal_emit(toolbox, changed_signal, 0);
    if (notice != NULL)
        g_signal_emit(toolbox, notice_signal, 0, notice);
}

static void announce_out_of_date(ScToolbox *toolbox)
{
    g_clear_pointer(&toolbox->shown_preview, sc_overlay_free);
    if (!toolbox->busy)
        g_signal_emit(toolbox, changed_signal, 0);
}

static void forget_if_gone(const ScLevel *level, ScKind kind, ScId *id)
{
    if (sc_level_find(level, (ScKey){kind, *id}) == NULL)
        *id = SC_NO_ID;
}

static void on_level_changed(ScToolbox *toolbox, const ScChange *change)
{
    if (change->cause == SC_CAUSE_LIGHT)
        return;
    ScToolContext *context = toolbox->context;
    context->hit_known = false;
    context->extent_known = false;
    g_clear_pointer(&context->link_arrows, g_array_unref);
    if (change->kinds & ~SC_INDICATOR_KINDS)
        context->scene_known = false;
    if (!toolbox->busy) {
        /* Somebody else's edit has joined the transaction, and the next rewind would lose it. */
        drop_gesture(toolbox);
        sc_tool_end_transaction(context);
        g_array_set_size(context->points, 0);
        const ScLevel *level = sc_tool_level(context);
        if (change->key_count == 0)
            sc_tool_options_leave_level(&context->options);
        forget_if_gone(level, SC_KIND_MESH, &context->options.piece);
        forget_if_gone(level, SC_KIND_GROUP, &context->options.prefab);
        forget_if_gone(level, SC_KIND_MATERIAL, &context->options.material);
        sc_scatter_forget_missing(&context->options.scatter, level);
        announce_options(toolbox);
    }
    announce_out_of_date(toolbox);
}

static void on_state_changed(ScToolbox *toolbox)
{
    const ScId open_group = sc_document_open_group(toolbox->context->document);
    if (open_group != toolbox->shown_group) {
        toolbox->shown_group = open_group;
        toolbox->context->extent_known = false;
        announce_out_of_date(toolbox);
    }
    if (toolbox->busy || toolbox->gesture == NULL)
        return;
    drop_gesture_if_overtaken(toolbox);
    announce_out_of_date(toolbox);
}

/* Nudges of one selection are one undo step, however long the pauses between them. */
static void join_nudges(ScToolbox *toolbox)
{
    ScDocument *document = toolbox->context->document;
    sc_document_join_steps(document, toolbox->nudged);
    toolbox->nudged = sc_history_revision(sc_document_history(document));
}

static void on_applied_later(ScToolbox *toolbox, const GError *error)
{
    if (error != NULL)
        g_signal_emit(toolbox, notice_signal, 0, error->message);
    else if (toolbox->nudging)
        join_nudges(toolbox);
    toolbox->nudging = false;
}

static void on_selection_changed(ScToolbox *toolbox)
{
    toolbox->context->extent_known = false;
    toolbox->nudged = SC_NO_REVISION;
    if (!toolbox->busy)
        g_clear_pointer(&toolbox->context->link_key, g_free);
    announce_out_of_date(toolbox);
}

ScToolbox *sc_toolbox_new(ScDocument *document)
{
    ScToolbox *toolbox = g_object_new(SC_TYPE_TOOLBOX, NULL);
    toolbox->context->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_level_changed), toolbox,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "state-changed", G_CALLBACK(on_state_changed), toolbox,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "applied-later", G_CALLBACK(on_applied_later), toolbox,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_document_selection(document), "changed",
                            G_CALLBACK(on_selection_changed), toolbox, G_CONNECT_SWAPPED);
    return toolbox;
}

const ScToolType *sc_toolbox_tool(const ScToolbox *toolbox)
{
    return toolbox->tool;
}

bool sc_toolbox_tool_is(const ScToolbox *toolbox, const char *id)
{
    return g_str_equal(toolbox->tool->id, id);
}

void sc_toolbox_set_tool(ScToolbox *toolbox, const char *id)
{
    const ScToolType *const *tool = sc_tools;
    while (*tool != NULL && !g_str_equal((*tool)->id, id))
        tool++;
    g_return_if_fail(*tool != NULL);
    sc_toolbox_pick_link(toolbox, NULL);
    if (*tool == toolbox->tool)
        return;
    toolbox->tool = *tool;
    g_array_set_size(toolbox->context->points, 0);
    sc_toolbox_cancel(toolbox);
}

void sc_toolbox_pick_link(ScToolbox *toolbox, const char *key)
{
    if (g_strcmp0(key, toolbox->context->link_key) == 0)
        return;
    g_free(toolbox->context->link_key);
    toolbox->context->link_key = g_strdup(key);
    sc_toolbox_cancel(toolbox);
}

const char *sc_toolbox_picked_link(const ScToolbox *toolbox)
{
    return toolbox->context->link_key;
}

ScToolOptions sc_toolbox_options(const ScToolbox *toolbox)
{
    return toolbox->context->options;
}

static void continue_drag(ScToolbox *toolbox)
{
    ScGesture *gesture = toolbox->gesture;
    if (gesture != NULL && toolbox->context->dragged && gesture->type->drag != NULL)
        gesture->type->drag(gesture, toolbox->context);
}

void sc_toolbox_set_options(ScToolbox *toolbox, const ScToolOptions *options)
{
    ScToolOptions *own = &toolbox->context->options;
    *own = *options;
    sc_tool_options_clamp(own);
    if (options_equal(own, &toolbox->shown_options) || !begin_event(toolbox))
        return;
    continue_drag(toolbox);
    end_event(toolbox);
}

static void follow(ScToolbox *toolbox, const ScPointer *pointer)
{
    ScToolContext *context = toolbox->context;
    context->pointer = *pointer;
    context->pointer_inside = true;
    context->hit_known = false;
    const float travel = glms_vec2_distance(pointer->pixel, context->pressed.pixel);
    if (toolbox->gesture != NULL && travel > CLICK_RADIUS * pointer->view.scale)
        context->dragged = true;
    continue_drag(toolbox);
}

void sc_toolbox_press(ScToolbox *toolbox, const ScPointer *pointer, int clicks)
{
    sc_document_wait(toolbox->context->document);
    if (!begin_event(toolbox))
        return;
    /* If a release was lost, what was on the screen stays. */
    drop_gesture(toolbox);
    sc_tool_end_transaction(toolbox->context);
    follow(toolbox, pointer);
    toolbox->context->pressed = *pointer;
    toolbox->gesture = acting_tool(toolbox)->press(toolbox->context, clicks);
    end_event(toolbox);
}

void sc_toolbox_move(ScToolbox *toolbox, const ScPointer *pointer)
{
    if (!begin_event(toolbox))
        return;
    follow(toolbox, pointer);
    end_event(toolbox);
}

void sc_toolbox_release(ScToolbox *toolbox, const ScPointer *pointer)
{
    if (!begin_event(toolbox))
        return;
    follow(toolbox, pointer);
    ScGesture *gesture = toolbox->gesture;
    if (gesture != NULL && gesture->type->release != NULL)
        gesture->type->release(gesture, toolbox->context);
    drop_gesture(toolbox);
    end_event(toolbox);
}

void sc_toolbox_leave(ScToolbox *toolbox)
{
    if (toolbox->gesture != NULL || !toolbox->context->pointer_inside || !begin_event(toolbox))
        return;
    toolbox->context->pointer_inside = false;
    toolbox->context->pointer.shift = false;
    toolbox->context->pointer.control = false;
    end_event(toolbox);
}

void sc_toolbox_key(ScToolbox *toolbox, ScToolKey key, const ScView *view)
{
    sc_document_wait(toolbox->context->document);
    if (!begin_event(toolbox))
        return;
    ScToolContext *context = toolbox->context;
    const bool dragging = toolbox->gesture != NULL;
    bool nudged = false;
    if (key == SC_KEY_ESCAPE && dragging)
        toolbox->cancel_wanted = true;
    else if (key == SC_KEY_ESCAPE && context->link_key != NULL)
        g_clear_pointer(&context->link_key, g_free);
    else if (!dragging && toolbox->tool->take_key != NULL &&
             toolbox->tool->take_key(context, key, view))
        nudged = key >= SC_KEY_LEFT && key <= SC_KEY_NEARER;
    else if (key == SC_KEY_ESCAPE && context->points->len > 0)
        g_array_set_size(context->points, 0);
    else if (key == SC_KEY_ESCAPE && sc_document_open_group(context->document) != SC_NO_ID)
        sc_leave_group(context->document);
    else if (key == SC_KEY_ESCAPE)
        sc_selection_clear(sc_tool_selection(context));
    else if (toolbox->tool->builds && sc_key_sets_options(&context->options, key, dragging))
        continue_drag(toolbox);
    else if (!dragging)
        nudged = sc_key_moves_selection(context, key, view);
    end_event(toolbox);
    toolbox->nudging = nudged && sc_document_is_applying(context->document);
    if (nudged && !toolbox->nudging)
        join_nudges(toolbox);
}

bool sc_toolbox_type(ScToolbox *toolbox, gunichar character)
{
    GString *typed = toolbox->context->typed;
    if (toolbox->gesture == NULL || !toolbox->gesture->type->takes_typing || character == 0 ||
        g_utf8_strchr("0123456789., x\t\b", -1, character) == NULL || !begin_event(toolbox))
        return false;
    if (character == '\b')
        g_string_truncate(typed, MAX(typed->len, 1) - 1);
    else if (character == '.' || character == ',')
        g_string_append_c(typed, '.');
    else
        g_string_append_c(typed, g_unichar_isdigit(character) ? (char)character : ' ');
    toolbox->context->dragged = toolbox->gesture != NULL;
    continue_drag(toolbox);
    end_event(toolbox);
    return true;
}

void sc_toolbox_cancel(ScToolbox *toolbox)
{
    toolbox->cancel_wanted = toolbox->gesture != NULL;
    if (begin_event(toolbox))
        end_event(toolbox);
}

bool sc_toolbox_is_dragging(const ScToolbox *toolbox)
{
    return toolbox->gesture != NULL;
}

ScBounds sc_toolbox_selection_bounds(ScToolbox *toolbox)
{
    return sc_tool_extent(toolbox->context).bounds;
}

void sc_toolbox_draw(ScToolbox *toolbox, const ScView *view, ScOverlay *overlay)
{
    sc_mark_objects(toolbox->context, view, overlay);
    sc_mark_indicators(toolbox->context, view, overlay);
    sc_mark_cuts(toolbox->context, view, overlay);
    sc_mark_links(toolbox->context, view, overlay);
    sc_mark_paths(toolbox->context, view, overlay);
    sc_mark_groups(toolbox->context, overlay);
    draw_preview(toolbox, view, overlay);
}

char *sc_toolbox_hint(const ScToolbox *toolbox)
{
    const ScGesture *gesture = toolbox->gesture;
    if (gesture == NULL || !toolbox->context->dragged || gesture->type->hint == NULL)
        return g_strdup(acting_tool(toolbox)->hint(toolbox->context));
    g_autofree char *hint = gesture->type->hint(gesture, toolbox->context);
    const GString *typed = toolbox->context->typed;
    return typed->len > 0 ? g_strdup_printf(_("Typed: %s · %s"), typed->str, hint)
                          : g_steal_pointer(&hint);
}
