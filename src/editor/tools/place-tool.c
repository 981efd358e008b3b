/* Lays the chosen piece or prefab: one, a row, or a rectangle. */
#include "editor/edits/prefabs.h"
#include "editor/tools/aim.h"
#include "editor/tools/indicators.h"
#include "editor/tools/layout.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    ScGesture gesture;
    /* Fixed at the press, so that the drag does not climb on to what it lays. */
    ScKey chosen;
    ScBounds bounds; /* of what is chosen, unturned */
    ScPlacement start;
    ScArrangement laid;
} Laying;

/* A prefab, a mesh, or NULL. */
static const ScRecord *chosen_record(const ScToolContext *context)
{
    const ScLevel *level = sc_tool_level(context);
    const ScGroup *prefab = sc_level_prefab(level, context->options.prefab);
    return prefab != NULL ? SC_RECORD(prefab)
                          : SC_RECORD(sc_level_mesh(level, context->options.piece));
}

static ScBounds bounds_of(const ScLevel *level, const ScRecord *chosen)
{
    if (chosen->kind == SC_KIND_MESH)
        return sc_mesh_cast(chosen)->data.bounds;
    g_autoptr(GPtrArray) members = sc_level_members(level, sc_group_cast(chosen));
    return sc_prefab_bounds(level, members);
}

/* Ctrl picks here, so it does not invert snapping. */
static ScPlacement find_spot(ScToolContext *context, const ScRecord *chosen, ScBounds bounds)
{
    const ScToolOptions *options = &context->options;
    const float step = options->snap ? options->grid_step : 0;
    if (chosen->kind == SC_KIND_MESH)
        return sc_placement_of_chosen_piece(context, step);
    const ScPiece piece = sc_piece_of_bounds(bounds, step, options->align_pieces);
    return sc_placement_find(context, sc_piece_turned(piece, options->quarter_turns));
}

static bool fills(const ScToolContext *context)
{
    return context->options.fill != context->pointer.shift;
}

static bool same_transforms(const GArray *a, const GArray *b)
{
    return a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(ScTransform)) == 0;
}

/* Takes over `wanted`. */
static void lay(Laying *laying, ScToolContext *context, ScArrangement wanted)
{
    g_autoptr(GArray) previous = laying->laid.transforms;
    laying->laid = wanted;
    if (previous != NULL && same_transforms(previous, wanted.transforms))
        return;
    sc_tool_rewind(context);
    const ScRecord *chosen = sc_level_find(sc_tool_level(context), laying->chosen);
    g_autofree char *name =
        chosen->name != NULL ? g_strdup_printf(_("Place %s"), chosen->name) : g_strdup(_("Place"));
    ScEdit *edit = sc_tool_edit(context, name);
    if (chosen->kind == SC_KIND_MESH)
        sc_edit_lay(edit, sc_mesh_cast(chosen), wanted.transforms,
                    sc_document_open_group(context->document));
    else
        sc_edit_place_prefab(edit, sc_group_cast(chosen), wanted.transforms);
    if (chosen->kind == SC_KIND_MESH && previous == NULL && sc_edit_is_empty(edit))
        sc_tool_notify(context, _("The piece that is there is locked, hidden or in another group"));
    sc_tool_apply(context, edit);
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Laying *laying = (Laying *)gesture;
    vec3s to;
    if (sc_aim_at_plane(&context->pointer, laying->start.aim, sc_axis(1), &to))
        lay(laying, context,
            sc_lay_out(sc_tool_level(context), &laying->start, to, fills(context)));
}

static void draw_laying(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                        ScOverlay *overlay)
{
    const Laying *laying = (const Laying *)gesture;
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < laying->laid.transforms->len; i++) {
        const mat4s matrix =
            sc_transform_matrix(&g_array_index(laying->laid.transforms, ScTransform, i));
        bounds = sc_bounds_union(bounds, sc_bounds_transform(laying->bounds, &matrix));
    }
    sc_mark_footprint(overlay, bounds, laying->start.place.y, SC_BUILD_COLOR);
}

