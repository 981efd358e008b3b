#include "editor/budget/view-counts.h"

#include "editor/threads/parallel.h"

#define VIEWPOINTS_PER_TASK 32
#define BOX_CORNERS 8
#define HIGH_PERCENTILE 95

typedef struct {
    const ScConsoleMesh *mesh;
    const ScViewpoints *viewpoints;
    float draw_distance;
    float ahead_x[SC_HEADINGS], ahead_z[SC_HEADINGS];
    guint *counts;
} Counting;

/* For each heading, a bit for each side of its view that points lie beyond. */
typedef struct {
    int all[SC_HEADINGS], any[SC_HEADINGS];
} Outcodes;

/* It has no branches, so that the compiler does several headings at once. */
static inline Outcodes outcodes_of(const Counting *counting, const vec3s *points, int count,
                                   vec3s eye)
{
    Outcodes codes = {0};
    for (int heading = 0; heading < SC_HEADINGS; heading++)
        codes.all[heading] = ~0;
    for (int i = 0; i < count; i++) {
        const float x = points[i].x - eye.x;
        const float y = (points[i].y - eye.y) * (1 / SC_VIEW_HALF_HEIGHT);
        const float z = points[i].z - eye.z;
        for (int heading = 0; heading < SC_HEADINGS; heading++) {
            const float depth = x * counting->ahead_x[heading] + z * counting->ahead_z[heading];
            const float right = (z * counting->ahead_x[heading] - x * counting->ahead_z[heading]) *
                                (1 / SC_VIEW_HALF_WIDTH);
            const int code = (right > depth) | (-right > depth) << 1 | (y > depth) << 2 |
                             (-y > depth) << 3 | (depth < 0) << 4;
            codes.all[heading] &= code;
            codes.any[heading] |= code;
        }
    }
    return codes;
}

static void add_unless_outside(guint *counts, const Outcodes *codes, guint triangles)
{
    for (int heading = 0; heading < SC_HEADINGS; heading++)
        counts[heading] += codes->all[heading] == 0 ? triangles : 0;
}

static float squared_distance(const ScBounds *bounds, vec3s eye)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float gap =
            eye.raw[axis] - CLAMP(eye.raw[axis], bounds->min.raw[axis], bounds->max.raw[axis]);
        sum += gap * gap;
    }
    return sum;
}

static bool faces(const ScConsoleTriangle *triangle, vec3s eye)
{
    return glms_vec3_dot(triangle->normal, glms_vec3_sub(eye, triangle->corners[0])) >= 0;
}

static void count_cluster(const Counting *counting, const ScTriangleCluster *cluster, vec3s eye,
                          float reach, guint *counts)
{
    if (squared_distance(&cluster->bounds, eye) > reach * reach)
        return;
    vec3s corners[BOX_CORNERS];
    bool within_reach = true;
    for (int i = 0; i < BOX_CORNERS; i++) {
        corners[i] = sc_bounds_corner(cluster->bounds, i);
        within_reach &= glms_vec3_distance2(corners[i], eye) <= reach * reach;
    }
    const Outcodes box = outcodes_of(counting, corners, BOX_CORNERS, eye);
    bool straddles = false;
    for (int heading = 0; heading < SC_HEADINGS; heading++)
        straddles |= box.all[heading] == 0 && box.any[heading] != 0;
    const ScConsoleTriangle *first =
        &g_array_index(counting->mesh->triangles, ScConsoleTriangle, cluster->first);
    const ScConsoleTriangle *end = first + cluster->count;
    /* Most clusters are wholly in or out of each view, which leaves only back faces to cull. */
    if (within_reach && !straddles) {
        guint facing = 0;
        for (const ScConsoleTriangle *triangle = first; triangle < end; triangle++)
            facing += faces(triangle, eye);
        add_unless_outside(counts, &box, facing);
        return;
    }
    for (const ScConsoleTriangle *triangle = first; triangle < end; triangle++) {
        if (!faces(triangle, eye) ||
            (!within_reach && squared_distance(&triangle->bounds, eye) > reach * reach))
            continue;
        const Outcodes codes = outcodes_of(counting, triangle->corners, 3, eye);
        add_unless_outside(counts, &codes, 1);
    }
}

