#include "model/csg/solid.h"

#include "model/csg/shapes.h"
#include "model/geometry/brush-mesh.h"
#include "model/geometry/weld.h"

/* The cosine of 2 degrees, within which an entry of `faces` is for a face. */
#define SAME_NORMAL 0.9994F
#define MIN_FACES 4

/* From a brush's own space, with its size applied, to the level. */
typedef struct {
    ScPoint axes[3], origin;
} Frame;

static Frame frame_of(const ScBrush *brush)
{
    ScTransform transform = brush->tile.placed.transform;
    transform.scale = sc_vec3(brush->mirrored ? -1 : 1, 1, 1);
    const mat4s matrix = sc_transform_matrix(&transform);
    Frame frame = {.origin = sc_point_from_cells(transform.position)};
    for (int axis = 0; axis < 3; axis++)
        frame.axes[axis] = (ScPoint){{matrix.col[axis].x, matrix.col[axis].y, matrix.col[axis].z}};
    return frame;
}

static ScPoint turned(const Frame *frame, ScPoint own)
{
    ScPoint sum = {0};
    for (int axis = 0; axis < 3; axis++)
        sum = sc_point_step(sum, frame->axes[axis], own.raw[axis]);
    return sum;
}

static ScPoint turned_back(const Frame *frame, ScPoint direction)
{
    return (ScPoint){{sc_point_dot(frame->axes[0], direction),
                      sc_point_dot(frame->axes[1], direction),
                      sc_point_dot(frame->axes[2], direction)}};
}

vec3s sc_brush_own_point(const ScBrush *brush, ScPoint point)
{
    const Frame frame = frame_of(brush);
    return glms_vec3_div(sc_point_to_cells(turned_back(&frame, sc_point_sub(point, frame.origin))),
                         brush->tile.placed.transform.scale);
}

static void clear_face(gpointer data)
{
    g_free(((ScSolidFace *)data)->polygon);
}

void sc_convex_free(ScConvex *convex)
{
    g_array_unref(convex->faces);
    g_free(convex);
}

static void find_box(ScConvex *convex)
{
    convex->box = sc_point_box_empty();
    for (guint i = 0; i < convex->faces->len; i++) {
        const ScPointBox box = sc_polygon_box(sc_convex_face_at(convex, i)->polygon);
        convex->box = sc_point_box_add(sc_point_box_add(convex->box, box.min), box.max);
    }
}

ScConvex *sc_convex_new(const ScPlane *planes, guint count)
{
    g_autoptr(ScConvex) convex = g_new(ScConvex, 1);
    convex->faces = g_array_new(FALSE, FALSE, sizeof(ScSolidFace));
    g_array_set_clear_func(convex->faces, clear_face);
    for (guint i = 0; i < count; i++) {
        const ScSolidFace face = {planes[i], sc_convex_face(planes, count, i, NULL)};
        if (face.polygon != NULL)
            g_array_append_val(convex->faces, face);
    }
    find_box(convex);
    return convex->faces->len >= MIN_FACES ? g_steal_pointer(&convex) : NULL;
}

GArray *sc_convex_corners(const ScConvex *convex)
{
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(vec3s));
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE, 0);
    for (guint i = 0; i < convex->faces->len; i++) {
        const ScPolygon *polygon = sc_convex_face_at(convex, i)->polygon;
        for (guint each = 0; each < polygon->count; each++) {
            const vec3s corner = sc_point_to_cells(polygon->points[each]);
            if (sc_welder_add(welder, corner) == corners->len)
                g_array_append_val(corners, corner);
        }
    }
    return corners;
}

bool sc_convex_holds(const ScConvex *convex, ScPoint point)
{
    for (guint i = 0; i < convex->faces->len; i++) {
        if (sc_plane_height(sc_convex_face_at(convex, i)->plane, point) > SC_PLANE_EPSILON)
            return false;
    }
    return true;
}

/* In the space before the size is applied, so that it stays the same when the brush is resized. */
static vec3s entry_normal(const ScBrush *brush, ScPoint own_normal)
{
    return glms_vec3_normalize(
        glms_vec3_mul(sc_point_to_cells(own_normal), brush->tile.placed.transform.scale));
}

static const ScBrushFace *entry_for(const GPtrArray *entries, vec3s normal)
{
    const ScBrushFace *best = NULL;
    float nearest = SAME_NORMAL;
    for (guint i = 0; i < sc_record_list_length(entries); i++) {
        const ScBrushFace *entry = entries->pdata[i];
        const float cosine = glms_vec3_dot(glms_vec3_normalize(entry->normal), normal);
        best = cosine > nearest ? entry : best;
        nearest = MAX(nearest, cosine);
    }
    return best;
}

static vec4s axis_to_level(const Frame *frame, const float own[4])
{
    const ScPoint axis = turned(frame, (ScPoint){{own[0], own[1], own[2]}});
    return (vec4s){
        {axis.x, axis.y, axis.z, own[3] - sc_point_dot(axis, frame->origin) / SC_UNITS_PER_CELL}};
}

static void axis_to_own(const Frame *frame, vec4s axis, float own[4])
{
    const ScPoint direction = {{axis.x, axis.y, axis.z}};
    const ScPoint back = turned_back(frame, direction);
    for (int i = 0; i < 3; i++)
        own[i] = (float)back.raw[i] + 0.0F;
    own[3] = (float)(axis.w + sc_point_dot(direction, frame->origin) / SC_UNITS_PER_CELL);
}

