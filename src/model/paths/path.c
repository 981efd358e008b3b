#include "model/paths/path.h"

#include "model/geometry/mesh-builder.h"
#include "model/level/hierarchy.h"
#include "model/terrain/field.h"

#include <glib/gi18n.h>

/* In cells. */
#define MIN_LENGTH 1e-3F
#define SECTION_LENGTH 12.0F
/* How far to either side the way that the curve runs is measured. */
#define TANGENT_REACH 0.05F
/* The ribbon widens at a corner so that its sides stay parallel, but by no more than this. */
#define MAX_MITRE 2.0F
#define MAX_BAND_COLUMNS 64
#define MAX_WAYPOINTS 4096

#define UP sc_vec3(0, 1, 0)

const ScGroup *sc_level_path_of(const ScLevel *level, const ScRecord *record)
{
    const ScGroup *group = sc_group_cast(record);
    if (group != NULL && group->copy_of != SC_NO_ID)
        group = sc_group_cast(sc_level_find(
            level, (ScKey){SC_KIND_GROUP, sc_level_original_group(level, group->copy_of)}));
    return group != NULL && group->path.points != NULL ? group : NULL;
}

static const ScPath *path_of(const ScLevel *level, const ScGroup *group)
{
    return &sc_level_path_of(level, &group->placed.record)->path;
}

GArray *sc_path_points(const ScLevel *level, const ScGroup *group)
{
    size_t size = 0;
    const vec3s *own = g_bytes_get_data(path_of(level, group)->points, &size);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (size_t i = 0; i < size / sizeof *own; i++) {
        const vec3s point = sc_matrix_point(&group->placed.matrix, own[i]);
        g_array_append_val(points, point);
    }
    return points;
}

static GArray *own_curve(const ScPath *path)
{
    size_t size = 0;
    const vec3s *points = g_bytes_get_data(path->points, &size);
    return sc_curve_new(points, size / sizeof *points, path->smooth, path->closed);
}

GArray *sc_path_curve(const ScLevel *level, const ScGroup *group)
{
    const ScPath *path = path_of(level, group);
    g_autoptr(GArray) points = sc_path_points(level, group);
    return sc_curve_new((const vec3s *)points->data, points->len, path->smooth, path->closed);
}

/* A path while it is laid, all in its group's space. */
typedef struct {
    const ScLevel *level;
    const ScGroup *group;
    const ScPath *path;
    GArray *curve;
    bool closed;
    GArray *stations; /* float: distances along the curve, from its start to its end */
    mat4s inverse;    /* of the group's matrix */
} Course;

static void clear_course(Course *course)
{
    g_array_unref(course->curve);
    g_array_unref(course->stations);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, clear_course)

/* Stations are about `step` apart, and a straight path has one at each corner. Past `limit` of
 * them, no more are made. */
static Course course_of(const ScLevel *level, const ScGroup *group, float step, guint limit)
{
    const ScPath *path = path_of(level, group);
    const Course course = {level,
                           group,
                           path,
                           own_curve(path),
                           path->closed && sc_bytes_size(path->points) > 2 * sizeof(vec3s),
                           g_array_new(FALSE, FALSE, sizeof(float)),
                           glms_mat4_inv(group->placed.matrix)};
    float from = 0;
    g_array_append_val(course.stations, from);
    for (guint i = path->smooth ? course.curve->len - 1 : 0; i < course.curve->len; i++) {
        const float to = g_array_index(course.curve, ScCurveSample, i).distance;
        if (to - from < MIN_LENGTH)
            continue;
        const guint count = (guint)glm_clamp(roundf((to - from) / step), 1, (float)limit + 1);
        for (guint each = 1; each <= count && course.stations->len <= limit; each++) {
            const float distance = glm_lerp(from, to, (float)each / (float)count);
            g_array_append_val(course.stations, distance);
        }
        from = to;
    }
    return course;
}

static float station(const Course *course, guint index)
{
    return g_array_index(course->stations, float, index);
}

static vec3s place_at(const Course *course, float distance)
{
    const float length = sc_curve_length(course->curve);
    if (course->closed && length > 0)
        distance -= length * floorf(distance / length);
    return sc_curve_at(course->curve, distance);
}

