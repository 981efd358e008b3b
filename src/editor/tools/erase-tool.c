/* Removes what the pointer is on, or passes over. */
#include "editor/edits/commands.h"
#include "editor/edits/links.h"
#include "editor/tools/indicators.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

#define FILL_ALPHA 50

typedef struct {
    ScGesture gesture;
    /* As it was at the press. What has been erased still stops rays there, so a stroke takes only
     * what could be seen, and never digs. */
    ScLevel *before;
    const ScRecord *first; /* in `before`; NULL until something is erased */
    bool lights_only;
    vec2s last_pixel;
    guint count;
} Stroke;

static ScHit light_under_pointer(ScToolContext *context)
{
    return sc_tool_indicator_hit(context, SC_KIND_BIT(SC_KIND_LIGHT));
}

static bool is_like_first(const Stroke *stroke, const ScRecord *record)
{
    if (record->kind == SC_KIND_GROUP || stroke->first->kind == SC_KIND_GROUP)
        return record->kind == stroke->first->kind &&
               sc_level_original_group(stroke->before, record->id) ==
                   sc_level_original_group(stroke->before, stroke->first->id);
    return sc_placed_cast(record) == NULL || sc_records_alike(stroke->first, record);
}

static void erase(Stroke *stroke, ScToolContext *context, ScHit hit)
{
    const bool is_light = hit.key.kind == SC_KIND_LIGHT;
    hit.key =
        sc_level_outermost(stroke->before, hit.key, sc_document_open_group(context->document));
    if (!hit.found || sc_level_find(sc_tool_level(context), hit.key) == NULL)
        return;
    const ScRecord *record = sc_level_find(stroke->before, hit.key);
    /* A stroke over what stands on the ground must not take the ground. */
    if (record == NULL || record->kind == SC_KIND_TERRAIN)
        return;
    if (stroke->first == NULL) {
        stroke->first = record;
        stroke->lights_only = is_light;
    }
    if (context->pointer.shift && !is_like_first(stroke, record))
        return;
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Erase"));
    g_autoptr(GError) error = NULL;
    if (sc_remove_nodes(context->document, edit, &hit.key, 1, &error))
        stroke->count += sc_tool_apply(context, g_steal_pointer(&edit));
    else
        sc_tool_notify(context, error->message);
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Stroke *stroke = (Stroke *)gesture;
    const ScPointer *pointer = &context->pointer;
    /* A slip of the hand must not take the floor behind a light. */
    if (stroke->lights_only) {
        erase(stroke, context, light_under_pointer(context));
        return;
    }
    g_autoptr(GArray) hits = sc_pick_along(stroke->before, &pointer->view, stroke->last_pixel,
                                           pointer->pixel, SC_PICK_SELECTABLE, pointer->culled);
    for (guint i = 0; i < hits->len; i++)
        erase(stroke, context, g_array_index(hits, ScHit, i));
    stroke->last_pixel = pointer->pixel;
}

static char *stroke_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup_printf(_("Erased: %u · Shift keeps to things like the first · Escape cancels"),
                           ((const Stroke *)gesture)->count);
}

static void clear(ScGesture *gesture)
{
    sc_level_free(((Stroke *)gesture)->before);
}

static const ScGestureType stroke_type = {.drag = drag, .hint = stroke_hint, .clear = clear};

static ScGesture *press(ScToolContext *context, int clicks)
{
    Stroke *stroke = g_new(Stroke, 1);
    *stroke = (Stroke){{&stroke_type},
                       sc_level_copy(sc_tool_level(context)),
                       .last_pixel = context->pointer.pixel};
    const ScHit light = light_under_pointer(context);
    /* The second press of a double click would take what was behind. */
    if (clicks == 1)
        erase(stroke, context, light.found ? light : sc_tool_hit(context, SC_PICK_SELECTABLE));
    return &stroke->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScLevel *level = sc_tool_level(context);
    const ScHit light = light_under_pointer(context);
    const ScHit whole =
        sc_tool_outermost(context, light.found ? light : sc_tool_hit(context, SC_PICK_SELECTABLE));
    if (whole.found && whole.key.kind == SC_KIND_GROUP) {
        sc_mark_box(overlay, sc_level_bounds_of(level, sc_level_find(level, whole.key)), NULL,
                    SC_ERASE_COLOR);
        return;
    }
    if (light.found) {
        const ScIndicatorScene scene = sc_tool_indicator_scene(context, view);
        sc_indicator_draw(&scene, sc_level_find(level, light.key), &SC_ERASE_COLOR, overlay);
        return;
    }
    const ScPlaced *placed = sc_tool_placed(context, sc_tool_hit(context, SC_PICK_SELECTABLE));
    if (placed == NULL || placed->record.kind == SC_KIND_TERRAIN_CHUNK)
        return;
    sc_overlay_solid_box(overlay, sc_level_own_bounds_of(level, placed), &placed->matrix,
                         (ScPen){sc_faded(SC_ERASE_COLOR, FILL_ALPHA), 0, SC_DEPTH_IN_SCENE});
    sc_mark_placed(overlay, level, placed, SC_ERASE_COLOR);
}

static const char *hint(ScToolContext *context)
{
    return _("Click or drag to erase · Shift+drag erases only things like the first");
}

const ScToolType sc_erase_tool = {
    "erase", N_("Erase"), "sconce-erase-symbolic", "6", .press = press, .draw = draw, .hint = hint};