static char *laying_hint(const ScGesture *gesture, ScToolContext *context)
{
    const ScArrangement *laid = &((const Laying *)gesture)->laid;
    const guint count = laid->transforms->len;
    if (fills(context))
        return g_strdup_printf(ngettext("%d × %d, %u piece · Shift switches to a run · Escape "
                                        "cancels",
                                        "%d × %d, %u pieces · Shift switches to a run · Escape "
                                        "cancels",
                                        count),
                               laid->counts[0], laid->counts[1], count);
    return g_strdup_printf(ngettext("%u piece · Shift switches to a rectangle · Escape cancels",
                                    "%u pieces · Shift switches to a rectangle · Escape cancels",
                                    count),
                           count);
}

static void clear(ScGesture *gesture)
{
    g_array_unref(((Laying *)gesture)->laid.transforms);
}

static const ScGestureType laying_type = {drag, NULL, draw_laying, laying_hint, clear};

/* The tile or object under the pointer, if it has a mesh that can be placed. */
static const ScPlaced *piece_under_pointer(ScToolContext *context)
{
    const ScPlaced *placed = sc_tool_placed(context, sc_tool_hit(context, SC_PICK_SELECTABLE));
    const bool has_piece = placed != NULL && placed->record.kind != SC_KIND_BRUSH &&
                           sc_level_mesh_of(sc_tool_level(context), &placed->record) != NULL;
    return has_piece ? placed : NULL;
}

/* The closed group under the pointer, if it is a placement of a prefab. */
static const ScGroup *placement_under_pointer(ScToolContext *context)
{
    const ScLevel *level = sc_tool_level(context);
    const ScHit hit = sc_tool_outermost(context, sc_tool_hit(context, SC_PICK_SELECTABLE));
    const ScGroup *group = hit.found ? sc_group_cast(sc_level_find(level, hit.key)) : NULL;
    return group != NULL && sc_level_prefab(level, group->copy_of) != NULL ? group : NULL;
}

static void pick_up(ScToolContext *context)
{
    const ScLevel *level = sc_tool_level(context);
    const ScGroup *placement = placement_under_pointer(context);
    const ScPlaced *placed = piece_under_pointer(context);
    if (placement == NULL && placed == NULL) {
        sc_tool_notify(context, _("There is no piece under the pointer"));
        return;
    }
    ScToolOptions *options = &context->options;
    options->prefab = placement != NULL ? placement->copy_of : SC_NO_ID;
    options->piece =
        placement != NULL ? SC_NO_ID : sc_level_mesh_of(level, &placed->record)->record.id;
    const float yaw = placement != NULL
                          ? sc_placement_yaw(placement, sc_level_prefab(level, options->prefab))
                          : placed->transform.rotation.y;
    options->quarter_turns = (int)(lroundf(-yaw / 90) + 8) % 4;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    if (context->pointer.control) {
        pick_up(context);
        return NULL;
    }
    const ScRecord *chosen = chosen_record(context);
    if (chosen == NULL) {
        sc_tool_notify(context, _("Choose a piece in the palette first"));
        return NULL;
    }
    const ScBounds bounds = bounds_of(sc_tool_level(context), chosen);
    const ScPlacement placement = find_spot(context, chosen, bounds);
    if (!placement.found)
        return NULL;
    Laying *laying = g_new(Laying, 1);
    *laying = (Laying){{&laying_type}, sc_record_key(chosen), bounds, placement};
    const ScArrangement one = sc_lay_one(&placement);
    /* The second press of a double click would put a piece on top of the first. */
    if (clicks == 1)
        lay(laying, context, one);
    else
        laying->laid = one;
    return &laying->gesture;
}