/* As the mesh of a cylinder by itself has it. The face is still in the brush's own space. */
static void wrap_round(const ScBrush *brush, const Frame *frame, guint side, ScSolidFace *face)
{
    const ScBrushForm *form = &brush->form;
    const ScTransform *transform = &brush->tile.placed.transform;
    const vec3s start = glms_vec3_mul(sc_cylinder_corner(form, (int)side), transform->scale);
    const vec3s along = glms_vec3_sub(
        glms_vec3_mul(sc_cylinder_corner(form, (int)side + 1), transform->scale), start);
    const float share = sc_cylinder_repeats(form, transform->scale) / (float)form->sides;
    const vec3s u = glms_vec3_scale(along, share / glms_vec3_norm2(along));
    face->round = face->has_axes = true;
    face->axes.u =
        axis_to_level(frame, (float[]){u.x, 0, u.z, share * (float)side - glms_vec3_dot(u, start)});
    face->axes.v = axis_to_level(frame, (float[]){0, -1 / form->texture_size, 0,
                                                  -transform->position.y / form->texture_size});
}

static void place_face(const ScBrush *brush, const Frame *frame, ScSolidFace *face)
{
    const ScBrushFace *entry = entry_for(brush->faces, entry_normal(brush, face->plane.normal));
    face->material =
        entry != NULL && entry->material != SC_NO_ID ? entry->material : brush->form.material;
    face->outer = entry != NULL && entry->outer;
    if (entry != NULL && sc_brush_face_has_axes(entry)) {
        face->has_axes = true;
        face->axes =
            (ScTextureAxes){axis_to_level(frame, entry->u), axis_to_level(frame, entry->v)};
    }
    g_autofree ScPolygon *own = face->polygon;
    face->polygon = sc_polygon_copy(own);
    for (guint i = 0; i < own->count; i++)
        face->polygon->points[brush->mirrored ? own->count - 1 - i : i] =
            sc_point_step(frame->origin, turned(frame, own->points[i]), 1);
    const ScPoint normal = turned(frame, face->plane.normal);
    face->plane.normal = sc_point_scale(normal, 1 / sc_point_length(normal));
    face->plane.distance = sc_point_dot(face->plane.normal, sc_polygon_centre(face->polygon));
    /* Exact where it can be, so that whole numbers stay whole. */
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(face->plane.normal.raw[axis]) == 1)
            face->plane.distance = sc_point_dot(face->plane.normal, face->polygon->points[0]);
    }
}

GPtrArray *sc_brush_pieces(const ScBrush *brush)
{
    GPtrArray *pieces = g_ptr_array_new_with_free_func((GDestroyNotify)sc_convex_free);
    g_autoptr(GPtrArray) lists = sc_shape_planes(brush);
    const Frame frame = frame_of(brush);
    for (guint i = 0; i < lists->len; i++) {
        const GArray *planes = lists->pdata[i];
        ScConvex *piece = sc_convex_new((const ScPlane *)planes->data, planes->len);
        for (guint each = 0; piece != NULL && each < piece->faces->len; each++) {
            ScSolidFace *face = sc_convex_face_at(piece, each);
            if (brush->form.shape == SC_SHAPE_CYLINDER && face->plane.normal.y == 0)
                wrap_round(brush, &frame, each, face);
            place_face(brush, &frame, face);
        }
        if (piece == NULL)
            continue;
        find_box(piece);
        g_ptr_array_add(pieces, piece);
    }
    return pieces;
}

ScTextureAxes sc_face_axes(const ScBrush *brush, const ScSolidFace *face, bool reversed)
{
    if (face->has_axes)
        return face->axes;
    const ScPoint normal = sc_point_scale(face->plane.normal, reversed ? -1 : 1);
    const vec3s facing = sc_vec3(normal.x, normal.y, normal.z);
    ScTextureAxes axes = {0};
    for (int i = 0; i < 3; i++) {
        const vec2s uv =
            sc_level_aligned_uv(sc_vec3(i == 0, i == 1, i == 2), facing, brush->form.texture_size);
        axes.u.raw[i] = uv.x;
        axes.v.raw[i] = uv.y;
    }
    return axes;
}

void sc_brush_set_face(ScBrush *brush, ScPoint normal, ScId material, const ScTextureAxes *axes)
{
    const Frame frame = frame_of(brush);
    g_autoptr(ScBrushFace) entry = sc_brush_face_new();
    entry->normal = glms_vec3_adds(entry_normal(brush, turned_back(&frame, normal)), 0);
    entry->material = material != brush->form.material ? material : SC_NO_ID;
    if (axes != NULL) {
        axis_to_own(&frame, axes->u, entry->u);
        axis_to_own(&frame, axes->v, entry->v);
    }
    g_autoptr(GPtrArray) old = brush->faces;
    const ScBrushFace *replaced = entry_for(old, entry->normal);
    /* The faces of a convex brush may differ by less, and each has an entry of its own. */
    if (replaced != NULL && brush->form.shape == SC_SHAPE_CONVEX &&
        glms_vec3_distance(glms_vec3_normalize(replaced->normal), entry->normal) > SC_WELD_DISTANCE)
        replaced = NULL;
    brush->faces = sc_record_list_new();
    for (guint i = 0; i < sc_record_list_length(old); i++) {
        if (old->pdata[i] != replaced)
            g_ptr_array_add(brush->faces, sc_record_ref(old->pdata[i]));
    }
    if (axes != NULL || entry->material != SC_NO_ID)
        g_ptr_array_add(brush->faces, g_steal_pointer(&entry));
}
