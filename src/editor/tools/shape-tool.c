/* Moves the vertices, edges and faces of the selected brushes; extrudes faces; bevels edges. */
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/brush-face.h"
#include "editor/tools/building.h"
#include "editor/tools/elements.h"

#include <glib/gi18n.h>

typedef enum {
    MOVES_POINTS,
    MOVES_FACE,
    EXTRUDES,
    BEVELS,
} Action;

typedef struct {
    ScGesture gesture;
    Action action;
    ScElement element;
    GPtrArray *brushes; /* as they were */
    GArray *points;     /* vec3s: those that move */
    vec3s offset;       /* as last tried; for a bevel its width is X */
    vec3s shown;        /* the last that worked */
    GArray *keys;       /* of the brushes that it gave */
    GError *refusal;    /* of `offset` */
} Reshape;

static vec3s direction_of(ScPoint normal)
{
    return sc_vec3(normal.x, normal.y, normal.z);
}

static bool lies_on(const ScSolidFace *face, vec3s point)
{
    return fabs(sc_plane_height(face->plane, sc_point_from_cells(point))) < 4 * SC_PLANE_EPSILON;
}

static bool is_on_surface(const ScConvex *convex, vec3s point)
{
    for (guint i = 0; i < convex->faces->len; i++) {
        if (lies_on(sc_convex_face_at(convex, i), point))
            return true;
    }
    return false;
}

/* These three give NULL with no error for a piece that they leave alone. */
static ScConvex *with_points_moved(const Reshape *reshape, const ScConvex *piece, GError **error)
{
    g_autoptr(GArray) corners = sc_convex_corners(piece);
    g_autoptr(GArray) moved = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (guint i = 0; i < corners->len; i++) {
        vec3s *corner = &g_array_index(corners, vec3s, i);
        if (sc_points_find(reshape->points, *corner) >= 0) {
            *corner = glms_vec3_add(*corner, reshape->offset);
            g_array_append_vals(moved, corner, 1);
        }
    }
    g_autoptr(ScConvex) hull = moved->len > 0 ? sc_convex_around(corners, error) : NULL;
    for (guint i = 0; hull != NULL && i < moved->len; i++) {
        if (!is_on_surface(hull, g_array_index(moved, vec3s, i))) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        _("The vertex would be inside the brush"));
            return NULL;
        }
    }
    return g_steal_pointer(&hull);
}

static ScConvex *unless_gone(ScConvex *convex, GError **error)
{
    if (convex == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, _("Nothing would be left of the brush"));
    return convex;
}

static ScConvex *with_face_moved(const Reshape *reshape, const ScConvex *piece, GError **error)
{
    const ScPlane *plane = &reshape->element.plane;
    const float pull = glms_vec3_dot(reshape->offset, direction_of(plane->normal));
    for (guint i = 0; i < piece->faces->len; i++) {
        if (sc_planes_equal(sc_convex_face_at(piece, i)->plane, *plane))
            return unless_gone(sc_convex_offset(piece, plane, pull), error);
    }
    return NULL;
}

/* How steeply the face's edges that leave the points go in along `normal`. */
static double slope_of_edges(const ScPolygon *polygon, const GArray *points, ScPoint normal)
{
    double slope = 0;
    for (guint i = 0; i < polygon->count; i++) {
        const ScPoint from = polygon->points[i];
        const ScPoint edge = sc_point_sub(polygon->points[(i + 1) % polygon->count], from);
        if (sc_points_find(points, sc_point_to_cells(from)) >= 0)
            slope = MAX(slope, -sc_point_dot(edge, normal) / sc_point_length(edge));
    }
    return slope;
}

static ScConvex *bevelled(const Reshape *reshape, const ScConvex *piece, GError **error)
{
    const GArray *ends = reshape->element.corners;
    const vec3s first = g_array_index(ends, vec3s, 0);
    const vec3s last = g_array_index(ends, vec3s, ends->len - 1);
    g_autoptr(GArray) corners = sc_convex_corners(piece);
    if (sc_points_find(corners, first) < 0 || sc_points_find(corners, last) < 0)
        return NULL;
    ScPlane plane = {0};
    for (guint i = 0; i < piece->faces->len; i++) {
        const ScSolidFace *face = sc_convex_face_at(piece, i);
        if (lies_on(face, first) && lies_on(face, last))
            plane.normal = sc_point_step(plane.normal, face->plane.normal, 1);
    }
    if (sc_point_length(plane.normal) == 0)
        return NULL;
    plane.normal = sc_point_scale(plane.normal, 1 / sc_point_length(plane.normal));
    double slope = 0;
    for (guint i = 0; i < piece->faces->len; i++)
        slope =
            MAX(slope, slope_of_edges(sc_convex_face_at(piece, i)->polygon, ends, plane.normal));
    plane.distance = sc_point_dot(plane.normal, sc_point_from_cells(first)) -
                     slope * reshape->offset.x * SC_UNITS_PER_CELL;
    return unless_gone(sc_convex_behind(piece, plane), error);
}

