/* Drags out new brushes, cuts, rooms and triggers, and resizes selected brushes. */
#include "editor/edits/classes.h"
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/brush-face.h"
#include "editor/tools/building.h"
#include "editor/tools/marks.h"
#include "editor/tools/outlines.h"
#include "editor/tools/placement.h"
#include "model/csg/surface.h"

#include <glib/gi18n.h>

#define STEPS_PER_CELL 4
#define MIN_STEPS 2
#define MAX_STEPS 32
#define SPIRAL_TURN_PER_STEP 22.5F
#define ARCH_SIDES 8
#define ARCH_THICKNESS 0.25F
/* In cells: the cursor when nothing snaps, and the thickest wall that a cut goes right through. */
#define FREE_CURSOR 0.125F
#define MAX_WALL 1.0F
#define SQUARE_ON 0.9999F

/* A rectangle in a plane that is square to one of the level's axes. */
typedef struct {
    ScGesture gesture;
    int axis;
    vec3s aim;      /* where it was pressed */
    ScBounds first; /* the square there */
    ScBounds box;   /* so far; flat, unless it is drawn from the side or its height is typed */
    /* For a cut. */
    ScKey target;
    vec3s normal;
    float floor;       /* heights snap from here, so that a door does not cut into it */
    float through;     /* the wall's thickness, or 0 */
    ScTransform shown; /* of the cut that the level has */
    ScKey added;
} Drawing;

static bool is_cut(const Drawing *drawing)
{
    return drawing->target.id != SC_NO_ID;
}

/* The square of the grid round a point, or just the point when nothing snaps. */
static ScBounds square_at(const Drawing *drawing, vec3s point, float step)
{
    ScBounds square = {point, point};
    const vec3s start = sc_vec3(0, drawing->floor, 0);
    for (int each = 0; step > 0 && each < 3; each++) {
        if (each != drawing->axis) {
            square.min.raw[each] =
                start.raw[each] + floorf((point.raw[each] - start.raw[each]) / step) * step;
            square.max.raw[each] = square.min.raw[each] + step;
        }
    }
    return square;
}

/* Width, then depth or on a wall height, then the third. Each starts at the first square's corner.
 */
static void take_typed(Drawing *drawing, const ScToolContext *context, int axis)
{
    static const int order[3][3] = {{2, 1, 0}, {0, 2, 1}, {0, 1, 2}};
    float sizes[3];
    const int count = sc_tool_typed(context, sizes);
    for (int i = 0; i < count; i++) {
        const int each = order[axis][i];
        const float size = CLAMP(fabsf(sizes[i]), SC_MIN_BRUSH_SIZE, SC_MAX_BRUSH_SIZE);
        if (each == axis && is_cut(drawing))
            drawing->through = size;
        else if (drawing->box.min.raw[each] < drawing->first.min.raw[each])
            drawing->box.min.raw[each] = drawing->box.max.raw[each] - size;
        else
            drawing->box.max.raw[each] = drawing->box.min.raw[each] + size;
    }
}

static ScBounds box_of(const Drawing *drawing, const ScToolOptions *options)
{
    ScBounds box = drawing->box;
    const int axis = drawing->axis;
    if (!is_cut(drawing)) {
        if (sc_bounds_size(box).y < SC_MIN_BRUSH_SIZE)
            box.max.y = box.min.y + options->brush_height;
        /* Its floor is level with the ground, so a door that is drawn from there has no step. */
        box.min.y -= options->brush_mode == SC_BRUSH_MAKES_ROOM ? SC_WALL_THICKNESS : 0;
        return box;
    }
    const float outward = drawing->normal.raw[axis];
    const float depth = drawing->through > 0 ? drawing->through : options->brush_height;
    /* A slanted wall leaves the plane of the rectangle on both sides. */
    const float lean = fabsf(outward) < SQUARE_ON ? glms_vec3_norm(sc_bounds_size(box)) *
                                                        sqrtf(1 / (outward * outward) - 1)
                                                  : 0;
    /* A pit in a hillside is as deep as was asked for. */
    const float inside = depth + (drawing->target.kind == SC_KIND_BRUSH ? lean : 0);
    box.min.raw[axis] -= outward > 0 ? inside : lean;
    box.max.raw[axis] += outward > 0 ? lean : inside;
    return box;
}

static vec3s rotation_of(const Drawing *drawing, const ScToolOptions *options, vec3s size)
{
    const bool on_wall = is_cut(drawing) && drawing->axis != 1;
    switch (options->shape) {
    case SC_SHAPE_BOX:
        return glms_vec3_zero();
    case SC_SHAPE_CYLINDER:
    case SC_SHAPE_CONE:
        return on_wall ? glms_vec3_scale(sc_axis(2 - drawing->axis), 90) : glms_vec3_zero();
    case SC_SHAPE_ARCH:
        return sc_quarter_rotation(on_wall ? drawing->axis == 0
                                           : (options->quarter_turns + (size.z > size.x)) % 2);
    default:
        return sc_quarter_rotation(options->quarter_turns);
    }
}

