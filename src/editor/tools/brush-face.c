#include "editor/tools/brush-face.h"

#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"

#include <glib/gi18n.h>

/* A face that lies in another surface is not behind it. A share of the distance. */
#define DEPTH_SLACK 1e-3F
#define SQUARE_ON 0.9999F

static const ScBounds unit_box = {{{-0.5F, 0, -0.5F}}, {{0.5F, 1, 0.5F}}};

typedef struct {
    ScGesture gesture;
    ScBoxSide face; /* holds a reference to the brush as it was */
    ScTransform transform;
    bool shown; /* the level has `transform`; a large brush gets it only at the release */
} Resize;

/* Makes `face` that of `brush` if the ray enters its box within `reach`, which then shrinks. */
static void try_brush(const ScBrush *brush, ScRay ray, float *reach, ScBoxSide *face)
{
    const mat4s inverse = glms_mat4_inv(brush->tile.placed.matrix);
    const ScRay own = {sc_matrix_point(&inverse, ray.origin),
                       glms_mat4_mulv3(inverse, ray.direction, 0)};
    const float distance = sc_ray_enter_bounds(own, unit_box);
    if (distance <= 0 || distance >= *reach)
        return;
    /* The face that it enters by is the last of the three that it crosses. */
    float latest = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float pace = own.direction.raw[axis];
        const float side = pace < 0 ? unit_box.max.raw[axis] : unit_box.min.raw[axis];
        const float crossing = pace != 0 ? (side - own.origin.raw[axis]) / pace : -INFINITY;
        if (crossing > latest) {
            latest = crossing;
            *face = (ScBoxSide){brush, axis, pace < 0,
                                sc_vec3_step(ray.origin, ray.direction, distance)};
        }
    }
    *reach = distance;
}

static vec3s outward_of(const ScBoxSide *face)
{
    const ScPlaced *placed = &face->brush->tile.placed;
    const float size = placed->transform.scale.raw[face->axis];
    return glms_vec3_divs(glms_vec3(placed->matrix.col[face->axis]), face->far ? size : -size);
}

static void find_corners(const ScBoxSide *face, const mat4s *matrix, vec3s corners[4])
{
    const int base = face->far << face->axis;
    const int first = 1 << (face->axis + 1) % 3;
    const int second = 1 << (face->axis + 2) % 3;
    const int indices[] = {base, base | first, base | first | second, base | second};
    for (int i = 0; i < 4; i++)
        corners[i] = sc_matrix_point(matrix, sc_bounds_corner(unit_box, indices[i]));
}

/* Makes `face` a side of `brush` that an orthographic view shows as a line under the pointer. */
static bool try_outline(const ScBrush *brush, const ScPointer *pointer, ScBoxSide *face)
{
    for (int i = 0; i < 6; i++) {
        ScBoxSide side = {brush, i / 2, i % 2 == 1};
        vec3s corners[4];
        find_corners(&side, &brush->tile.placed.matrix, corners);
        side.point = corners[0];
        if (sc_aim_at_edge_on_face(pointer, corners, 4, outward_of(&side))) {
            *face = side;
            return true;
        }
    }
    return false;
}

ScBoxSide sc_box_side_under_pointer(ScToolContext *context)
{
    const ScSelection *selection = sc_tool_selection(context);
    ScBoxSide face = {0};
    if (!context->pointer_inside)
        return face;
    const ScRay ray = sc_pointer_ray(&context->pointer);
    float reach = INFINITY;
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        const ScKey key = sc_selection_keys(selection)[i];
        const ScRecord *record =
            key.kind == SC_KIND_BRUSH ? sc_level_find(sc_tool_level(context), key) : NULL;
        const ScBrush *brush = sc_brush_cast(record);
        if (brush == NULL || !sc_is_selectable(record))
            continue;
        if (try_outline(brush, &context->pointer, &face))
            return face;
        /* From the side, a drag over the selection draws through it. */
        if (!sc_view_is_sideways(&context->pointer.view))
            try_brush(brush, ray, &reach, &face);
    }
    if (face.brush != NULL &&
        (face.point.y > sc_view_ceiling(&context->pointer.view) ||
         sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE).distance < reach * (1 - DEPTH_SLACK)))
        face.brush = NULL;
    return face;
}

