#include "model/geometry/mesh-hull.h"

#include "model/geometry/hull.h"
#include "model/geometry/mesh-builder.h"

/* A mesh is stretched to a cube of this side, so that the kernel's tolerances suit any size. */
#define CUBE_SIDE 256.0
/* In that cube: how far outside the hull a vertex may stay. */
#define SLACK (4 * SC_PLANE_EPSILON)
/* Neighbouring planes find vertices that are close together, so few are added at a time. */
#define CORNERS_A_ROUND 6
#define BOX_CORNERS 8

typedef struct {
    const ScMeshData *mesh;
    ScPoint *points; /* each vertex, in the cube round the origin */
    GArray *corners; /* guint: the vertices that the hull has so far */
} Hull;

typedef struct {
    guint vertex;
    double height;
} Outlier;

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

/* Of vertices that are as high, the furthest from the middle is a corner and not on a face. */
static Outlier highest_over(const Hull *hull, ScPlane plane)
{
    const double tie_break = SC_PLANE_EPSILON / (CUBE_SIDE * CUBE_SIDE);
    guint best = 0;
    double most = -INFINITY;
    for (guint i = 0; i < hull->mesh->vertex_count; i++) {
        const ScPoint point = hull->points[i];
        const double score = sc_plane_height(plane, point) + tie_break * sc_point_dot(point, point);
        if (score > most) {
            most = score;
            best = i;
        }
    }
    return (Outlier){best, sc_plane_height(plane, hull->points[best])};
}

static void add_corner(const Hull *hull, guint vertex)
{
    for (guint i = 0; i < hull->corners->len; i++) {
        if (g_array_index(hull->corners, guint, i) == vertex)
            return;
    }
    g_array_append_val(hull->corners, vertex);
}

/* The furthest vertices towards the sides, edges and corners of the cube. */
static void add_extremes(const Hull *hull)
{
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            for (int z = -1; z <= 1; z++)
                add_corner(hull, highest_over(hull, (ScPlane){{{x, y, z}}}).vertex);
        }
    }
}

static GArray *planes_of(const Hull *hull)
{
    g_autofree ScPoint *points = g_new(ScPoint, hull->corners->len);
    for (guint i = 0; i < hull->corners->len; i++)
        points[i] = hull->points[g_array_index(hull->corners, guint, i)];
    return sc_hull_planes(points, hull->corners->len);
}

static int highest_first(gconstpointer a, gconstpointer b)
{
    const double gap = ((const Outlier *)b)->height - ((const Outlier *)a)->height;
    return (gap > 0) - (gap < 0);
}

/* Adds the vertices that are furthest outside. Returns whether there was any. */
static bool grow(const Hull *hull, const GArray *planes, guint max_corners)
{
    g_autoptr(GArray) outliers = g_array_new(FALSE, FALSE, sizeof(Outlier));
    for (guint i = 0; i < planes->len; i++) {
        const Outlier outlier = highest_over(hull, g_array_index(planes, ScPlane, i));
        if (outlier.height > SLACK)
            g_array_append_val(outliers, outlier);
    }
    g_array_sort(outliers, highest_first);
    const guint before = hull->corners->len;
    const guint limit = MIN(max_corners, before + CORNERS_A_ROUND);
    for (guint i = 0; i < outliers->len && hull->corners->len < limit; i++)
        add_corner(hull, g_array_index(outliers, Outlier, i).vertex);
    return hull->corners->len > before;
}

/* Clipping finds a face's corners only roughly, so each becomes the vertex that it stands for. */
static uint32_t nearest_corner(const Hull *hull, ScPoint point)
{
    uint32_t best = 0;
    double least = INFINITY;
    for (guint i = 0; i < hull->corners->len; i++) {
        const ScPoint corner = hull->points[g_array_index(hull->corners, guint, i)];
        const double distance = sc_point_length(sc_point_sub(corner, point));
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static ScMesh *mesh_of(const Hull *hull, const GArray *planes)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < hull->corners->len; i++)
        add_vertex(builder, hull->mesh->positions[g_array_index(hull->corners, guint, i)]);
    for (guint i = 0; i < planes->len; i++) {
        g_autofree ScPolygon *face =
            sc_convex_face((const ScPlane *)planes->data, planes->len, i, NULL);
        for (guint last = 2; face != NULL && last < face->count; last++) {
            const uint32_t a = nearest_corner(hull, face->points[0]);
            const uint32_t b = nearest_corner(hull, face->points[last - 1]);
            const uint32_t c = nearest_corner(hull, face->points[last]);
            if (a != b && b != c && c != a)
                sc_mesh_builder_add_triangle(builder, SC_NO_ID, a, b, c);
        }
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
            points[i].raw[axis] = ((double)mesh->positions[i].raw[axis] - middle.raw[axis]) *
                                  CUBE_SIDE / size.raw[axis];
    }
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint));
    const Hull hull = {mesh, points, corners};
    add_extremes(&hull);
    for (;;) {
        g_autoptr(GArray) planes = planes_of(&hull);
        if (planes == NULL)
            return NULL;
        if (!grow(&hull, planes, max_corners))
            return mesh_of(&hull, planes);
    }
}