/* On the terrain, if the path follows that. */
static vec3s grounded(const Course *course, vec3s point, float lift)
{
    const mat4s *matrix = &course->group->placed.matrix;
    const vec3s in_level = sc_matrix_point(matrix, point);
    /* A prefab stands nowhere. */
    const bool follows = course->path->follows_terrain && !course->group->placed.record.in_prefab;
    float nearest = INFINITY;
    for (ScWalk walk = sc_level_walk(course->level, follows ? SC_KIND_BIT(SC_KIND_TERRAIN) : 0);
         sc_walk_next(&walk);) {
        vec3s ground;
        if (sc_terrain_ground(sc_terrain_cast(walk.record), in_level, &ground, NULL) &&
            glms_vec3_distance(ground, in_level) < nearest) {
            nearest = glms_vec3_distance(ground, in_level);
            point = sc_matrix_point(&course->inverse, ground);
        }
    }
    return sc_vec3_step(point, UP, lift);
}

GArray *sc_path_waypoints(const ScLevel *level, const ScGroup *group)
{
    const ScPath *path = path_of(level, group);
    g_autoptr(GArray) curve = own_curve(path);
    const float step = fmaxf(path->max_edge, sc_curve_length(curve) / MAX_WAYPOINTS);
    g_auto(Course) course = course_of(level, group, path->smooth ? step : INFINITY, G_MAXINT16);
    GArray *waypoints = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (guint i = 0; i < MAX(course.stations->len - course.closed, 1); i++) {
        const vec3s point = sc_matrix_point(
            &group->placed.matrix, grounded(&course, place_at(&course, station(&course, i)), 0));
        g_array_append_val(waypoints, point);
    }
    return waypoints;
}

static vec3s way_between(const Course *course, float from, float to)
{
    return glms_vec3_normalize(glms_vec3_sub(place_at(course, to), place_at(course, from)));
}

/* Turns a piece's X or Z axis the given way. */
static vec3s rotation_along(vec3s way, int axis)
{
    float azimuth = 0;
    float elevation = 0;
    sc_direction_to_angles(way, &azimuth, &elevation);
    return axis == 0 ? sc_vec3(0, remainderf(90 - azimuth, 360), elevation)
                     : sc_vec3(0 - elevation, remainderf(180 - azimuth, 360), 0);
}

/* The piece reaches from one station to the next, with its middle on the line between them. */
static ScTransform span(const Course *course, ScBounds bounds, int axis, guint index)
{
    const vec3s from = grounded(course, place_at(course, station(course, index)), 0);
    const vec3s to = grounded(course, place_at(course, station(course, index + 1)), 0);
    ScTransform transform = {.rotation = rotation_along(glms_vec3_sub(to, from), axis),
                             .scale = glms_vec3_one()};
    transform.scale.raw[axis] = fmaxf(glms_vec3_distance(from, to), MIN_LENGTH) /
                                fmaxf(sc_bounds_size(bounds).raw[axis], MIN_LENGTH);
    vec3s middle = sc_bounds_center(bounds);
    middle.y = 0;
    const mat4s matrix = sc_transform_matrix(&transform);
    transform.position =
        glms_vec3_sub(glms_vec3_center(from, to), sc_matrix_point(&matrix, middle));
    return transform;
}

static ScTransform stand(const Course *course, int axis, guint index)
{
    const float distance = station(course, index);
    vec3s way = way_between(course, distance - TANGENT_REACH, distance + TANGENT_REACH);
    way.y = 0;
    return (ScTransform){grounded(course, place_at(course, distance), 0),
                         rotation_along(glms_vec3_eq(way, 0) ? sc_vec3(1, 0, 0) : way, axis),
                         glms_vec3_one()};
}