static void draw_face(const ScBoxSide *face, const mat4s *matrix, ScOverlay *overlay)
{
    vec3s corners[4];
    find_corners(face, matrix, corners);
    sc_mark_quad(overlay, corners, SC_ACTIVE_COLOR, SC_DEPTH_ON_TOP);
}

void sc_box_side_draw(const ScBoxSide *face, ScOverlay *overlay)
{
    draw_face(face, &face->brush->tile.placed.matrix, overlay);
}

/* A face that is square to the grid snaps on to it; any other moves by whole steps. */
static float snap_pull(const ScBoxSide *face, float pull, float step)
{
    const vec3s outward = outward_of(face);
    if (step <= 0 || glms_vec3_max(glms_vec3_abs(outward)) < SQUARE_ON)
        return sc_snap(pull, step);
    const vec3s corner = sc_bounds_corner(unit_box, face->far << face->axis);
    const float now =
        glms_vec3_dot(sc_matrix_point(&face->brush->tile.placed.matrix, corner), outward);
    return sc_snap(now + pull, step) - now;
}

static ScTransform pulled(const ScBoxSide *face, float pull, float step)
{
    ScTransform transform = face->brush->tile.placed.transform;
    float *size = &transform.scale.raw[face->axis];
    const float minimum = MIN(*size, MAX(step, (float)SC_MIN_BRUSH_SIZE));
    const float maximum = sc_record_property(SC_KIND_BRUSH, "size")->max;
    const float wanted = CLAMP(*size + snap_pull(face, pull, step), minimum, maximum);
    /* The position is the middle of the base, and the opposite face stays where it is. */
    float share = 0.5F;
    if (face->axis == 1)
        share = face->far ? 0 : 1;
    transform.position =
        sc_vec3_step(transform.position, outward_of(face), share * (wanted - *size));
    *size = wanted;
    return transform;
}

static void apply(Resize *resize, ScToolContext *context)
{
    sc_tool_rewind(context);
    ScEdit *edit = sc_tool_edit(context, _("Resize Brush"));
    SC_EDIT(ScPlaced, edit, resize->face.brush)->transform = resize->transform;
    resize->shown = sc_tool_apply(context, edit);
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Resize *resize = (Resize *)gesture;
    const ScBoxSide *face = &resize->face;
    float pull;
    if (!sc_drag_along(context, face->point, outward_of(face), &pull))
        return;
    const ScTransform transform = pulled(face, pull, sc_tool_step(context));
    if (sc_transform_equal(&transform, &resize->transform))
        return;
    resize->transform = transform;
    resize->shown = false;
    /* Its vertices grow no faster than its length. */
    const float growth =
        transform.scale.raw[face->axis] /
        MAX(face->brush->built_transform.scale.raw[face->axis], face->brush->form.max_edge);
    if (sc_live_work_of(SC_RECORD(face->brush)) * MAX(growth, 1) <= SC_LIVE_WORK)
        apply(resize, context);
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    Resize *resize = (Resize *)gesture;
    if (!resize->shown)
        apply(resize, context);
}

static void draw(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                 ScOverlay *overlay)
{
    const Resize *resize = (const Resize *)gesture;
    const mat4s matrix = sc_transform_matrix(&resize->transform);
    if (!resize->shown)
        sc_mark_box(overlay, unit_box, &matrix, SC_ACTIVE_COLOR);
    draw_face(&resize->face, &matrix, overlay);
}

static char *hint(const ScGesture *gesture, ScToolContext *context)
{
    const vec3s size = ((const Resize *)gesture)->transform.scale;
    return g_strdup_printf(_("%g wide, %g high, %g deep · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(size.x), sc_round_for_hint(size.y),
                           sc_round_for_hint(size.z));
}

static void clear(ScGesture *gesture)
{
    sc_brush_unref(((Resize *)gesture)->face.brush);
}

static const ScGestureType resize_type = {drag, release, draw, hint, clear};

ScGesture *sc_box_side_grab(const ScBoxSide *face)
{
    Resize *resize = g_new(Resize, 1);
    *resize = (Resize){{&resize_type}, *face, face->brush->tile.placed.transform, .shown = true};
    sc_record_ref(SC_RECORD(face->brush));
    return &resize->gesture;
}