static bool reshape_brush(const Reshape *reshape, const ScBrush *brush, GPtrArray **result,
                          GError **error)
{
    ScConvex *(*const change)(const Reshape *, const ScConvex *, GError **) =
        reshape->action == BEVELS       ? bevelled
        : reshape->action == MOVES_FACE ? with_face_moved
                                        : with_points_moved;
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    bool changed = false;
    for (guint i = 0; i < pieces->len && *error == NULL; i++) {
        ScConvex *piece = change(reshape, pieces->pdata[i], error);
        if (piece != NULL) {
            sc_convex_free(pieces->pdata[i]);
            pieces->pdata[i] = piece;
            changed = true;
        }
    }
    *result = changed ? g_steal_pointer(&pieces) : NULL;
    return *error == NULL;
}

static void free_pieces(gpointer pieces)
{
    if (pieces != NULL)
        g_ptr_array_unref(pieces);
}

/* All is worked out before the level changes, so that a refusal leaves the last good shape. */
static bool apply_change(Reshape *reshape, ScToolContext *context)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(free_pieces);
    for (guint i = 0; i < reshape->brushes->len; i++) {
        GPtrArray *pieces = NULL;
        const bool good =
            reshape_brush(reshape, reshape->brushes->pdata[i], &pieces, &reshape->refusal);
        g_ptr_array_add(results, pieces);
        if (!good)
            return false;
    }
    sc_tool_rewind(context);
    g_array_set_size(reshape->keys, 0);
    ScEdit *edit =
        sc_tool_edit(context, reshape->action == BEVELS ? _("Bevel") : _("Reshape Brush"));
    for (guint i = 0; i < results->len; i++) {
        const ScKey key = sc_record_key(reshape->brushes->pdata[i]);
        if (results->pdata[i] != NULL)
            sc_edit_reshape(edit, reshape->brushes->pdata[i], results->pdata[i], reshape->keys);
        else
            g_array_append_val(reshape->keys, key);
    }
    return sc_tool_apply(context, edit);
}

static bool apply_extrusion(Reshape *reshape, ScToolContext *context)
{
    const ScElement *element = &reshape->element;
    if (glms_vec3_dot(reshape->offset, direction_of(element->plane.normal)) < 0)
        return sc_fail(&reshape->refusal, SC_ERROR_INVALID, _("A face extrudes only outwards"));
    g_autoptr(GArray) corners = g_array_copy(element->corners);
    for (guint i = 0; i < element->corners->len; i++) {
        const vec3s far = glms_vec3_add(g_array_index(corners, vec3s, i), reshape->offset);
        g_array_append_val(corners, far);
    }
    g_autoptr(ScConvex) shape = sc_convex_around(corners, &reshape->refusal);
    if (shape == NULL)
        return false;
    ScBrush *brush = sc_brush_new_convex(shape, element->brush);
    sc_tool_rewind(context);
    ScEdit *edit = sc_tool_edit(context, _("Extrude"));
    const ScKey key = sc_edit_add_brush(edit, brush);
    g_array_append_vals(g_array_set_size(reshape->keys, 0), &key, 1);
    return sc_tool_apply(context, edit);
}

static bool offset_of_points(const Reshape *reshape, const ScToolContext *context, vec3s *offset)
{
    const ScView *view = &context->pressed.view;
    const vec3s grip = reshape->element.grip;
    const int fixed = sc_view_plane_axis(view);
    const bool vertical = context->pointer.shift && !view->orthographic;
    *offset = glms_vec3_zero();
    if (!(vertical ? sc_drag_along(context, grip, sc_axis(1), &offset->y)
                   : sc_drag_on_plane(context, grip, sc_axis(fixed), offset)))
        return false;
    if (sc_tool_typed_offset(context, offset))
        return true;
    /* A vertex lands on the grid. Several keep their distance from it. */
    const vec3s from = reshape->element.type == SC_ELEMENT_VERTEX ? grip : glms_vec3_zero();
    for (int axis = 0; axis < 3; axis++) {
        if (vertical ? axis == 1 : axis != fixed)
            offset->raw[axis] =
                sc_snap(from.raw[axis] + offset->raw[axis], sc_tool_step(context)) - from.raw[axis];
    }
    return true;
}

