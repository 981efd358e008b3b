#include "editor/budget/view-counts.h"

#include "editor/threads/parallel.h"

#define VIEWPOINTS_PER_TASK 8
#define HIGH_PERCENTILE 95

typedef struct {
    const ScConsoleMesh *mesh;
    const ScViewpoints *viewpoints;
    float draw_distance;
    float ahead_x[SC_HEADINGS], ahead_z[SC_HEADINGS];
    guint *counts;
} Counting;

/* Adds 1 for each heading unless all corners lie beyond one side of its view. It has no branches,
 * so that the compiler does several headings at once. */
static void count_in_views(const Counting *counting, const vec3s corners[3], vec3s eye,
                           guint *restrict counts)
{
    int outside[SC_HEADINGS];
    for (int heading = 0; heading < SC_HEADINGS; heading++)
        outside[heading] = ~0;
    for (int corner = 0; corner < 3; corner++) {
        const float x = corners[corner].x - eye.x;
        const float y = (corners[corner].y - eye.y) * (1 / SC_VIEW_HALF_HEIGHT);
        const float z = corners[corner].z - eye.z;
        for (int heading = 0; heading < SC_HEADINGS; heading++) {
            const float depth = x * counting->ahead_x[heading] + z * counting->ahead_z[heading];
            const float right = (z * counting->ahead_x[heading] - x * counting->ahead_z[heading]) *
                                (1 / SC_VIEW_HALF_WIDTH);
            outside[heading] &= (right > depth) | (-right > depth) << 1 | (y > depth) << 2 |
                                (-y > depth) << 3 | (depth < 0) << 4;
        }
    }
    for (int heading = 0; heading < SC_HEADINGS; heading++)
        counts[heading] += outside[heading] == 0;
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

static void count_cluster(const Counting *counting, const ScTriangleCluster *cluster, vec3s eye,
                          float reach, guint *counts)
{
    if (squared_distance(&cluster->bounds, eye) > reach * reach)
        return;
    const ScConsoleTriangle *first =
        &g_array_index(counting->mesh->triangles, ScConsoleTriangle, cluster->first);
    for (const ScConsoleTriangle *triangle = first; triangle < first + cluster->count; triangle++) {
        const vec3s *corners = triangle->corners;
        if (glms_vec3_dot(triangle->normal, glms_vec3_sub(eye, corners[0])) >= 0 &&
            squared_distance(&triangle->bounds, eye) <= reach * reach)
            count_in_views(counting, corners, eye, counts);
    }
}

static void count_range(size_t first, size_t end, gpointer data)
{
    const Counting *counting = data;
    const GArray *clusters = counting->mesh->clusters;
    for (size_t index = first; index < end; index++) {
        const ScViewpoint *viewpoint = sc_viewpoint_at(counting->viewpoints, index);
        const float reach = sc_viewpoint_reach(viewpoint, counting->draw_distance);
        guint *counts = counting->counts + index * SC_HEADINGS;
        for (guint i = 0; i < clusters->len; i++) {
            const ScTriangleCluster *cluster = &g_array_index(clusters, ScTriangleCluster, i);
            if (cluster->sky_of == SC_NO_ID &&
                sc_region_is_drawn(viewpoint->drawn, cluster->region))
                count_cluster(counting, cluster, viewpoint->eye, reach, counts);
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