GArray *sc_path_pieces(const ScLevel *level, const ScGroup *group, GError **error)
{
    const ScPath *path = &group->path;
    const ScMesh *mesh = sc_level_mesh(level, path->mesh);
    g_autoptr(GArray) transforms = g_array_new(FALSE, FALSE, sizeof(ScTransform));
    if (mesh == NULL)
        return g_steal_pointer(&transforms);
    const vec3s size = sc_bounds_size(mesh->data.bounds);
    const int axis = size.z > size.x + MIN_LENGTH ? 2 : 0;
    const bool spans = path->spacing == 0;
    g_auto(Course) course =
        course_of(level, group, fmaxf(spans ? size.raw[axis] : path->spacing, MIN_LENGTH),
                  SC_MAX_PATH_PIECES);
    if (course.stations->len > SC_MAX_PATH_PIECES) {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("spacing: a path cannot lay over %d pieces"), SC_MAX_PATH_PIECES);
        return NULL;
    }
    for (guint i = 0; i < course.stations->len - (spans || course.closed); i++) {
        ScPlaced piece = {.transform = spans ? span(&course, mesh->data.bounds, axis, i)
                                             : stand(&course, axis, i)};
        sc_placed_transform(&piece.record, &group->placed.matrix);
        g_array_append_val(transforms, piece.transform);
    }
    return g_steal_pointer(&transforms);
}

/* Shares of the width (float) from the left. The edges that fade have columns of their own. */
static GArray *columns_of(const ScPath *path)
{
    const float borders[] = {0, path->fade / 2, 1 - path->fade / 2, 1};
    GArray *columns = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(float)), borders, 1);
    for (size_t band = 1; band < G_N_ELEMENTS(borders); band++) {
        const float width = (borders[band] - borders[band - 1]) * path->width;
        const float count = glm_clamp(roundf(width / path->max_edge), 1, MAX_BAND_COLUMNS);
        for (int i = 1; width > 0 && i <= (int)count; i++) {
            const float share = glm_lerp(borders[band - 1], borders[band], (float)i / count);
            g_array_append_val(columns, share);
        }
    }
    return columns;
}

/* From 0 at either side of something `length` long, to 1 at `reach` from them. */
static float opacity_at(float place, float length, float reach)
{
    return glm_smoothstep(0, reach, fminf(place, length - place));
}

/* To the right, and as long as a width of 1 needs. Where the curve is upright, as in a waterfall,
 * it stays as it was in the row before. */
static vec3s across_at(const Course *course, float distance, vec3s last)
{
    const vec3s before = glms_vec3_normalize(
        glms_vec3_cross(way_between(course, distance - TANGENT_REACH, distance), UP));
    const vec3s after = glms_vec3_normalize(
        glms_vec3_cross(way_between(course, distance, distance + TANGENT_REACH), UP));
    const vec3s across = glms_vec3_normalize(glms_vec3_add(before, after));
    const float facing = fmaxf(glms_vec3_dot(across, before), glms_vec3_dot(across, after));
    return facing > 0 ? glms_vec3_divs(across, fmaxf(facing, 1 / MAX_MITRE)) : last;
}

/* A closed ribbon's texture repeats a whole number of times, so that it has no seam. */
static float repeats_of(const Course *course)
{
    const ScPath *path = course->path;
    const float repeats = sc_curve_length(course->curve) /
                          (path->texture_size > 0 ? path->texture_size : path->width);
    return course->closed ? fmaxf(roundf(repeats), 1) : repeats;
}

static void place_vertices(const Course *course, const GArray *columns, ScVertex *vertices)
{
    const ScPath *path = course->path;
    const guint rows = course->stations->len;
    const float length = sc_curve_length(course->curve);
    const float repeats_along = repeats_of(course);
    const float repeats_across = path->texture_size > 0 ? path->width / path->texture_size : 1;
    const float reach = path->fade / 2 * path->width;
    vec3s across = sc_vec3(1, 0, 0);
    g_autofree vec3s *behind = g_new0(vec3s, columns->len); /* the row before, off the ground */
    for (guint row = 0; row < rows; row++) {
        const float distance = station(course, row);
        const vec3s middle = place_at(course, distance);
        const float along = course->closed || rows == 2 ? 1 : opacity_at(distance, length, reach);
        across = across_at(course, distance, across);
        const vec3s ahead = glms_vec3_cross(UP, across);
        for (guint column = 0; column < columns->len; column++) {
            const float share = g_array_index(columns, float, column);
            vec3s position = sc_vec3_step(middle, across, (share - 0.5F) * path->width);
            /* On the inside of a tight bend it would run backwards, and fold over itself. */
            if (row > 0 && glms_vec3_dot(glms_vec3_sub(position, behind[column]), ahead) < 0)
                position = sc_vec3(behind[column].x, position.y, behind[column].z);
            behind[column] = position;
            ScVertex *vertex = &vertices[row * columns->len + column];
            *vertex = (ScVertex){
                grounded(course, position, path->lift),
                .uv = {{(1 - share) * repeats_across, distance / length * repeats_along}},
                .color = SC_NEUTRAL_RGBA};
            if (reach > 0)
                vertex->color.a =
                    sc_byte_round(UINT8_MAX * along * opacity_at(share, 1, path->fade / 2));
        }
    }
}

