#include "editor/edits/texturing.h"

#include <glib/gi18n.h>

#define NOMINAL_SIDE 64
/* The sine of an angle that counts as none. */
#define NO_ANGLE 1e-3F
/* In repeats. */
#define MIN_EXTENT 1e-6F

vec2s sc_material_pixels(const ScLevel *level, ScId material)
{
    const ScTexture *texture = sc_level_texture(level, sc_level_material(level, material)->texture);
    if (texture == NULL || texture->width == 0)
        return (vec2s){{NOMINAL_SIDE, NOMINAL_SIDE}};
    return (vec2s){{(float)texture->width, (float)texture->height}};
}

vec2s sc_texture_coordinates(const ScTextureAxes *axes, vec3s place)
{
    const vec4s point = glms_vec4(place, 1);
    return (vec2s){{glms_vec4_dot(axes->u, point), glms_vec4_dot(axes->v, point)}};
}

/* The box round polygons, in the coordinates that `axes` give them. */
static ScUvBox box_of(const ScTextureAxes *axes, const GPtrArray *polygons)
{
    ScUvBox box = {{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}};
    for (guint i = 0; i < polygons->len; i++) {
        const ScPolygon *polygon = polygons->pdata[i];
        for (guint each = 0; each < polygon->count; each++) {
            const vec2s uv = sc_texture_coordinates(axes, sc_point_to_cells(polygon->points[each]));
            box = (ScUvBox){glms_vec2_minv(box.min, uv), glms_vec2_maxv(box.max, uv)};
        }
    }
    return polygons->len > 0 ? box : SC_WHOLE_TEXTURE;
}

static vec3s in_plane(vec4s axis, vec3s normal)
{
    return sc_vec3_step(glms_vec3(axis), normal, -glms_vec3_dot(glms_vec3(axis), normal));
}

static bool is_level(vec3s normal)
{
    return hypotf(normal.x, normal.z) < NO_ANGLE;
}

/* To the right, for somebody who stands in front of the face; east on a floor or a ceiling. */
static vec3s right_of(vec3s normal)
{
    return is_level(normal) ? sc_vec3(1, 0, 0)
                            : glms_vec3_normalize(glms_vec3_cross(sc_vec3(0, 1, 0), normal));
}

static vec2s repeats_per_cell(const ScTextureAxes *axes, vec3s normal)
{
    return (vec2s){{fmaxf(glms_vec3_norm(in_plane(axes->u, normal)), MIN_EXTENT),
                    fmaxf(glms_vec3_norm(in_plane(axes->v, normal)), MIN_EXTENT)}};
}

ScTexturePlacement sc_texture_placement(const ScLevel *level, const ScFace *face)
{
    g_autoptr(GPtrArray) polygons = sc_face_polygons(level, face);
    const vec3s normal = sc_face_normal(face);
    const vec3s right = right_of(normal);
    const vec3s v = glms_vec3(face->axes.v);
    const float angle =
        atan2f(-glms_vec3_dot(v, right), glms_vec3_dot(v, glms_vec3_cross(right, normal)));
    return (ScTexturePlacement){
        glms_vec2_div(glms_vec2_one(), repeats_per_cell(&face->axes, normal)),
        angle > NO_ANGLE - GLM_PIf ? glm_deg(angle) + 0.0F : 180, box_of(&face->axes, polygons)};
}

/* Each coordinate becomes `factor` times itself, plus `offset`. */
static ScTextureAxes remapped(ScTextureAxes axes, vec2s factor, vec2s offset)
{
    axes.u = glms_vec4_scale(axes.u, factor.x);
    axes.v = glms_vec4_scale(axes.v, factor.y);
    axes.u.w += offset.x;
    axes.v.w += offset.y;
    return axes;
}

/* Anticlockwise about the line through `pivot` along the unit `line`. */
static ScTextureAxes turned(ScTextureAxes axes, vec3s pivot, vec3s line, float sine, float cosine)
{
    vec4s *both[] = {&axes.u, &axes.v};
    for (int i = 0; i < 2; i++) {
        const vec3s old = glms_vec3(*both[i]);
        vec3s now = sc_vec3_step(glms_vec3_scale(old, cosine), glms_vec3_cross(line, old), sine);
        now = sc_vec3_step(now, line, glms_vec3_dot(line, old) * (1 - cosine));
        *both[i] = glms_vec4(now, both[i]->w + glms_vec3_dot(glms_vec3_sub(old, now), pivot));
    }
    return axes;
}