/* Unfinished, and without a material. */
static ScBrush *brush_of(const Drawing *drawing, const ScToolOptions *options)
{
    const ScBounds box = box_of(drawing, options);
    const vec3s size =
        glms_vec3_maxv(sc_bounds_size(box), glms_vec3_broadcast((float)SC_MIN_BRUSH_SIZE));
    ScBrush *brush = sc_brush_new();
    ScBrushForm *form = &brush->form;
    form->shape = options->shape;
    brush->operation = options->brush_mode == SC_BRUSH_MAKES_CUT ? SC_BRUSH_SUBTRACT : SC_BRUSH_ADD;
    if (options->brush_mode == SC_BRUSH_MAKES_TRIGGER)
        brush->operation = SC_BRUSH_TRIGGER;
    if (form->shape == SC_SHAPE_STAIRS || form->shape == SC_SHAPE_SPIRAL)
        form->steps = (int)CLAMP(roundf(size.y * STEPS_PER_CELL), MIN_STEPS, MAX_STEPS);
    if (form->shape == SC_SHAPE_SPIRAL)
        form->turn = SPIRAL_TURN_PER_STEP * (float)form->steps;
    if (form->shape == SC_SHAPE_ARCH) {
        form->sides = ARCH_SIDES;
        form->thickness = options->brush_mode == SC_BRUSH_MAKES_SOLID ? ARCH_THICKNESS : 0;
    }
    ScTransform *transform = &brush->tile.placed.transform;
    transform->rotation = rotation_of(drawing, options, size);
    const mat4s turn = sc_transform_matrix(transform);
    for (int axis = 0; axis < 3; axis++)
        transform->scale.raw[axis] = fabsf(glms_vec3_dot(glms_vec3(turn.col[axis]), size));
    transform->position = sc_vec3_step(sc_vec3_step(box.min, size, 0.5F), glms_vec3(turn.col[1]),
                                       -transform->scale.y / 2);
    return brush;
}

/* Returns how many keys it has set: two for a room, and none on failure. */
static guint apply(const Drawing *drawing, ScToolContext *context, ScKey keys[2])
{
    const bool room = context->options.brush_mode == SC_BRUSH_MAKES_ROOM;
    g_autoptr(ScBrush) brush = brush_of(drawing, &context->options);
    sc_tool_rewind(context);
    const char *name = brush->operation == SC_BRUSH_SUBTRACT ? _("Draw Cut") : _("Draw Brush");
    const bool trigger = brush->operation == SC_BRUSH_TRIGGER;
    g_autoptr(ScEdit) edit = sc_tool_edit(context, room      ? _("Draw Room")
                                                   : trigger ? _("Draw Trigger")
                                                             : name);
    if (trigger)
        sc_text_set(&brush->class_name,
                    sc_edit_trigger_class(edit, context->options.trigger_class));
    g_autoptr(GError) error = NULL;
    ScBrush *inside = NULL;
    if (!trigger && sc_tool_prepare_brush(context, edit, brush, drawing->target, &error) && room) {
        g_autoptr(ScRecord) finished = sc_record_copy(SC_RECORD(brush));
        if (sc_record_finish(finished, &error))
            inside = sc_brush_new_inside(sc_brush_cast(finished), &error);
    }
    if (error != NULL) {
        sc_tool_notify(context, error->message);
        return 0;
    }
    keys[0] = sc_edit_add_brush(edit, g_steal_pointer(&brush));
    if (inside != NULL)
        keys[1] = sc_edit_add_brush(edit, inside);
    return sc_tool_apply(context, g_steal_pointer(&edit)) ? 1 + room : 0;
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Drawing *drawing = (Drawing *)gesture;
    const ScPointer *pressed = &context->pressed;
    int axis = drawing->axis;
    vec3s to;
    if (sc_view_is_sideways(&pressed->view) && !is_cut(drawing)) {
        const float depth = context->options.brush_height;
        drawing->first = sc_aim_at_side_box(context, pressed, pressed, depth);
        drawing->box = sc_aim_at_side_box(context, pressed, &context->pointer, depth);
        axis = sc_view_plane_axis(&pressed->view);
    } else if (sc_aim_at_plane(&context->pointer, drawing->aim, sc_axis(axis), &to)) {
        to.raw[axis] = drawing->first.min.raw[axis];
        drawing->box =
            sc_bounds_union(drawing->first, square_at(drawing, to, sc_tool_step(context)));
    }
    take_typed(drawing, context, axis);
    if (!is_cut(drawing))
        return;
    /* A cut shows only by what it takes away. */
    g_autoptr(ScBrush) brush = brush_of(drawing, &context->options);
    ScKey keys[2];
    if (!sc_transform_equal(&drawing->shown, &brush->tile.placed.transform))
        drawing->added = apply(drawing, context, keys) > 0 ? keys[0] : (ScKey){0};
    drawing->shown = brush->tile.placed.transform;
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    const Drawing *drawing = (const Drawing *)gesture;
    if (!context->dragged) {
        sc_tool_select_pointed_brush(context);
        return;
    }
    ScKey keys[2] = {drawing->added};
    const guint count = is_cut(drawing) ? keys[0].id != SC_NO_ID : apply(drawing, context, keys);
    sc_tool_select_brushes(context, keys, count);
}

