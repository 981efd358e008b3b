#include "editor/tools/brush-face.h"

#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/building.h"
#include "editor/tools/marks.h"

#include <glib/gi18n.h>

/* A face that lies in another surface is not behind it. A share of the distance. */
#define DEPTH_SLACK 1e-3F
#define SQUARE_ON 0.9999F
/* In cells. */
#define MAX_WALL 1.0F

typedef struct {
    ScGesture gesture;
    GArray
        *faces; /* ScBoxSide, with references to the brushes as they were; the grabbed one first */
    float pull;
    bool shown; /* the level has it; a large brush gets it only at the release */
} Resize;

/* Makes `face` that of `brush` if the ray enters its box within `reach`, which then shrinks. */
static void try_brush(const ScBrush *brush, ScRay ray, float *reach, ScBoxSide *face)
{
    const ScBounds box = sc_brush_own_bounds(brush);
    const mat4s inverse = glms_mat4_inv(brush->tile.placed.matrix);
    const ScRay own = {sc_matrix_point(&inverse, ray.origin),
                       glms_mat4_mulv3(inverse, ray.direction, 0)};
    const float distance = sc_ray_enter_bounds(own, box);
    if (distance <= 0 || distance >= *reach)
        return;
    /* The face that it enters by is the last of the three that it crosses. */
    float latest = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float pace = own.direction.raw[axis];
        const float side = pace < 0 ? box.max.raw[axis] : box.min.raw[axis];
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
        corners[i] =
            sc_matrix_point(matrix, sc_bounds_corner(sc_brush_own_bounds(face->brush), indices[i]));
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

ScBoxSide sc_box_side_under_pointer(ScToolContext *context, bool only_cuts)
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
        if (brush == NULL || !sc_is_selectable(record) ||
            (only_cuts && brush->operation != SC_BRUSH_SUBTRACT))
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

static vec3s corner_of(const ScBoxSide *face)
{
    return sc_matrix_point(
        &face->brush->tile.placed.matrix,
        sc_bounds_corner(sc_brush_own_bounds(face->brush), face->far << face->axis));
}

float sc_box_side_depth(const ScBoxSide *face, vec3s point)
{
    return fabsf(glms_vec3_dot(glms_vec3_sub(corner_of(face), point), outward_of(face)));
}

ScBoxSide sc_box_side_facing(const ScBrush *brush, vec3s outward, vec3s point)
{
    for (int i = 0; i < 6; i++) {
        const ScBoxSide face = {brush, i / 2, i % 2 == 1, point};
        if (glms_vec3_dot(outward_of(&face), outward) > SQUARE_ON)
            return face;
    }
    return (ScBoxSide){0};
}

static float length_of(const ScBoxSide *face)
{
    return sc_bounds_size(sc_brush_own_bounds(face->brush)).raw[face->axis] *
           face->brush->tile.placed.transform.scale.raw[face->axis];
}

/* The opposite face stays where it is. */
static ScTransform pulled(const ScBoxSide *face, float pull)
{
    const ScBounds box = sc_brush_own_bounds(face->brush);
    const float growth = pull / sc_bounds_size(box).raw[face->axis];
    ScTransform transform = face->brush->tile.placed.transform;
    transform.scale.raw[face->axis] += growth;
    transform.position =
        sc_vec3_step(transform.position, outward_of(face),
                     growth * (face->far ? -box.min.raw[face->axis] : box.max.raw[face->axis]));
    return transform;
}

static const ScBoxSide *face_at(const Resize *resize, guint index)
{
    return &g_array_index(resize->faces, ScBoxSide, index);
}

static void apply(Resize *resize, ScToolContext *context)
{
    sc_tool_rewind(context);
    ScEdit *edit = sc_tool_edit(context, _("Resize Brush"));
    for (guint i = 0; i < resize->faces->len; i++)
        SC_EDIT(ScPlaced, edit, face_at(resize, i)->brush)->transform =
            pulled(face_at(resize, i), resize->pull);
    resize->shown = sc_tool_apply(context, edit);
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Resize *resize = (Resize *)gesture;
    const ScBoxSide *grabbed = face_at(resize, 0);
    float pull;
    if (!sc_drag_pull(context, grabbed->point, outward_of(grabbed), &pull))
        return;
    float typed[3];
    const bool exact = sc_tool_typed(context, typed) > 0;
    pull = exact ? typed[0] - length_of(grabbed) : pull;
    const float least = MAX(exact ? 0 : sc_tool_step(context), (float)SC_MIN_BRUSH_SIZE);
    float work = 0;
    for (guint i = 0; i < resize->faces->len; i++) {
        const ScBoxSide *face = face_at(resize, i);
        const float length = length_of(face);
        pull = CLAMP(pull, MIN(least - length, 0), (float)SC_MAX_BRUSH_SIZE - length);
        /* Its vertices grow no faster than its length. */
        work += (float)sc_live_work_of(SC_RECORD(face->brush)) *
                MAX((length + pull) / MAX(length, face->brush->form.max_edge), 1);
    }
    if (pull == resize->pull)
        return;
    resize->pull = pull;
    resize->shown = false;
    if (work <= SC_LIVE_WORK)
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
    const ScBoxSide *face = face_at(resize, 0);
    ScTransform transform = pulled(face, resize->pull);
    transform.scale.x *= face->brush->mirrored ? -1 : 1;
    const mat4s matrix = sc_transform_matrix(&transform);
    if (!resize->shown)
        sc_mark_box(overlay, sc_brush_own_bounds(face->brush), &matrix, SC_ACTIVE_COLOR);
    draw_face(face, &matrix, overlay);
}

static char *hint(const ScGesture *gesture, ScToolContext *context)
{
    const Resize *resize = (const Resize *)gesture;
    const ScBoxSide *face = face_at(resize, 0);
    const vec3s size = glms_vec3_mul(pulled(face, resize->pull).scale,
                                     sc_bounds_size(sc_brush_own_bounds(face->brush)));
    return g_strdup_printf(
        _("%g wide, %g high, %g deep · Type a size · Ctrl inverts snapping · Escape cancels"),
        sc_round_for_hint(size.x), sc_round_for_hint(size.y), sc_round_for_hint(size.z));
}

static void clear(ScGesture *gesture)
{
    const Resize *resize = (const Resize *)gesture;
    for (guint i = 0; i < resize->faces->len; i++)
        sc_brush_unref(face_at(resize, i)->brush);
    g_array_unref(resize->faces);
}

static const ScGestureType resize_type = {drag, release, draw, hint, clear, .takes_typing = true};

static bool follows(const ScBoxSide *other, const ScBoxSide *face)
{
    if (other->brush == NULL || other->brush == face->brush)
        return false;
    const bool across_wall = other->brush->operation != face->brush->operation &&
                             sc_bounds_overlap(other->brush->bounds, face->brush->bounds);
    return sc_box_side_depth(other, face->point) <=
           (across_wall ? MAX_WALL : SC_MIN_BRUSH_SIZE / 2);
}

ScGesture *sc_box_side_grab(const ScToolContext *context, const ScBoxSide *face)
{
    Resize *resize = g_new(Resize, 1);
    *resize = (Resize){{&resize_type}, g_array_new(FALSE, FALSE, sizeof(ScBoxSide)), .shown = true};
    g_array_append_vals(resize->faces, face, 1);
    g_autoptr(GPtrArray) brushes = sc_selected_brushes(context->document);
    for (guint i = 0; i < brushes->len; i++) {
        const ScBoxSide other =
            sc_box_side_facing(brushes->pdata[i], outward_of(face), face->point);
        if (follows(&other, face))
            g_array_append_val(resize->faces, other);
    }
    for (guint i = 0; i < resize->faces->len; i++)
        sc_record_ref(SC_RECORD(face_at(resize, i)->brush));
    return &resize->gesture;
}