static ScTextureAxes turned_on_face(const ScFace *face, const GPtrArray *polygons, float degrees)
{
    const vec3s normal = sc_face_normal(face);
    const vec3s right = right_of(normal);
    const vec3s down = glms_vec3_cross(right, normal);
    const ScUvBox box = box_of(&(ScTextureAxes){glms_vec4(right, 0), glms_vec4(down, 0)}, polygons);
    const vec2s middle = glms_vec2_lerp(box.min, box.max, 0.5F);
    double sine = 0;
    double cosine = 0;
    sc_sin_cos(-degrees, &sine, &cosine);
    return turned(face->axes, sc_vec3_step(glms_vec3_scale(right, middle.x), down, middle.y),
                  normal, (float)sine, (float)cosine);
}

static ScTextureAxes fitted(const ScFace *face, ScUvBox now, ScUvBox wanted, vec2s pixels)
{
    const vec2s size = glms_vec2_sub(wanted.max, wanted.min);
    vec2s factor = glms_vec2_div(
        size, glms_vec2_maxv(glms_vec2_sub(now.max, now.min), glms_vec2_fill(MIN_EXTENT)));
    const vec2s density =
        glms_vec2_mul(repeats_per_cell(&face->axes, sc_face_normal(face)), pixels);
    /* Along a trim, pixels are as long as they are wide. */
    if (size.x >= 1 && size.y < 1)
        factor.x = factor.y * density.y / density.x;
    else if (size.y >= 1 && size.x < 1)
        factor.y = factor.x * density.x / density.y;
    return remapped(face->axes, factor, glms_vec2_sub(wanted.min, glms_vec2_mul(now.min, factor)));
}

/* Of the directions of a polygon's edges, the one that is nearest to east. */
static vec3s eastmost_edge(const ScPolygon *polygon)
{
    vec3s best = {0};
    for (guint i = 0; i < polygon->count; i++) {
        const vec3s edge = glms_vec3_normalize(sc_point_to_cells(
            sc_point_sub(polygon->points[(i + 1) % polygon->count], polygon->points[i])));
        if (fabsf(edge.x) > best.x)
            best = glms_vec3_scale(edge, edge.x > 0 ? 1 : -1);
    }
    return best;
}

static ScTextureAxes aligned_to_face(const ScFace *face, const GPtrArray *polygons, vec2s pixels)
{
    const vec3s normal = sc_face_normal(face);
    const vec3s right = is_level(normal) && polygons->len > 0 ? eastmost_edge(polygons->pdata[0])
                                                              : right_of(normal);
    const float width = face->brush->form.texture_size;
    const ScTextureAxes axes = {
        glms_vec4(glms_vec3_divs(right, width), 0),
        glms_vec4(glms_vec3_divs(glms_vec3_cross(right, normal), width * pixels.y / pixels.x), 0)};
    return remapped(axes, glms_vec2_one(), glms_vec2_negate(box_of(&axes, polygons).min));
}

/* `polygons` are those of all the faces in its plane that change with it. */
static ScTextureAxes changed(const ScLevel *level, const ScFace *face, const GPtrArray *polygons,
                             const ScTextureChange *change)
{
    const ScUvBox box = box_of(&face->axes, polygons);
    const vec2s ends = glms_vec2_add(box.min, box.max);
    const vec2s pixels = sc_material_pixels(level, face->material);
    switch (change->kind) {
    case SC_TEXTURE_SHIFT:
        return remapped(face->axes, glms_vec2_one(), change->amount);
    case SC_TEXTURE_SCALE:
        return remapped(face->axes, glms_vec2_div(glms_vec2_one(), change->amount),
                        glms_vec2_zero());
    case SC_TEXTURE_TURN:
        return turned_on_face(face, polygons, change->degrees);
    case SC_TEXTURE_FLIP_ACROSS:
        return remapped(face->axes, (vec2s){{-1, 1}}, (vec2s){{ends.x, 0}});
    case SC_TEXTURE_FLIP_DOWN:
        return remapped(face->axes, (vec2s){{1, -1}}, (vec2s){{0, ends.y}});
    case SC_TEXTURE_FIT:
        return fitted(face, box, change->box, pixels);
    case SC_TEXTURE_ALIGN_TO_FACE:
        return aligned_to_face(face, polygons, pixels);
    default:
        return face->axes;
    }
}