static void draw_cursor(const Drawing *drawing, ScOverlay *overlay)
{
    ScBounds box = drawing->box;
    if (glms_vec3_eqv(box.min, box.max))
        box = sc_bounds_grow(box, FREE_CURSOR / 2);
    if (is_cut(drawing))
        sc_overlay_box(overlay, box, NULL, (ScPen){SC_SUBTRACT_COLOR, 2, SC_DEPTH_ON_TOP});
    else
        sc_mark_footprint(overlay, box, drawing->box.min.y, SC_BUILD_COLOR);
}

static void draw_drawing(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                         ScOverlay *overlay)
{
    const Drawing *drawing = (const Drawing *)gesture;
    draw_cursor(drawing, overlay);
    if (!context->dragged || is_cut(drawing))
        return;
    g_autoptr(ScBrush) brush = brush_of(drawing, &context->options);
    if (brush->operation == SC_BRUSH_TRIGGER) {
        if (sc_record_finish(SC_RECORD(brush), NULL))
            sc_mark_trigger(overlay, view, brush,
                            (ScPen){SC_BUILD_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_IN_SCENE});
        return;
    }
    /* A ghost carries no light, so its faces need not be divided. */
    brush->form.max_edge = SC_MAX_GRID_SIDE;
    brush->operation = SC_BRUSH_ADD;
    if (!sc_record_finish(SC_RECORD(brush), NULL))
        return;
    g_autoptr(ScMesh) whole = brush->from_csg ? sc_brush_whole_mesh(brush) : NULL;
    sc_mark_ghost(overlay, view, whole != NULL ? whole : brush->mesh,
                  &brush->tile.placed.transform);
    sc_mark_placed(overlay, sc_tool_level(context), &brush->tile.placed, SC_BUILD_COLOR);
}

static char *drawing_hint(const ScGesture *gesture, ScToolContext *context)
{
    const Drawing *drawing = (const Drawing *)gesture;
    vec3s size = sc_bounds_size(box_of(drawing, &context->options));
    if (is_cut(drawing))
        return g_strdup_printf(
            _("%g × %g, %g deep · Type sizes with spaces between · Ctrl inverts snapping · Escape "
              "cancels"),
            sc_round_for_hint(drawing->axis == 0 ? size.z : size.x),
            sc_round_for_hint(drawing->axis == 1 ? size.z : size.y),
            sc_round_for_hint(size.raw[drawing->axis]));
    size.y -= context->options.brush_mode == SC_BRUSH_MAKES_ROOM ? SC_WALL_THICKNESS : 0;
    return g_strdup_printf(_("%g × %g, %g high · Page Up and Page Down set the height · Type sizes "
                             "with spaces between · Escape cancels"),
                           sc_round_for_hint(size.x), sc_round_for_hint(size.z),
                           sc_round_for_hint(size.y));
}

static const ScGestureType drawing_type = {drag, release, draw_drawing, drawing_hint,
                                           .takes_typing = true};

static bool start_cut(ScToolContext *context, Drawing *drawing)
{
    const ScHit hit = sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE);
    if (context->options.brush_mode != SC_BRUSH_MAKES_CUT || !context->options.on_surfaces ||
        !hit.found || (hit.key.kind != SC_KIND_BRUSH && hit.key.kind != SC_KIND_TERRAIN_CHUNK))
        return false;
    drawing->axis = sc_longest_axis(hit.normal);
    drawing->aim = hit.point;
    drawing->aim.raw[drawing->axis] = sc_without_noise(hit.point.raw[drawing->axis]);
    drawing->target = hit.key;
    drawing->normal = hit.normal;
    const vec3s inward =
        glms_vec3_scale(sc_axis(drawing->axis), -copysignf(1, hit.normal.raw[drawing->axis]));
    const ScLevel *level = sc_tool_level(context);
    if (hit.key.kind == SC_KIND_BRUSH)
        drawing->through =
            sc_without_noise(sc_solid_depth(level, sc_brush_cast(sc_level_find(level, hit.key)),
                                            (ScRay){drawing->aim, inward}, MAX_WALL));
    const ScRay down = {sc_vec3_step(hit.point, hit.normal, SC_MIN_BRUSH_SIZE), sc_vec3(0, -1, 0)};
    const ScHit ground =
        drawing->axis != 1 ? sc_pick(level, down, SC_PICK_VISIBLE_SURFACE) : (ScHit){0};
    drawing->floor =
        ground.found && ground.normal.y > SQUARE_ON ? sc_without_noise(ground.point.y) : 0;
    drawing->box = drawing->first = square_at(drawing, drawing->aim, sc_tool_step(context));
    return true;
}

