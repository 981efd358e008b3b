/* Lays the chosen piece: one, a row, or a rectangle. */
#include "editor/tools/aim.h"
#include "editor/tools/layout.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    ScGesture gesture;
    /* Fixed at the press, so that the drag does not climb on to what it lays. */
    ScId mesh;
    ScPlacement start;
    ScArrangement laid;
} Laying;

static const ScMesh *chosen_mesh(const ScToolContext *context)
{
    return sc_level_mesh(sc_tool_level(context), context->options.piece);
}

/* Ctrl picks here, so it does not invert snapping. */
static ScPlacement find_spot(ScToolContext *context)
{
    const ScToolOptions *options = &context->options;
    return sc_placement_of_chosen_piece(context, options->snap ? options->grid_step : 0);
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
    const ScMesh *mesh = sc_level_mesh(sc_tool_level(context), laying->mesh);
    g_autofree char *name = mesh->record.name != NULL
                                ? g_strdup_printf(_("Place %s"), mesh->record.name)
                                : g_strdup(_("Place"));
    ScEdit *edit = sc_tool_edit(context, name);
    sc_edit_lay(edit, mesh, wanted.transforms);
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
    const ScBounds own = sc_level_mesh(sc_tool_level(context), laying->mesh)->data.bounds;
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < laying->laid.transforms->len; i++) {
        const mat4s matrix =
            sc_transform_matrix(&g_array_index(laying->laid.transforms, ScTransform, i));
        bounds = sc_bounds_union(bounds, sc_bounds_transform(own, &matrix));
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

static void pick_up(ScToolContext *context)
{
    const ScPlaced *placed = piece_under_pointer(context);
    if (placed == NULL) {
        sc_tool_notify(context, _("There is no piece under the pointer"));
        return;
    }
    context->options.piece = sc_level_mesh_of(sc_tool_level(context), &placed->record)->record.id;
    context->options.quarter_turns = (int)(lroundf(-placed->transform.rotation.y / 90) + 4) % 4;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    if (context->pointer.control) {
        pick_up(context);
        return NULL;
    }
    if (chosen_mesh(context) == NULL) {
        sc_tool_notify(context, _("Choose a piece in the palette first"));
        return NULL;
    }
    const ScPlacement placement = find_spot(context);
    if (!placement.found)
        return NULL;
    Laying *laying = g_new(Laying, 1);
    *laying = (Laying){{&laying_type}, context->options.piece, placement};
    const ScArrangement one = sc_lay_one(&placement);
    /* The second press of a double click would put a piece on top of the first. */
    if (clicks == 1)
        lay(laying, context, one);
    else
        laying->laid = one;
    return &laying->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    if (context->pointer.control) {
        const ScPlaced *placed = piece_under_pointer(context);
        if (placed != NULL)
            sc_mark_placed(overlay, sc_tool_level(context), placed, SC_ACTIVE_COLOR);
        return;
    }
    const ScPlacement placement = find_spot(context);
    if (!placement.found)
        return;
    const ScMesh *mesh = chosen_mesh(context);
    const ScTransform transform = sc_piece_transform(&placement.piece, placement.place);
    sc_mark_ghost(overlay, view, mesh, &transform);
    const mat4s matrix = sc_transform_matrix(&transform);
    sc_mark_footprint(overlay, sc_bounds_transform(mesh->data.bounds, &matrix), placement.place.y,
                      SC_BUILD_COLOR);
}

static const char *hint(ScToolContext *context)
{
    if (context->pointer.control)
        return _("Click a piece to build with it, turned as it is");
    if (chosen_mesh(context) == NULL)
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