static bool find_offset(const Reshape *reshape, const ScToolContext *context, vec3s *offset)
{
    if (reshape->action == MOVES_POINTS)
        return offset_of_points(reshape, context, offset);
    const vec3s grip = reshape->element.grip;
    float amounts[3];
    if (reshape->action == BEVELS) {
        if (sc_tool_typed(context, amounts) == 0)
            amounts[0] =
                sc_snap(glms_vec2_distance(context->pointer.pixel, context->pressed.pixel) *
                            sc_view_cells_per_pixel(&context->pressed.view, grip),
                        sc_tool_step(context));
        *offset = sc_vec3(fabsf(amounts[0]), 0, 0);
        return true;
    }
    const vec3s outward = direction_of(reshape->element.plane.normal);
    if (!sc_drag_pull(context, grip, outward, amounts))
        return false;
    *offset = glms_vec3_scale(outward, amounts[0]);
    return true;
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Reshape *reshape = (Reshape *)gesture;
    vec3s offset;
    if (!find_offset(reshape, context, &offset) || glms_vec3_eqv(offset, reshape->offset))
        return;
    reshape->offset = offset;
    g_clear_error(&reshape->refusal);
    if (glms_vec3_norm(offset) < SC_MIN_BRUSH_SIZE / 2) {
        sc_tool_rewind(context);
        g_array_set_size(reshape->keys, 0);
        reshape->shown = glms_vec3_zero();
    } else if (reshape->action == EXTRUDES ? apply_extrusion(reshape, context)
                                           : apply_change(reshape, context)) {
        reshape->shown = offset;
    } else if (reshape->refusal == NULL) {
        g_array_set_size(reshape->keys, 0);
    }
}

static bool is_marked(const ScToolContext *context, const ScElement *element)
{
    for (guint i = 0; i < element->corners->len; i++) {
        if (sc_points_find(context->points, g_array_index(element->corners, vec3s, i)) < 0)
            return false;
    }
    return true;
}

static void click(ScToolContext *context, const ScElement *element)
{
    const bool unmark = context->pressed.shift && is_marked(context, element);
    if (!context->pressed.shift)
        g_array_set_size(context->points, 0);
    for (guint i = 0; i < element->corners->len; i++) {
        const vec3s corner = g_array_index(element->corners, vec3s, i);
        const int index = sc_points_find(context->points, corner);
        if (unmark)
            g_array_remove_index(context->points, (guint)index);
        else if (index < 0)
            g_array_append_val(context->points, corner);
    }
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    const Reshape *reshape = (const Reshape *)gesture;
    if (!context->dragged) {
        click(context, &reshape->element);
        return;
    }
    if (reshape->refusal != NULL)
        sc_tool_notify(context, reshape->refusal->message);
    const bool marked = is_marked(context, &reshape->element) && reshape->action == MOVES_POINTS;
    sc_tool_select_brushes(context, (const ScKey *)reshape->keys->data, reshape->keys->len);
    g_array_set_size(context->points, 0);
    for (guint i = 0; marked && i < reshape->points->len; i++) {
        const vec3s moved = glms_vec3_add(g_array_index(reshape->points, vec3s, i), reshape->shown);
        g_array_append_val(context->points, moved);
    }
}

static void draw_gesture(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                         ScOverlay *overlay)
{
    sc_mark_elements(context, view, overlay);
}

static char *gesture_hint(const ScGesture *gesture, ScToolContext *context)
{
    const Reshape *reshape = (const Reshape *)gesture;
    const vec3s offset = reshape->offset;
    if (reshape->refusal != NULL)
        return g_strdup(reshape->refusal->message);
    if (reshape->action == MOVES_POINTS)
        return g_strdup_printf(_("Move by X %g, Y %g, Z %g · Shift moves up and down · Type a "
                                 "distance · Escape cancels"),
                               sc_round_for_hint(offset.x), sc_round_for_hint(offset.y),
                               sc_round_for_hint(offset.z));
    return g_strdup_printf(_("By %g · Type a distance · Ctrl inverts snapping · Escape cancels"),
                           sc_round_for_hint(glms_vec3_norm(offset)));
}

static void clear(ScGesture *gesture)
{
    Reshape *reshape = (Reshape *)gesture;
    sc_element_clear(&reshape->element);
    g_ptr_array_unref(reshape->brushes);
    g_array_unref(reshape->points);
    g_array_unref(reshape->keys);
    g_clear_error(&reshape->refusal);
}

static const ScGestureType reshape_type = {drag,         release, draw_gesture,
                                           gesture_hint, clear,   .takes_typing = true};

