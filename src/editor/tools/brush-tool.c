/* Drags out new brushes, and resizes selected ones. */
#include "editor/edits/blockout.h"
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/brush-face.h"
#include "editor/tools/marks.h"
#include "editor/tools/placement.h"

#include <glib/gi18n.h>

#define STEPS_PER_CELL 4
#define MIN_STEPS 2
#define MAX_STEPS 32
/* The size of the cursor when nothing snaps, in cells. */
#define FREE_CURSOR 0.125F

typedef struct {
    ScGesture gesture;
    ScPlacement start;
    ScBounds ground; /* the rectangle so far, at the height of the base; the whole box, if that is
                        drawn from the side */
} Drawing;

/* One step of the grid, or just a point when nothing snaps. */
static ScPiece cell_of(const ScToolContext *context)
{
    const float step = sc_tool_step(context);
    return (ScPiece){SC_PIECE_BLOCK, .pitch = glms_vec3_broadcast(step), .step = step,
                     .aligned = step > 0};
}

static ScBounds around(vec3s middle, float side)
{
    const vec3s half = sc_vec3(side / 2, 0, side / 2);
    return (ScBounds){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)};
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Drawing *drawing = (Drawing *)gesture;
    if (sc_view_is_sideways(&context->pressed.view)) {
        drawing->ground = sc_aim_at_side_box(context, &context->pressed, &context->pointer,
                                             context->options.brush_height);
        return;
    }
    const ScPlacement *start = &drawing->start;
    vec3s to;
    if (!sc_aim_at_plane(&context->pointer, start->aim, sc_axis(1), &to))
        return;
    to.y = start->place.y;
    const ScPiece cell = cell_of(context);
    const ScBounds last = around(sc_placement_snap(sc_tool_level(context), &cell, to), cell.step);
    drawing->ground = sc_bounds_union(around(start->place, start->piece.step), last);
}

static float height_of(const Drawing *drawing, const ScToolOptions *options)
{
    const float drawn = sc_bounds_size(drawing->ground).y;
    return drawn >= SC_MIN_BRUSH_SIZE ? drawn : options->brush_height;
}

/* Unfinished, and without a material. */
static ScBrush *brush_of(const Drawing *drawing, const ScToolOptions *options)
{
    const vec3s size = glms_vec3_maxv(sc_bounds_size(drawing->ground),
                                      glms_vec3_broadcast((float)SC_MIN_BRUSH_SIZE));
    /* Only what rises one way has a use for a turn. */
    const bool rises = options->shape == SC_SHAPE_RAMP || options->shape == SC_SHAPE_STAIRS;
    const int turns = rises ? options->quarter_turns : 0;
    const float height = height_of(drawing, options);
    ScBrush *brush = sc_brush_new();
    brush->form.shape = options->shape;
    if (options->shape == SC_SHAPE_STAIRS)
        brush->form.steps = (int)CLAMP(roundf(height * STEPS_PER_CELL), MIN_STEPS, MAX_STEPS);
    brush->tile.placed.transform = (ScTransform){
        sc_middle_of_base(drawing->ground), sc_quarter_rotation(turns),
        turns % 2 == 0 ? sc_vec3(size.x, height, size.z) : sc_vec3(size.z, height, size.x)};
    return brush;
}

static void select_under_pointer(ScToolContext *context)
{
    const ScHit hit = sc_tool_hit(context, SC_PICK_SELECTABLE);
    const ScKey key = sc_tool_outermost(context, hit).key;
    sc_selection_change(sc_tool_selection(context), SC_SELECT_REPLACE, &key,
                        hit.found && hit.key.kind == SC_KIND_BRUSH ? 1 : 0);
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    if (!context->dragged) {
        select_under_pointer(context);
        return;
    }
    g_autoptr(ScBrush) brush = brush_of((const Drawing *)gesture, &context->options);
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Draw Brush"));
    g_autoptr(GError) error = NULL;
    brush->form.material = context->options.material;
    if (brush->form.material == SC_NO_ID &&
        !sc_edit_blockout_material(edit, &brush->form.material, &error)) {
        sc_tool_notify(context, error->message);
        return;
    }
    const ScKey key = sc_edit_add(edit, SC_RECORD(g_steal_pointer(&brush)));
    if (sc_tool_apply(context, g_steal_pointer(&edit)))
        sc_tool_select_added(context, key);
}