static void count_range(size_t first, size_t end, gpointer data)
{
    const Counting *counting = data;
    const GArray *clusters = counting->mesh->clusters;
    /* In this order a cluster's triangles stay in the cache. */
    for (guint i = 0; i < clusters->len; i++) {
        const ScTriangleCluster *cluster = &g_array_index(clusters, ScTriangleCluster, i);
        for (size_t index = first; index < end; index++) {
            const ScViewpoint *viewpoint = sc_viewpoint_at(counting->viewpoints, index);
            guint *counts = counting->counts + index * SC_HEADINGS;
            if (cluster->sky_of == SC_NO_ID &&
                sc_region_is_drawn(viewpoint->drawn, cluster->region))
                count_cluster(counting, cluster, viewpoint->eye,
                              sc_viewpoint_reach(viewpoint, counting->draw_distance), counts);
            else if (cluster->sky_of != SC_NO_ID && cluster->sky_of == viewpoint->zone)
                count_cluster(counting, cluster, glms_vec3_zero(), INFINITY, counts);
        }
    }
}

static int compare_counts(gconstpointer a, gconstpointer b, gpointer counts)
{
    const guint first = ((const guint *)counts)[*(const guint *)a];
    const guint second = ((const guint *)counts)[*(const guint *)b];
    return (first > second) - (first < second);
}

void sc_view_counts_summarise(ScViewCounts *result, const ScViewpoints *viewpoints)
{
    guint *counts = (guint *)result->counts->data;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    guint64 total = 0;
    for (guint view = 0; view < result->counts->len; view++) {
        g_array_append_val(order, view);
        total += sc_viewpoint_at(viewpoints, view / SC_HEADINGS)->weight;
    }
    g_array_sort_with_data(order, compare_counts, counts);
    guint64 below = 0;
    for (guint i = 0; i < order->len; i++) {
        result->worst = g_array_index(order, guint, i);
        result->max = counts[result->worst];
        result->median = 2 * below < total ? result->max : result->median;
        result->p95 = 100 * below < HIGH_PERCENTILE * total ? result->max : result->p95;
        below += sc_viewpoint_at(viewpoints, result->worst / SC_HEADINGS)->weight;
    }
}

bool sc_count_views(const ScConsoleMesh *mesh, const ScViewpoints *viewpoints, float draw_distance,
                    ScViewCounts *result, ScProgress *progress, GError **error)
{
    sc_view_counts_clear(result);
    result->counts = g_array_new(FALSE, TRUE, sizeof(guint));
    g_array_set_size(result->counts, viewpoints->list->len * SC_HEADINGS);
    Counting counting = {mesh, viewpoints, draw_distance, .counts = (guint *)result->counts->data};
    for (int heading = 0; heading < SC_HEADINGS; heading++) {
        counting.ahead_x[heading] = sc_heading_direction(heading).x;
        counting.ahead_z[heading] = sc_heading_direction(heading).z;
    }
    if (!sc_parallel_for(viewpoints->list->len, VIEWPOINTS_PER_TASK, 0, count_range, &counting,
                         progress, error))
        return false;
    sc_view_counts_summarise(result, viewpoints);
    return true;
}

void sc_view_counts_clear(ScViewCounts *counts)
{
    g_clear_pointer(&counts->counts, g_array_unref);
    *counts = (ScViewCounts){0};
}

guint sc_view_counts_at(const ScViewCounts *counts, guint viewpoint)
{
    guint highest = 0;
    for (guint view = viewpoint * SC_HEADINGS; view < (viewpoint + 1) * SC_HEADINGS; view++)
        highest = MAX(highest, g_array_index(counts->counts, guint, view));
    return highest;
}
