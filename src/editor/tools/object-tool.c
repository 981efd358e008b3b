/* Places an object of the chosen class. Dragging turns it to face the pointer. */
#include "editor/edits/classes.h"
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "editor/tools/placement.h"
#include "editor/tools/tool.h"

#include <glib/gi18n.h>

typedef struct {
    ScGesture gesture;
    ScPlacement placement;
    ScTransform transform;
} Placing;

/* The defaults when the profile has none. */
static const ScObjectClass *chosen_class(const ScToolContext *context)
{
    const ScObjectClass *chosen = sc_profile_chosen_class(sc_level_profile(sc_tool_level(context)),
                                                          false, context->options.object_class);
    return chosen != NULL ? chosen : sc_object_class_cast(sc_record_defaults(SC_KIND_OBJECT_CLASS));
}

static const ScMesh *chosen_piece(const ScToolContext *context)
{
    const ScToolOptions *options = &context->options;
    return options->object_uses_piece ? sc_level_mesh(sc_tool_level(context), options->piece)
                                      : NULL;
}

static const ScMesh *chosen_mesh(const ScToolContext *context)
{
    return chosen_piece(context) != NULL
               ? chosen_piece(context)
               : sc_class_model(sc_tool_level(context), chosen_class(context));
}

static ScBounds class_bounds(const ScToolContext *context)
{
    const ScMesh *model = chosen_mesh(context);
    return model != NULL ? model->data.bounds : sc_object_class_bounds(chosen_class(context));
}

static ScPlacement find_spot(ScToolContext *context)
{
    if (chosen_piece(context) != NULL)
        return sc_placement_of_chosen_piece(context, sc_tool_step(context));
    /* Half steps, so that it can stand in the middle of a cell. */
    const ScPiece marker = {SC_PIECE_PROP, context->options.quarter_turns, class_bounds(context),
                            .step = sc_tool_step(context) / 2};
    return sc_placement_find(context, marker);
}

/* Many a class has its position in its middle, and must not stand in the floor. */
static ScTransform transform_at(const ScToolContext *context, const ScPlacement *placement)
{
    ScTransform transform = sc_piece_transform(&placement->piece, placement->place);
    if (chosen_piece(context) == NULL)
        transform.position.y = placement->place.y - class_bounds(context).min.y;
    return transform;
}

/* Unfinished. */
static ScObject *object_at(const ScToolContext *context, const ScTransform *transform)
{
    const ScMesh *mesh = chosen_mesh(context);
    ScObject *object = sc_object_new();
    sc_text_set(&object->class_name, chosen_class(context)->record.name);
    object->mesh = mesh != NULL ? mesh->record.id : SC_NO_ID;
    object->placed.transform = *transform;
    return object;
}

static void draw_preview(const ScToolContext *context, const ScView *view,
                         const ScTransform *transform, ScOverlay *overlay)
{
    g_autoptr(ScObject) object = object_at(context, transform);
    if (!sc_record_finish(SC_RECORD(object), NULL))
        return;
    if (chosen_mesh(context) != NULL)
        sc_mark_ghost(overlay, view, chosen_mesh(context), transform);
    sc_mark_object(overlay, sc_tool_level(context), object);
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Placing *placing = (Placing *)gesture;
    vec3s offset;
    if (!sc_drag_on_plane(context, placing->placement.aim, sc_axis(1), &offset))
        return;
    float facing;
    float elevation;
    sc_direction_to_angles(offset, &facing, &elevation);
    facing = sc_snap(facing, sc_tool_snaps(context) ? context->options.angle_step : 0);
    placing->transform.rotation.y = facing < 180 ? 0 - facing : 360 - facing;
}

static bool has_twin(const ScLevel *level, const ScObject *object)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *other = sc_object_cast(walk.record);
        if (other->mesh == object->mesh && g_strcmp0(other->class_name, object->class_name) == 0 &&
            glms_vec3_eqv(other->placed.transform.position, object->placed.transform.position))
            return true;
    }
    return false;
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    g_autoptr(ScObject) object = object_at(context, &((const Placing *)gesture)->transform);
    if (has_twin(sc_tool_level(context), object)) {
        sc_tool_notify(context, _("There is such an object here already"));
        return;
    }
    g_autofree char *name = object->class_name != NULL
                                ? g_strdup_printf(_("Place %s"), object->class_name)
                                : g_strdup(_("Place Object"));
    ScEdit *edit = sc_tool_edit(context, name);
    const ScKey key = sc_edit_add(edit, SC_RECORD(g_steal_pointer(&object)));
    if (sc_tool_apply(context, edit))
        sc_tool_select_added(context, key);
}

static void draw_placing(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                         ScOverlay *overlay)
{
    draw_preview(context, view, &((const Placing *)gesture)->transform, overlay);
}

static char *placing_hint(const ScGesture *gesture, ScToolContext *context)
{
    const float facing = fmodf(360 - ((const Placing *)gesture)->transform.rotation.y, 360);
    return g_strdup_printf(_("Facing %g° from north · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(facing));
}

static const ScGestureType placing_type = {drag, release, draw_placing, placing_hint};

static ScGesture *press(ScToolContext *context, int clicks)
{
    const ScPlacement placement = find_spot(context);
    if (!placement.found || clicks > 1)
        return NULL;
    Placing *placing = g_new(Placing, 1);
    *placing = (Placing){{&placing_type}, placement, transform_at(context, &placement)};
    return &placing->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScPlacement placement = find_spot(context);
    if (!placement.found)
        return;
    const ScTransform transform = transform_at(context, &placement);
    draw_preview(context, view, &transform, overlay);
}

static const char *hint(ScToolContext *context)
{
    return _("Click places an object · Drag sets the way that it faces · Ctrl inverts snapping");
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID,
    {"object-class", SC_CONTROL_CLASSES, SC_OPTION(object_class), N_("Class of new objects"),
     .starts_group = true},
    {"object-uses-piece", SC_CONTROL_TOGGLE, SC_OPTION(object_uses_piece),
     N_("A new object shows the piece that is chosen in the palette"), N_("With Piece")},
    SC_OPTION_QUARTER_TURN,
    SC_OPTIONS_HEIGHT,
    {0},
};

const ScToolType sc_object_tool = {"object",     N_("Object"), "sconce-object-symbolic",
                                   "8",          option_rows,  .press = press,
                                   .draw = draw, .hint = hint, .builds = true};
