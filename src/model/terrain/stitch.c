#include "model/terrain/stitch.h"

#include "model/geometry/weld.h"

/* In cells. Welding moves a corner by up to the first on each axis. */
#define SAME_PLACE 1e-4F
#define ON_EDGE 3e-4F

typedef struct {
    GArray *polygons; /* ScCutPolygon; NULL for a square that is whole */
    GArray *points;   /* guint: the welder's numbers of their corners, one after the other */
} Square;

typedef struct {
    const ScTerrain *terrain;
    ScTerrainCuts *cuts;
    ScTerrainRange range; /* with a square more on each side, whose corners count too */
    Square *squares;
    ScWelder *welder;
    GArray *triangles;
} Stitching;

/* A corner of another polygon that lies on an edge. */
typedef struct {
    float along;
    guint point;
} Stop;

static Square *square_at(const Stitching *stitching, int x, int z)
{
    const ScTerrainRange *range = &stitching->range;
    return &stitching->squares[(z - range->first_z) * (range->last_x - range->first_x + 1) + x -
                               range->first_x];
}

static void add_whole_square(const ScTerrain *terrain, int x, int z, GArray *triangles)
{
    if (sc_terrain_square_flags(terrain, x, z) & SC_SQUARE_HOLE)
        return;
    ScTerrainVertex corners[2][3];
    sc_terrain_triangles(terrain, x, z, corners);
    ScTerrainTriangle halves[2];
    for (int half = 0; half < 2; half++) {
        halves[half] = (ScTerrainTriangle){.x = x, .z = z};
        memcpy(halves[half].whole, corners[half], sizeof corners[half]);
        for (int i = 0; i < 3; i++)
            halves[half].corners[i] =
                sc_terrain_own_vertex(terrain, corners[half][i].x, corners[half][i].z);
    }
    g_array_append_vals(triangles, halves, 2);
}

static void cut_square(const Stitching *stitching, int x, int z)
{
    Square *square = square_at(stitching, x, z);
    square->polygons = sc_terrain_cut_square(stitching->cuts, x, z);
    if (square->polygons == NULL)
        return;
    /* First, so that they stay exactly where the whole squares next to them have them. */
    for (int i = 0; i < 4; i++)
        sc_welder_add(stitching->welder,
                      sc_terrain_own_vertex(stitching->terrain, x + i % 2, z + i / 2));
    square->points = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < square->polygons->len; i++) {
        const ScPolygon *polygon = g_array_index(square->polygons, ScCutPolygon, i).polygon;
        for (guint each = 0; each < polygon->count; each++) {
            const guint point =
                sc_welder_add(stitching->welder, sc_point_to_cells(polygon->points[each]));
            g_array_append_val(square->points, point);
        }
    }
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

/* The points (guint) that are in a square or on its sides, each once. */
static GArray *points_near(const Stitching *stitching, int x, int z)
{
    const ScTerrainRange *range = &stitching->range;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint));
    for (int row = MAX(z - 1, range->first_z); row <= MIN(z + 1, range->last_z); row++) {
        for (int column = MAX(x - 1, range->first_x); column <= MIN(x + 1, range->last_x);
             column++) {
            const GArray *points = square_at(stitching, column, row)->points;
            if (points != NULL)
                g_array_append_vals(all, points->data, points->len);
        }
    }
    g_array_sort(all, compare_numbers);
    const float spacing = stitching->terrain->spacing;
    const float reach = spacing / 2 + SC_WELD_DISTANCE;
    const guint *numbers = (const guint *)all->data;
    GArray *near = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < all->len; i++) {
        const vec3s place = sc_welder_position(stitching->welder, numbers[i]);
        if ((i == 0 || numbers[i] != numbers[i - 1]) &&
            fabsf(place.x - ((float)x + 0.5F) * spacing) <= reach &&
            fabsf(place.z - ((float)z + 0.5F) * spacing) <= reach)
            g_array_append_val(near, numbers[i]);
    }
    return near;
}

static int compare_stops(gconstpointer a, gconstpointer b)
{
    const float first = ((const Stop *)a)->along;
    const float second = ((const Stop *)b)->along;
    return (first > second) - (first < second);
}

