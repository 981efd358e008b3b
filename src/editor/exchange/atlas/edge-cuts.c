/* A triangle is always cut on its longest edge, whichever edge is the reason. That keeps triangles
 * from getting thin, and cuts those that lie on each other, as a terrain's layers do, alike. */
#include "editor/exchange/atlas/edge-cuts.h"

#include "model/geometry/weld.h"

typedef struct {
    gint64 edge; /* the key: the numbers of its two ends */
    guint middle;
} Cut;

typedef struct {
    ScSurfaceSet *set;
    GArray *points;                   /* guint, for each vertex: the same for those in one place */
    GArray *places;                   /* vec3s, for each point */
    GHashTable *by_point, *by_vertex; /* sets of Cut */
} Cutter;

static gint64 edge_key(guint a, guint b)
{
    return (gint64)((guint64)MIN(a, b) << 32U | MAX(a, b));
}

static guint hash_cut(gconstpointer key)
{
    return (guint)((guint64)((const Cut *)key)->edge * 0x9e3779b97f4a7c15U >> 32U);
}

/* The middle that the table has for the edge; it gets `unused` if it had none. */
static guint middle_of(GHashTable *cuts, guint a, guint b, guint unused)
{
    const Cut wanted = {edge_key(a, b), unused};
    const Cut *found = g_hash_table_lookup(cuts, &wanted);
    if (found == NULL)
        g_hash_table_add(cuts, g_memdup2(&wanted, sizeof wanted));
    return found != NULL ? found->middle : unused;
}

static guint point_of(const Cutter *cutter, const ScSurfaceTriangle *triangle, int corner)
{
    return g_array_index(cutter->points, guint, triangle->corners[corner % 3]);
}

static vec3s place_of(const Cutter *cutter, guint point)
{
    return g_array_index(cutter->places, vec3s, point);
}

static bool needs_cut(const Cutter *cutter, const ScSurfaceTriangle *triangle)
{
    const ScSurfaceMaterial *material = triangle->material;
    bool needed = false;
    for (int i = 0; i < 3; i++) {
        const Cut cut = {
            edge_key(point_of(cutter, triangle, i), point_of(cutter, triangle, i + 1))};
        needed |= g_hash_table_contains(cutter->by_point, &cut);
        const vec2s from = sc_surface_vertex(cutter->set, triangle->corners[i])->uv;
        const vec2s to = sc_surface_vertex(cutter->set, triangle->corners[(i + 1) % 3])->uv;
        for (int axis = 0; material->max_span > 0 && axis < 2; axis++)
            needed |=
                fabsf(to.raw[axis] - from.raw[axis]) * sc_surface_texture_size(material, axis) >
                material->max_span;
    }
    return needed;
}

/* Nothing shows of one that has two corners in one place. */
static bool is_collapsed(const Cutter *cutter, const ScSurfaceTriangle *triangle)
{
    bool collapsed = false;
    for (int i = 0; i < 3; i++)
        collapsed |= point_of(cutter, triangle, i) == point_of(cutter, triangle, i + 1);
    return collapsed;
}

/* Edge i runs from corner i to the next. */
static int longest_edge(const Cutter *cutter, const ScSurfaceTriangle *triangle)
{
    int longest = 0;
    float greatest = -1;
    gint64 greatest_key = 0;
    for (int i = 0; i < 3; i++) {
        const guint from = point_of(cutter, triangle, i);
        const guint to = point_of(cutter, triangle, i + 1);
        const float length = glms_vec3_distance2(place_of(cutter, from), place_of(cutter, to));
        if (length > greatest || (length == greatest && edge_key(from, to) > greatest_key)) {
            longest = i;
            greatest = length;
            greatest_key = edge_key(from, to);
        }
    }
    return longest;
}

static uint8_t mean_byte(uint8_t a, uint8_t b)
{
    return (uint8_t)((a + b + 1) / 2);
}