static void set_face(ScEdit *edit, const ScFace *face, ScId material, const ScTextureAxes *axes)
{
    ScBrush *brush = SC_EDIT(ScBrush, edit, face->brush);
    const double sign = brush->operation == SC_BRUSH_SUBTRACT ? -1 : 1;
    sc_brush_set_face(brush, sc_point_scale(face->plane.normal, sign), material, axes);
    if (sc_record_list_length(brush->faces) == 0)
        g_clear_pointer(&brush->faces, g_ptr_array_unref);
}

const char *sc_texture_change_name(ScTextureChangeKind kind)
{
    static const char *const names[] = {
        [SC_TEXTURE_SHIFT] = N_("Move Texture"),
        [SC_TEXTURE_SCALE] = N_("Scale Texture"),
        [SC_TEXTURE_TURN] = N_("Turn Texture"),
        [SC_TEXTURE_FLIP_ACROSS] = N_("Flip Texture"),
        [SC_TEXTURE_FLIP_DOWN] = N_("Flip Texture"),
        [SC_TEXTURE_FIT] = N_("Fit Texture"),
        [SC_TEXTURE_ALIGN_TO_FACE] = N_("Align Texture"),
        [SC_TEXTURE_ALIGN_TO_LEVEL] = N_("Align Texture"),
        [SC_TEXTURE_LOCK] = N_("Lock Texture"),
    };
    return _(names[kind]);
}

static void change_plane(ScEdit *edit, const GArray *faces, guint first, bool *done,
                         const ScTextureChange *change)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(ScFace));
    g_autoptr(GPtrArray) polygons = sc_polygon_list_new();
    for (guint i = first; i < faces->len; i++) {
        const ScFace *face = sc_faces_at(faces, i);
        if (done[i] || !sc_planes_equal(face->plane, sc_faces_at(faces, first)->plane))
            continue;
        done[i] = true;
        g_array_append_vals(members, face, 1);
        g_ptr_array_extend_and_steal(polygons, sc_face_polygons(level, face));
    }
    for (guint i = 0; i < members->len; i++) {
        const ScFace *face = sc_faces_at(members, i);
        const ScTextureAxes axes = changed(level, face, polygons, change);
        set_face(edit, face, face->material, &axes);
    }
}

void sc_edit_change_textures(ScEdit *edit, const GArray *faces, const ScTextureChange *change)
{
    g_autofree bool *done = g_new0(bool, faces->len + 1);
    for (guint i = 0; i < faces->len; i++) {
        const ScFace *face = sc_faces_at(faces, i);
        if (change->kind == SC_TEXTURE_ALIGN_TO_LEVEL)
            set_face(edit, face, face->material, NULL);
        else if (change->kind == SC_TEXTURE_LOCK)
            set_face(edit, face, face->material, &face->axes);
        else if (!done[i])
            change_plane(edit, faces, i, done, change);
    }
}

void sc_edit_set_face_material(ScEdit *edit, const ScFace *face, ScId material)
{
    if (material != face->material)
        set_face(edit, face, material, face->locked ? &face->axes : NULL);
}

static ScTextureAxes wrapped(const ScFace *from, const ScFace *to)
{
    const vec3s first = sc_face_normal(from);
    const vec3s second = sc_face_normal(to);
    const vec3s line = glms_vec3_cross(first, second);
    const float sine = glms_vec3_norm(line);
    const float cosine = glms_vec3_dot(first, second);
    const float a = (float)(from->plane.distance / SC_UNITS_PER_CELL);
    const float b = (float)(to->plane.distance / SC_UNITS_PER_CELL);
    if (sine < NO_ANGLE && cosine > 0)
        return from->axes;
    /* Planes that look opposite ways never meet, so the texture only stays upright. */
    if (sine < NO_ANGLE)
        return turned(from->axes, glms_vec3_zero(), glms_vec3_cross(right_of(first), first), 0, -1);
    const vec3s in_both = glms_vec3_divs(
        sc_vec3_step(glms_vec3_scale(first, a - b * cosine), second, b - a * cosine), sine * sine);
    return turned(from->axes, in_both, glms_vec3_divs(line, sine), sine, cosine);
}

void sc_edit_wrap_texture(ScEdit *edit, const ScFace *from, const ScFace *to)
{
    const ScTextureAxes axes = wrapped(from, to);
    const bool level_does_it = !from->locked && sc_planes_equal(from->plane, to->plane) &&
                               from->brush->form.texture_size == to->brush->form.texture_size;
    set_face(edit, to, from->material, level_does_it ? NULL : &axes);
}