/* From all of the ribbon, so that its lengths are lit alike where they meet. */
static void find_normals(const Course *course, guint columns, ScVertex *vertices)
{
    const guint last = course->stations->len - 1;
    for (guint row = 0; row <= last; row++) {
        const guint behind = row > 0 ? row - 1 : course->closed ? last - 1 : 0;
        const guint ahead = row < last ? row + 1 : course->closed ? 1 : last;
        for (guint column = 0; column < columns; column++) {
            const vec3s forward = glms_vec3_sub(vertices[ahead * columns + column].position,
                                                vertices[behind * columns + column].position);
            const vec3s right =
                glms_vec3_sub(vertices[row * columns + MIN(column + 1, columns - 1)].position,
                              vertices[row * columns + MAX(column, 1) - 1].position);
            const vec3s normal = glms_vec3_normalize(glms_vec3_cross(right, forward));
            vertices[row * columns + column].normal = glms_vec3_eq(normal, 0) ? UP : normal;
        }
    }
}

/* `rows` by `columns` of the ribbon's vertices from `corner`, where a whole row has `stride`. */
static ScMesh *section_of(const ScPath *path, const ScVertex *corner, guint stride, guint rows,
                          guint columns)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    /* Small texture coordinates fit a console's few bits. */
    const vec2s repeats_before = {{floorf(corner[columns - 1].uv.x), floorf(corner->uv.y)}};
    for (guint i = 0; i < rows * columns; i++) {
        ScVertex vertex = corner[i / columns * stride + i % columns];
        vertex.uv = glms_vec2_sub(vertex.uv, repeats_before);
        sc_mesh_builder_add_vertex(builder, vertex);
        if (i < columns || i % columns == 0)
            continue;
        /* The two halves mirror each other, so that both edges fade alike. */
        const uint32_t quad[] = {i - columns - 1, i - columns, i, i - 1};
        const int first = 2 * (i % columns) <= columns;
        sc_mesh_builder_add_triangle(builder, path->material, quad[first], quad[first + 1],
                                     quad[first + 2]);
        sc_mesh_builder_add_triangle(builder, path->material, quad[first], quad[first + 2],
                                     quad[(first + 3) % 4]);
    }
    return sc_mesh_builder_build(builder);
}

GPtrArray *sc_path_ribbon(const ScLevel *level, const ScGroup *group, GError **error)
{
    const ScPath *path = &group->path;
    g_autoptr(GPtrArray) meshes = sc_record_list_new();
    if (path->width == 0)
        return g_steal_pointer(&meshes);
    g_autoptr(GArray) columns = columns_of(path);
    const guint max_rows = SC_MAX_RIBBON_VERTICES / columns->len;
    g_auto(Course) course = course_of(level, group, path->max_edge, max_rows);
    const guint rows = course.stations->len;
    if (rows > max_rows) {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("max_edge: a ribbon cannot have over %d vertices"), SC_MAX_RIBBON_VERTICES);
        return NULL;
    }
    if (rows < 2)
        return g_steal_pointer(&meshes);
    g_autofree ScVertex *vertices = g_new0(ScVertex, (size_t)rows * columns->len);
    place_vertices(&course, columns, vertices);
    find_normals(&course, columns->len, vertices);
    const guint steps = (guint)ceilf(SECTION_LENGTH / path->max_edge);
    const guint stride = columns->len;
    const guint steps_across = path->width > SECTION_LENGTH ? steps : stride;
    for (guint row = 0; row + 1 < rows; row += steps) {
        for (guint column = 0; column + 1 < stride; column += steps_across) {
            ScMesh *mesh =
                section_of(path, vertices + (size_t)row * stride + column, stride,
                           MIN(steps + 1, rows - row), MIN(steps_across + 1, stride - column));
            g_ptr_array_add(meshes, mesh);
            if (!sc_record_finish(SC_RECORD(mesh), error))
                return NULL;
        }
    }
    return g_steal_pointer(&meshes);
}
