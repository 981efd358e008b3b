#include "model/geometry/mesh-hull.h"

#include "model/geometry/convex.h"
#include "model/geometry/mesh-builder.h"

/* A mesh is stretched to a cube of this side, and its vertices rounded to whole numbers. Doubles
 * then hold products of three exactly, so rounding cannot open the hull, as it can one that is
 * clipped from planes. */
#define CUBE_SIDE 65536.0
/* In that cube: how far outside the hull a vertex may stay. */
#define SLACK 8.0
#define BOX_CORNERS 8

typedef struct {
    guint corners[3];
    ScPoint cross;
    guint highest; /* the vertex that is furthest in front */
    double height;
} Face;

typedef struct {
    guint count;
    const ScPoint *points; /* each vertex, in the cube round the origin */
    GArray *faces;         /* Face */
} Hull;

static ScMesh *finished(const ScMeshBuilder *builder)
{
    ScMesh *mesh = sc_mesh_builder_build(builder);
    if (!sc_record_finish(SC_RECORD(mesh), NULL))
        g_clear_pointer(&mesh, sc_mesh_unref);
    return mesh;
}

static void add_vertex(ScMeshBuilder *builder, vec3s position)
{
    sc_mesh_builder_add_vertex(builder, (ScVertex){position, .color = SC_NEUTRAL_RGBA});
}

ScMesh *sc_mesh_box(ScBounds bounds)
{
    static const uint32_t sides[][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (int corner = 0; corner < BOX_CORNERS; corner++)
        add_vertex(builder, sc_bounds_corner(bounds, corner));
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        sc_mesh_builder_add_triangle(builder, SC_NO_ID, sides[i][0], sides[i][1], sides[i][2]);
        sc_mesh_builder_add_triangle(builder, SC_NO_ID, sides[i][0], sides[i][2], sides[i][3]);
    }
    return finished(builder);
}

static Face *face_at(const Hull *hull, guint index)
{
    return &g_array_index(hull->faces, Face, index);
}

/* Times twice the face's area, and exact. */
static double height_over(const Hull *hull, const Face *face, guint vertex)
{
    return sc_point_dot(face->cross,
                        sc_point_sub(hull->points[vertex], hull->points[face->corners[0]]));
}

/* Of vertices that are about as high, the furthest from the middle is a corner of the hull. */
static Face face_of(const Hull *hull, guint a, guint b, guint c)
{
    const ScPoint *points = hull->points;
    Face face = {
        {a, b, c},
        sc_point_cross(sc_point_sub(points[b], points[a]), sc_point_sub(points[c], points[a]))};
    const double scale = 1 / MAX(sc_point_length(face.cross), 1);
    double most = -INFINITY;
    for (guint i = 0; i < hull->count; i++) {
        const double height = height_over(hull, &face, i) * scale;
        const double score =
            height + SLACK * sc_point_dot(points[i], points[i]) / (CUBE_SIDE * CUBE_SIDE);
        if (score > most) {
            most = score;
            face.highest = i;
            face.height = height;
        }
    }
    return face;
}

/* From the line through two points, or from the first if they are the same. */
static guint furthest_from(const Hull *hull, ScPoint a, ScPoint b)
{
    const ScPoint line = sc_point_sub(b, a);
    guint best = 0;
    double most = 0;
    for (guint i = 0; i < hull->count; i++) {
        const ScPoint offset = sc_point_sub(hull->points[i], a);
        const ScPoint way = sc_point_dot(line, line) > 0 ? sc_point_cross(line, offset) : offset;
        if (sc_point_dot(way, way) > most) {
            most = sc_point_dot(way, way);
            best = i;
        }
    }
    return best;
}

/* Both sides of a large triangle. */
static void begin(const Hull *hull)
{
    const guint a = furthest_from(hull, (ScPoint){0}, (ScPoint){0});
    const guint b = furthest_from(hull, hull->points[a], hull->points[a]);
    const guint c = furthest_from(hull, hull->points[a], hull->points[b]);
    const Face sides[] = {face_of(hull, a, b, c), face_of(hull, a, c, b)};
    g_array_append_vals(hull->faces, sides, G_N_ELEMENTS(sides));
}

static bool has_edge(const GArray *faces, guint from, guint to)
{
    for (guint i = 0; i < 3 * faces->len; i++) {
        const guint *corners = g_array_index(faces, Face, i / 3).corners;
        if (corners[i % 3] == from && corners[(i + 1) % 3] == to)
            return true;
    }
    return false;
}

/* Adds the vertex that is furthest outside, in place of the faces that it sees. False for none. */
static bool grow(const Hull *hull)
{
    Face worst = *face_at(hull, 0);
    for (guint i = 1; i < hull->faces->len; i++)
        worst = face_at(hull, i)->height > worst.height ? *face_at(hull, i) : worst;
    if (worst.height <= SLACK)
        return false;
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(Face));
    for (guint i = hull->faces->len; i-- > 0;) {
        if (height_over(hull, face_at(hull, i), worst.highest) <= 0)
            continue;
        g_array_append_val(seen, *face_at(hull, i));
        g_array_remove_index_fast(hull->faces, i);
    }
    for (guint i = 0; i < 3 * seen->len; i++) {
        const guint *corners = g_array_index(seen, Face, i / 3).corners;
        if (has_edge(seen, corners[(i + 1) % 3], corners[i % 3]))
            continue;
        const Face face = face_of(hull, corners[i % 3], corners[(i + 1) % 3], worst.highest);
        g_array_append_val(hull->faces, face);
    }
    return true;
}

static ScMesh *mesh_of(const Hull *hull, const vec3s *positions)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    g_autofree uint32_t *numbers = g_new0(uint32_t, hull->count); /* from 1 */
    for (guint i = 0; i < hull->faces->len; i++) {
        const guint *corners = face_at(hull, i)->corners;
        for (int each = 0; each < 3; each++) {
            if (numbers[corners[each]] != 0)
                continue;
            add_vertex(builder, positions[corners[each]]);
            numbers[corners[each]] = sc_mesh_builder_vertex_count(builder);
        }
        sc_mesh_builder_add_triangle(builder, SC_NO_ID, numbers[corners[0]] - 1,
                                     numbers[corners[1]] - 1, numbers[corners[2]] - 1);
    }
    return finished(builder);
}

ScMesh *sc_mesh_hull(const ScMeshData *mesh, guint max_corners)
{
    const vec3s size = sc_bounds_size(mesh->bounds);
    const vec3s middle = sc_bounds_center(mesh->bounds);
    if (!(glms_vec3_min(size) > 0))
        return NULL;
    g_autofree ScPoint *points = g_new(ScPoint, mesh->vertex_count);
    for (guint i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++)
            points[i].raw[axis] = round(((double)mesh->positions[i].raw[axis] - middle.raw[axis]) *
                                        CUBE_SIDE / size.raw[axis]);
    }
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(Face));
    const Hull hull = {mesh->vertex_count, points, faces};
    begin(&hull);
    guint corners = 3;
    while (corners < max_corners && grow(&hull))
        corners++;
    return corners > 3 ? mesh_of(&hull, mesh->positions) : NULL;
}