static ScElement pointed(ScToolContext *context)
{
    const ScShapeMode mode = context->options.shape_mode;
    ScElement element = sc_element_under_pointer(context, mode == SC_SHAPE_TOOL_EXTRUDES);
    if (mode == SC_SHAPE_TOOL_BEVELS && element.type == SC_ELEMENT_FACE) {
        element.type = SC_ELEMENT_NONE;
        g_array_set_size(element.corners, 0);
    }
    return element;
}

/* A flat view shows an edge as a point, so a drag there takes all that is behind it too. */
static void add_points_behind(const Reshape *reshape, vec3s forward)
{
    const guint count = reshape->points->len;
    for (guint i = 0; i < reshape->brushes->len; i++) {
        g_autoptr(GPtrArray) pieces = sc_brush_pieces(reshape->brushes->pdata[i]);
        for (guint each = 0; each < pieces->len; each++) {
            g_autoptr(GArray) corners = sc_convex_corners(pieces->pdata[each]);
            for (guint pair = 0; pair < corners->len * count; pair++) {
                const vec3s corner = g_array_index(corners, vec3s, pair / count);
                const vec3s gap =
                    glms_vec3_sub(corner, g_array_index(reshape->points, vec3s, pair % count));
                if (glms_vec3_norm(glms_vec3_cross(gap, forward)) < SC_MIN_BRUSH_SIZE / 4 &&
                    sc_points_find(reshape->points, corner) < 0)
                    g_array_append_val(reshape->points, corner);
            }
        }
    }
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    g_auto(ScElement) element = pointed(context);
    if (element.type == SC_ELEMENT_NONE) {
        g_array_set_size(context->points, 0);
        sc_tool_select_pointed_brush(context);
        return NULL;
    }
    const bool marked = is_marked(context, &element);
    Action action = context->options.shape_mode == SC_SHAPE_TOOL_BEVELS ? BEVELS : EXTRUDES;
    if (context->options.shape_mode == SC_SHAPE_TOOL_MOVES)
        action = element.type == SC_ELEMENT_FACE && !marked ? MOVES_FACE : MOVES_POINTS;
    if (action == MOVES_FACE && !context->pointer.shift &&
        element.brush->form.shape != SC_SHAPE_CONVEX) {
        /* Resizing keeps the shape's parameters. */
        const ScBoxSide side =
            sc_box_side_facing(element.brush, direction_of(element.plane.normal), element.grip);
        if (side.brush != NULL && sc_box_side_depth(&side, element.grip) < SC_MIN_BRUSH_SIZE)
            return sc_box_side_grab(context, &side);
    }
    Reshape *reshape = g_new(Reshape, 1);
    *reshape = (Reshape){{&reshape_type},
                         action,
                         element,
                         sc_selected_brushes(context->document),
                         g_array_copy(marked ? context->points : element.corners),
                         .keys = g_array_new(FALSE, FALSE, sizeof(ScKey))};
    element.corners = NULL;
    if (context->pointer.view.orthographic)
        add_points_behind(reshape, context->pointer.view.forward);
    if (action == BEVELS && element.type == SC_ELEMENT_VERTEX && !marked &&
        reshape->points->len == 2)
        g_array_append_val(reshape->element.corners, g_array_index(reshape->points, vec3s, 1));
    return &reshape->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    g_auto(ScElement) element = pointed(context);
    sc_mark_elements(context, view, overlay);
    sc_element_draw(&element, view, overlay);
}

static const char *hint(ScToolContext *context)
{
    if (!sc_selection_has_brushes(context->document, 1))
        return _("Click a brush to reshape it · Shift+click adds another");
    if (context->options.shape_mode == SC_SHAPE_TOOL_EXTRUDES)
        return _("Drag a face outwards to make a new brush");
    if (context->options.shape_mode == SC_SHAPE_TOOL_BEVELS)
        return _("Drag an edge or a vertex to cut it off");
    return _("Drag a vertex, an edge or a face · Shift+drag moves up and down · Shift+click marks "
             "several to drag together");
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID,
    {"move-handles", SC_CONTROL_RADIO, SC_OPTION(shape_mode), N_("Move vertices, edges and faces"),
     N_("Move"), .value = SC_SHAPE_TOOL_MOVES, .starts_group = true},
    {"extrude", SC_CONTROL_RADIO, SC_OPTION(shape_mode), N_("Pull a new brush out of a face"),
     N_("Extrude"), .value = SC_SHAPE_TOOL_EXTRUDES},
    {"bevel", SC_CONTROL_RADIO, SC_OPTION(shape_mode), N_("Cut off an edge or a vertex"),
     N_("Bevel"), .value = SC_SHAPE_TOOL_BEVELS},
    {0},
};

const ScToolType sc_shape_tool = {"shape",      N_("Shape"), "sconce-shape-symbolic",
                                  "b",          option_rows, .press = press,
                                  .draw = draw, .hint = hint};