static void draw_prefab(ScToolContext *context, const ScGroup *prefab, const mat4s *matrix,
                        const ScView *view, ScOverlay *overlay)
{
    const ScLevel *level = sc_tool_level(context);
    const ScIndicatorScene scene = sc_tool_indicator_scene(context, view);
    g_autoptr(GPtrArray) members = sc_level_members(level, prefab);
    if (members->len > SC_LIVE_WORK) {
        sc_mark_box(overlay, sc_prefab_bounds(level, members), matrix, SC_BUILD_COLOR);
        return;
    }
    for (guint i = 0; i < members->len; i++) {
        g_autoptr(ScRecord) member = sc_record_copy(members->pdata[i]);
        sc_record_type(member->kind)->transform(member, matrix);
        const ScMesh *mesh = sc_level_mesh_of(level, member);
        if (mesh != NULL && sc_placed_is_in_view(sc_placed_cast(member)))
            sc_mark_ghost(overlay, view, mesh, &sc_placed_cast(member)->transform);
        else if (SC_KIND_BIT(member->kind) & SC_INDICATOR_KINDS)
            sc_indicator_draw(&scene, member, &SC_BUILD_COLOR, overlay);
    }
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScLevel *level = sc_tool_level(context);
    if (context->pointer.control) {
        const ScGroup *placement = placement_under_pointer(context);
        const ScPlaced *placed = piece_under_pointer(context);
        if (placement != NULL)
            sc_mark_box(overlay, sc_level_bounds_of(level, SC_RECORD(placement)), NULL,
                        SC_ACTIVE_COLOR);
        else if (placed != NULL)
            sc_mark_placed(overlay, level, placed, SC_ACTIVE_COLOR);
        return;
    }
    const ScRecord *chosen = chosen_record(context);
    if (chosen == NULL)
        return;
    const ScBounds bounds = bounds_of(level, chosen);
    const ScPlacement placement = find_spot(context, chosen, bounds);
    if (!placement.found)
        return;
    const ScTransform transform = sc_piece_transform(&placement.piece, placement.place);
    const mat4s matrix = sc_transform_matrix(&transform);
    if (chosen->kind == SC_KIND_MESH)
        sc_mark_ghost(overlay, view, sc_mesh_cast(chosen), &transform);
    else
        draw_prefab(context, sc_group_cast(chosen), &matrix, view, overlay);
    sc_mark_footprint(overlay, sc_bounds_transform(bounds, &matrix), placement.place.y,
                      SC_BUILD_COLOR);
}

static const char *hint(ScToolContext *context)
{
    if (context->pointer.control)
        return _("Click a piece to build with it, turned as it is");
    if (chosen_record(context) == NULL)
        return _("Choose a piece in the palette, or Ctrl+click one in the level");
    if (context->options.fill)
        return _("Click places · Drag fills a rectangle · Shift+drag lays a run · R turns · "
                 "Ctrl+click picks a piece");
    return _("Click places · Drag lays a run · Shift+drag fills a rectangle · R turns · Ctrl+click "
             "picks a piece");
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID,
    {"run", SC_CONTROL_RADIO, SC_OPTION(fill), N_("Dragging lays a run of pieces"), N_("Run"),
     .value = false, .starts_group = true},
    {"fill", SC_CONTROL_RADIO, SC_OPTION(fill), N_("Dragging fills a rectangle"), N_("Fill"),
     .value = true},
    {"align-pieces", SC_CONTROL_TOGGLE, SC_OPTION(align_pieces),
     N_("Floors and walls snap by their own size, and not by the step"), N_("Align")},
    SC_OPTION_QUARTER_TURN,
    SC_OPTIONS_HEIGHT,
    {0},
};

const ScToolType sc_place_tool = {"place",      N_("Place Pieces"), "sconce-place-symbolic",
                                  "5",          option_rows,        .press = press,
                                  .draw = draw, .hint = hint,       .builds = true};