/* What a press would start. False if the pointer is on nothing to build on. */
static bool start(ScToolContext *context, Drawing *drawing)
{
    *drawing = (Drawing){{&drawing_type}, .axis = 1};
    if (start_cut(context, drawing))
        return true;
    const float step = sc_tool_step(context);
    const ScPlacement cell =
        sc_placement_find(context, (ScPiece){SC_PIECE_BLOCK, .pitch = glms_vec3_broadcast(step),
                                             .step = step, .aligned = step > 0});
    drawing->aim = cell.aim;
    drawing->box = drawing->first = square_at(drawing, cell.place, step);
    return cell.found;
}

/* A room is selected once it is drawn, and its wall is then to be cut and not dragged. */
static ScBoxSide face_to_resize(ScToolContext *context)
{
    return context->pointer.shift ? (ScBoxSide){0}
                                  : sc_box_side_under_pointer(
                                        context, context->options.brush_mode == SC_BRUSH_MAKES_CUT);
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    const ScBoxSide face = face_to_resize(context);
    if (face.brush != NULL)
        return sc_box_side_grab(context, &face);
    Drawing drawing;
    if (start(context, &drawing))
        return g_memdup2(&drawing, sizeof drawing);
    sc_tool_select_pointed_brush(context);
    return NULL;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScBoxSide face = face_to_resize(context);
    const ScPointer *pointer = &context->pointer;
    Drawing drawing;
    if (face.brush != NULL)
        sc_box_side_draw(&face, overlay);
    else if (!start(context, &drawing))
        return;
    else if (sc_view_is_sideways(&pointer->view) && !is_cut(&drawing))
        sc_mark_box(overlay,
                    sc_aim_at_side_box(context, pointer, pointer, context->options.brush_height),
                    NULL, SC_BUILD_COLOR);
    else
        draw_cursor(&drawing, overlay);
}

static const char *hint(ScToolContext *context)
{
    if (face_to_resize(context).brush != NULL)
        return _("Drag this face to resize · Shift+drag draws a new brush on it · Escape "
                 "deselects");
    if (context->options.brush_mode == SC_BRUSH_MAKES_CUT)
        return _("Drag on a brush to cut through it · Click a cut to resize it by its faces · Ctrl "
                 "inverts snapping");
    if (context->options.brush_mode == SC_BRUSH_MAKES_TRIGGER)
        return _(
            "Drag to draw a trigger · Click one to resize it by its faces · Ctrl inverts snapping");
    return _("Drag to draw a brush · Click a brush to resize it by its faces · Ctrl inverts "
             "snapping");
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID,
    {"add", SC_CONTROL_RADIO, SC_OPTION(brush_mode), N_("Add"), .icon = "sconce-add-symbolic",
     .value = SC_BRUSH_MAKES_SOLID, .starts_group = true},
    {"subtract", SC_CONTROL_RADIO, SC_OPTION(brush_mode), N_("Subtract"),
     .icon = "sconce-subtract-symbolic", .value = SC_BRUSH_MAKES_CUT},
    {"room", SC_CONTROL_RADIO, SC_OPTION(brush_mode), N_("Room"), .icon = "sconce-room-symbolic",
     .value = SC_BRUSH_MAKES_ROOM},
    {"trigger", SC_CONTROL_RADIO, SC_OPTION(brush_mode), N_("Trigger"),
     .icon = "sconce-trigger-symbolic", .value = SC_BRUSH_MAKES_TRIGGER},
    {"shape", SC_CONTROL_SHAPES, SC_OPTION(shape), N_("Shape of new brushes")},
    SC_OPTIONS_NEW_BRUSH,
    {"trigger-class", SC_CONTROL_TRIGGER_CLASSES, SC_OPTION(trigger_class),
     N_("Class of new triggers")},
    SC_OPTION_QUARTER_TURN,
    SC_OPTIONS_HEIGHT,
    {0},
};

const ScToolType sc_brush_tool = {"brush",      N_("Brush"),  "sconce-brush-symbolic",
                                  "7",          option_rows,  .press = press,
                                  .draw = draw, .hint = hint, .builds = true};