static void draw_drawing(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                         ScOverlay *overlay)
{
    const Drawing *drawing = (const Drawing *)gesture;
    sc_mark_footprint(overlay, drawing->ground, drawing->ground.min.y, SC_BUILD_COLOR);
    if (!context->dragged)
        return;
    g_autoptr(ScBrush) brush = brush_of(drawing, &context->options);
    /* A ghost carries no light, so its faces need not be divided. */
    brush->form.max_edge = SC_MAX_GRID_SIDE;
    if (!sc_record_finish(SC_RECORD(brush), NULL))
        return;
    sc_mark_ghost(overlay, view, brush->mesh, &brush->tile.placed.transform);
    sc_mark_placed(overlay, sc_tool_level(context), &brush->tile.placed, SC_BUILD_COLOR);
}

static char *drawing_hint(const ScGesture *gesture, ScToolContext *context)
{
    const vec3s size = sc_bounds_size(((const Drawing *)gesture)->ground);
    return g_strdup_printf(
        _("%g × %g, %g high · Page Up and Page Down set the height · Ctrl "
          "inverts snapping · Escape cancels"),
        sc_round_for_hint(size.x), sc_round_for_hint(size.z),
        sc_round_for_hint(height_of((const Drawing *)gesture, &context->options)));
}

static const ScGestureType drawing_type = {drag, release, draw_drawing, drawing_hint};

static ScBoxSide face_to_resize(ScToolContext *context)
{
    return context->pointer.shift ? (ScBoxSide){0} : sc_box_side_under_pointer(context);
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    const ScBoxSide face = face_to_resize(context);
    if (face.brush != NULL)
        return sc_box_side_grab(&face);
    const ScPlacement start = sc_placement_find(context, cell_of(context));
    if (!start.found) {
        select_under_pointer(context);
        return NULL;
    }
    Drawing *drawing = g_new(Drawing, 1);
    *drawing = (Drawing){{&drawing_type}, start, around(start.place, start.piece.step)};
    return &drawing->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScBoxSide face = face_to_resize(context);
    if (face.brush != NULL) {
        sc_box_side_draw(&face, overlay);
        return;
    }
    const ScPointer *pointer = &context->pointer;
    if (context->pointer_inside && sc_view_is_sideways(&pointer->view)) {
        sc_mark_box(overlay,
                    sc_aim_at_side_box(context, pointer, pointer, context->options.brush_height),
                    NULL, SC_BUILD_COLOR);
        return;
    }
    const ScPlacement cell = sc_placement_find(context, cell_of(context));
    if (cell.found)
        sc_mark_footprint(overlay,
                          around(cell.place, cell.piece.aligned ? cell.piece.step : FREE_CURSOR),
                          cell.place.y, SC_BUILD_COLOR);
}

static const char *hint(ScToolContext *context)
{
    if (face_to_resize(context).brush != NULL)
        return _("Drag this face to resize · Shift+drag draws a new brush on it · Escape "
                 "deselects");
    return _("Drag to draw a brush · Click a brush to resize it by its faces · Ctrl inverts "
             "snapping");
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID,
    {"box", SC_CONTROL_RADIO, SC_OPTION(shape), N_("Box"), .icon = "sconce-brush-symbolic",
     .value = SC_SHAPE_BOX, .starts_group = true},
    {"ramp", SC_CONTROL_RADIO, SC_OPTION(shape), N_("Ramp"), .icon = "sconce-ramp-symbolic",
     .value = SC_SHAPE_RAMP},
    {"stairs", SC_CONTROL_RADIO, SC_OPTION(shape), N_("Stairs"), .icon = "sconce-stairs-symbolic",
     .value = SC_SHAPE_STAIRS},
    {"cylinder", SC_CONTROL_RADIO, SC_OPTION(shape), N_("Cylinder"),
     .icon = "sconce-cylinder-symbolic", .value = SC_SHAPE_CYLINDER},
    {"brush-height", SC_CONTROL_NUMBER, SC_OPTION(brush_height),
     N_("Height of new brushes in cells"), N_("Height"), .min = SC_MIN_BRUSH_SIZE, .max = 1024},
    {"material", SC_CONTROL_MATERIALS, SC_OPTION(material), N_("Material of new brushes")},
    SC_OPTION_QUARTER_TURN,
    SC_OPTIONS_HEIGHT,
    {0},
};

const ScToolType sc_brush_tool = {"brush",      N_("Brush"),  "sconce-brush-symbolic",
                                  "7",          option_rows,  .press = press,
                                  .draw = draw, .hint = hint, .builds = true};