/* Adds to `outline` (vec3s) the start of an edge and the points that lie on it. */
static void add_edge(const Stitching *stitching, const GArray *near, guint from, guint to,
                     GArray *outline)
{
    const vec3s start = sc_welder_position(stitching->welder, from);
    const vec3s line = glms_vec3_sub(sc_welder_position(stitching->welder, to), start);
    g_array_append_val(outline, start);
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    for (guint i = 0; i < near->len; i++) {
        const guint point = g_array_index(near, guint, i);
        const vec3s offset = glms_vec3_sub(sc_welder_position(stitching->welder, point), start);
        const Stop stop = {glms_vec3_dot(offset, line) / glms_vec3_norm2(line), point};
        if (point != from && point != to && stop.along > 0 && stop.along < 1 &&
            glms_vec3_distance(offset, glms_vec3_scale(line, stop.along)) < ON_EDGE)
            g_array_append_val(stops, stop);
    }
    g_array_sort(stops, compare_stops);
    for (guint i = 0; i < stops->len; i++) {
        const vec3s place =
            sc_welder_position(stitching->welder, g_array_index(stops, Stop, i).point);
        g_array_append_val(outline, place);
    }
}

/* A fan from a corner, or from the middle where corners lie in a line. */
static void add_fan(const Stitching *stitching, ScTerrainTriangle triangle, const GArray *outline,
                    bool from_middle)
{
    const vec3s *points = (const vec3s *)outline->data;
    const guint count = outline->len;
    triangle.corners[0] = from_middle ? glms_vec3_zero() : points[0];
    for (guint i = 0; from_middle && i < count; i++)
        triangle.corners[0] = sc_vec3_step(triangle.corners[0], points[i], 1.0F / (float)count);
    for (guint i = from_middle ? 0 : 1; i < (from_middle ? count : count - 1); i++) {
        triangle.corners[1] = points[i];
        triangle.corners[2] = points[(i + 1) % count];
        g_array_append_val(stitching->triangles, triangle);
    }
}

static void add_cut_square(const Stitching *stitching, const Square *square, int x, int z)
{
    g_autoptr(GArray) near = points_near(stitching, x, z);
    g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(vec3s));
    const guint *points = (const guint *)square->points->data;
    ScTerrainVertex corners[2][3];
    sc_terrain_triangles(stitching->terrain, x, z, corners);
    for (guint i = 0; i < square->polygons->len; i++) {
        const ScCutPolygon *cut = &g_array_index(square->polygons, ScCutPolygon, i);
        const guint count = cut->polygon->count;
        if (!sc_terrain_cuts_spend(stitching->cuts, (size_t)count * near->len))
            return;
        g_array_set_size(outline, 0);
        guint edges = 0;
        for (guint each = 0; each < count; each++) {
            if (points[each] == points[(each + 1) % count])
                continue;
            add_edge(stitching, near, points[each], points[(each + 1) % count], outline);
            edges++;
        }
        points += count;
        ScTerrainTriangle triangle = {.x = x, z, .brush = cut->brush, cut->face};
        memcpy(triangle.whole, corners[cut->half], sizeof triangle.whole);
        if (edges >= 3)
            add_fan(stitching, triangle, outline, outline->len > edges);
    }
}

GArray *sc_terrain_stitch(const ScTerrain *terrain, ScTerrainCuts *cuts, ScTerrainRange squares)
{
    const ScTerrainRange range = {MAX(squares.first_x - 1, 0), MAX(squares.first_z - 1, 0),
                                  MIN(squares.last_x + 1, terrain->columns - 2),
                                  MIN(squares.last_z + 1, terrain->rows - 2)};
    const int across = range.last_x - range.first_x + 1;
    const int count = across * (range.last_z - range.first_z + 1);
    const bool is_cut = sc_terrain_cuts_focus(cuts, range);
    g_autofree Square *all = g_new0(Square, count);
    g_autoptr(ScWelder) welder = is_cut ? sc_welder_new(SAME_PLACE, 0) : NULL;
    g_autoptr(GArray) triangles =
        g_array_sized_new(FALSE, FALSE, sizeof(ScTerrainTriangle), 2 * count);
    const Stitching stitching = {terrain, cuts, range, all, welder, triangles};
    for (int i = 0; is_cut && i < count; i++)
        cut_square(&stitching, range.first_x + i % across, range.first_z + i / across);
    for (int z = squares.first_z; z <= squares.last_z; z++) {
        for (int x = squares.first_x; x <= squares.last_x; x++) {
            const Square *square = square_at(&stitching, x, z);
            if (square->polygons != NULL)
                add_cut_square(&stitching, square, x, z);
            else
                add_whole_square(terrain, x, z, triangles);
        }
    }
    for (int i = 0; i < count; i++) {
        g_clear_pointer(&all[i].polygons, g_array_unref);
        g_clear_pointer(&all[i].points, g_array_unref);
    }
    return sc_terrain_cuts_spend(cuts, 0) ? g_steal_pointer(&triangles) : NULL;
}
