/* Lays the chosen piece or prefab: one, a row, a rectangle, or a room's ceiling. */
#include "editor/edits/prefabs.h"
#include "editor/tools/aim.h"
#include "editor/tools/ceiling.h"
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
    GArray *replaced; /* ScBounds, of the other pieces that stood there */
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

static bool lays_ceiling(const ScToolContext *context, const ScRecord *chosen)
{
    return context->options.ceiling && chosen->kind == SC_KIND_MESH &&
           sc_piece_role(sc_mesh_cast(chosen)) == SC_PIECE_FLOOR;
}

/* What a click lays. */
static ScArrangement arrangement_at(const ScToolContext *context, const ScRecord *chosen,
                                    const ScPlacement *placement)
{
    return lays_ceiling(context, chosen) ? sc_lay_ceiling(sc_tool_level(context), placement)
                                         : sc_lay_one(placement);
}

static GArray *plots_of(const ScToolContext *context, const ScRecord *mesh,
                        const ScArrangement *arrangement)
{
    return sc_plots_of(sc_tool_level(context), sc_mesh_cast(mesh), arrangement,
                       sc_document_open_group(context->document));
}

static void list_replaced(const ScLevel *level, const GArray *plots, GArray *boxes)
{
    g_array_set_size(boxes, 0);
    for (guint i = 0; i < plots->len; i++) {
        const ScPlot *plot = &g_array_index(plots, ScPlot, i);
        if (plot->occupant == NULL || plot->occupant->mesh == plot->mesh->record.id)
            continue;
        const ScBounds box = sc_level_bounds_of(level, SC_RECORD(plot->occupant));
        g_array_append_val(boxes, box);
    }
}

static void mark_replaced(const GArray *boxes, ScOverlay *overlay)
{
    for (guint i = 0; i < boxes->len; i++)
        sc_overlay_box(overlay, g_array_index(boxes, ScBounds, i), NULL,
                       (ScPen){SC_ERASE_COLOR, 2 * SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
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
    if (chosen->kind == SC_KIND_MESH) {
        g_autoptr(GArray) plots = plots_of(context, chosen, &wanted);
        list_replaced(sc_tool_level(context), plots, laying->replaced);
        sc_edit_lay(edit, plots);
    } else {
        sc_edit_place_prefab(edit, sc_group_cast(chosen), wanted.transforms);
    }
    if (chosen->kind == SC_KIND_MESH && previous == NULL && sc_edit_is_empty(edit))
        sc_tool_notify(context, _("The piece that is there is locked, hidden or in another group"));
    sc_tool_apply(context, edit);
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Laying *laying = (Laying *)gesture;
    const ScLevel *level = sc_tool_level(context);
    const ScMesh *mesh = sc_mesh_cast(sc_level_find(level, laying->chosen));
    vec3s to;
    if (sc_aim_at_plane(&context->pointer, laying->start.aim, sc_axis(1), &to))
        lay(laying, context, sc_lay_out(level, mesh, &laying->start, to, fills(context)));
}

static void draw_laying(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                        ScOverlay *overlay)
{
    const Laying *laying = (const Laying *)gesture;
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < laying->laid.transforms->len; i++) {
        const mat4s matrix =
            sc_transform_matrix(&g_array_index(laying->laid.transforms, ScTransform, i));
        if (!laying->laid.has_corners)
            bounds = sc_bounds_union(bounds, sc_bounds_transform(laying->bounds, &matrix));
        else
            bounds = sc_bounds_add(bounds, glms_vec3(matrix.col[3]));
    }
    sc_mark_footprint(overlay, bounds, laying->start.place.y, SC_BUILD_COLOR);
    mark_replaced(laying->replaced, overlay);
}

static char *describe(const ScArrangement *laid, const ScToolContext *context)
{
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

static char *laying_hint(const ScGesture *gesture, ScToolContext *context)
{
    const Laying *laying = (const Laying *)gesture;
    const guint count = laying->replaced->len;
    g_autofree char *rest = describe(&laying->laid, context);
    if (count == 0)
        return g_steal_pointer(&rest);
    return g_strdup_printf(ngettext("Replaces %u piece, marked in red · %s",
                                    "Replaces %u pieces, marked in red · %s", count),
                           count, rest);
}

static void clear(ScGesture *gesture)
{
    g_array_unref(((Laying *)gesture)->laid.transforms);
    g_array_unref(((Laying *)gesture)->replaced);
}

static const ScGestureType laying_type = {drag, NULL, draw_laying, laying_hint, clear};
static const ScGestureType ceiling_type = {.clear = clear};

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
    const ScArrangement one = arrangement_at(context, chosen, &placement);
    if (one.transforms->len == 0) {
        g_array_unref(one.transforms);
        if (clicks == 1)
            sc_tool_notify(context, _("Click the floor of a room that has walls round it"));
        return NULL;
    }
    Laying *laying = g_new(Laying, 1);
    *laying = (Laying){{lays_ceiling(context, chosen) ? &ceiling_type : &laying_type},
                       sc_record_key(chosen),
                       bounds,
                       placement,
                       .replaced = g_array_new(FALSE, FALSE, sizeof(ScBounds))};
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

/* A ceiling is seen from behind, so each of its pieces gets an outline too. */
static void draw_pieces(ScToolContext *context, const ScRecord *chosen,
                        const ScPlacement *placement, const ScView *view, ScOverlay *overlay)
{
    const ScMesh *mesh = sc_mesh_cast(chosen);
    const bool ceiling = lays_ceiling(context, chosen);
    const ScArrangement arrangement = arrangement_at(context, chosen, placement);
    g_autoptr(GArray) transforms = arrangement.transforms;
    for (guint i = 0; i < transforms->len; i++) {
        const ScTransform *transform = &g_array_index(transforms, ScTransform, i);
        const mat4s matrix = sc_transform_matrix(transform);
        const ScBounds bounds = sc_bounds_transform(mesh->data.bounds, &matrix);
        sc_mark_ghost(overlay, view, mesh, transform);
        sc_mark_footprint(overlay, bounds, ceiling ? bounds.max.y : placement->place.y,
                          SC_BUILD_COLOR);
    }
    g_autoptr(GArray) plots = plots_of(context, chosen, &arrangement);
    g_autoptr(GArray) replaced = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    list_replaced(sc_tool_level(context), plots, replaced);
    mark_replaced(replaced, overlay);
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
    if (chosen->kind == SC_KIND_MESH) {
        draw_pieces(context, chosen, &placement, view, overlay);
        return;
    }
    const ScTransform transform = sc_piece_transform(&placement.piece, placement.place);
    const mat4s matrix = sc_transform_matrix(&transform);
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
    if (lays_ceiling(context, chosen_record(context)))
        return _("Click a room's floor to give it a ceiling · R turns · Ctrl+click picks a piece");
    if (context->options.ceiling)
        return _("Choose a floor piece for a ceiling · Click places this one as usual");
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
    {"ceiling", SC_CONTROL_TOGGLE, SC_OPTION(ceiling),
     N_("A click covers a room with the floor piece, facing down"), N_("Ceiling")},
    {"align-pieces", SC_CONTROL_TOGGLE, SC_OPTION(align_pieces),
     N_("Floors and walls snap by their own size, and not by the step"), N_("Align")},
    SC_OPTION_QUARTER_TURN,
    SC_OPTIONS_HEIGHT,
    {0},
};

const ScToolType sc_place_tool = {"place",      N_("Place Pieces"), "sconce-place-symbolic",
                                  "5",          option_rows,        .press = press,
                                  .draw = draw, .hint = hint,       .builds = true};