static void add_middle_vertex(const Cutter *cutter, const ScSurfaceTriangle *triangle, int edge)
{
    ScSurfaceSet *set = cutter->set;
    const guint from = point_of(cutter, triangle, edge);
    const guint to = point_of(cutter, triangle, edge + 1);
    const guint point = middle_of(cutter->by_point, from, to, cutter->places->len);
    if (point == cutter->places->len) {
        const vec3s place = glms_vec3_center(place_of(cutter, from), place_of(cutter, to));
        g_array_append_val(cutter->places, place);
    }
    const ScSurfaceVertex a = *sc_surface_vertex(set, triangle->corners[edge]);
    const ScSurfaceVertex b = *sc_surface_vertex(set, triangle->corners[(edge + 1) % 3]);
    const vec3s normal = glms_vec3_add(a.normal, b.normal);
    const ScSurfaceVertex middle = {
        glms_vec3_center(a.position, b.position),
        glms_vec3_norm2(normal) > 0 ? glms_vec3_normalize(normal) : a.normal,
        glms_vec2_scale(glms_vec2_add(a.uv, b.uv), 0.5F), set->colors->len};
    g_array_append_val(set->vertices, middle);
    g_array_append_val(cutter->points, point);
    for (guint frame = 0; frame < triangle->batch->frame_count; frame++) {
        const ScRgba first = g_array_index(set->colors, ScRgba, a.colors + frame);
        const ScRgba second = g_array_index(set->colors, ScRgba, b.colors + frame);
        const ScRgba mean = {mean_byte(first.r, second.r), mean_byte(first.g, second.g),
                             mean_byte(first.b, second.b), mean_byte(first.a, second.a)};
        g_array_append_val(set->colors, mean);
    }
}

static void cut_triangle(const Cutter *cutter, guint index)
{
    ScSurfaceSet *set = cutter->set;
    ScSurfaceTriangle *triangle = sc_surface_triangle(set, index);
    const int edge = longest_edge(cutter, triangle);
    const int next = (edge + 1) % 3;
    const guint middle = middle_of(cutter->by_vertex, triangle->corners[edge],
                                   triangle->corners[next], set->vertices->len);
    if (middle == set->vertices->len)
        add_middle_vertex(cutter, triangle, edge);
    ScSurfaceTriangle other = *triangle;
    triangle->corners[next] = other.corners[edge] = middle;
    g_array_append_val(set->triangles, other);
}

static void weld(const Cutter *cutter)
{
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE, cutter->set->vertices->len);
    for (guint i = 0; i < cutter->set->vertices->len; i++) {
        const vec3s position = sc_surface_vertex(cutter->set, i)->position;
        const guint point = sc_welder_add(welder, position);
        g_array_append_val(cutter->points, point);
        if (point == cutter->places->len)
            g_array_append_val(cutter->places, position);
    }
}

bool sc_cut_long_edges(ScSurfaceSet *set, guint max_cuts)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(vec3s));
    g_autoptr(GHashTable) by_point = g_hash_table_new_full(hash_cut, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) by_vertex = g_hash_table_new_full(hash_cut, g_int64_equal, g_free, NULL);
    const Cutter cutter = {set, points, places, by_point, by_vertex};
    weld(&cutter);
    g_autoptr(GArray) before = g_array_copy(set->triangles);
    const guint limit = before->len + max_cuts;
    /* A new cut may be on the edge of a triangle that the pass has already left behind. */
    for (guint count = 0; count != set->triangles->len && set->triangles->len <= limit;) {
        count = set->triangles->len;
        for (guint i = 0; i < set->triangles->len && set->triangles->len <= limit;) {
            const ScSurfaceTriangle *triangle = sc_surface_triangle(set, i);
            if (needs_cut(&cutter, triangle) && !is_collapsed(&cutter, triangle))
                cut_triangle(&cutter, i);
            else
                i++;
        }
    }
    if (set->triangles->len <= limit)
        return true;
    g_array_unref(set->triangles);
    set->triangles = g_steal_pointer(&before);
    return false;
}
