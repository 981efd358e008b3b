#include "editor/exchange/reduce/collapse.h"

/* In cells: how far a point of a straight outline may be off it, and the least width of a new
 * triangle. */
#define LINE_SLACK 3e-4F
#define MIN_WIDTH 4e-3F
/* The error allowed rises in this many steps, so that what costs least goes first. */
#define ROUNDS 6
/* In bytes: what floats lose of an interpolated colour. */
#define COLOR_ROUNDING 0.01F

/* A place whose colours are to stay, in the list of the triangle that now covers it: the middle of
 * an edge of the whole mesh, or a removed vertex, which is both ends. */
typedef struct {
    uint32_t ends[2];
    uint32_t next;
} Sample;

typedef struct {
    ScWeldedMesh *mesh;
    const ScChart *charts;
    GArray *samples;        /* Sample */
    uint32_t *first_sample; /* of each triangle */
    float *costs;           /* of each point: the least error that was found, or 0 if not known */
    uint32_t *changed_in;   /* of each point: the last pass that changed one of its triangles */
    uint32_t pass;
} Collapser;

/* A triangle round the point, whose other corners are `next` and `previous`. */
typedef struct {
    uint32_t corner, chart;
    uint32_t next, previous;
} Sector;

typedef struct {
    uint32_t point;
    Sector sectors[SC_MAX_VALENCE];
    guint count;
} Fan;

/* A triangle as it would be. A corner's weight at a place is its slope times the way there from
 * the first corner, plus 1 for the first. */
typedef struct {
    uint32_t corner, chart;
    uint32_t vertices[3];
    vec3s origin, slopes[2];
} Moved;

typedef struct {
    Moved triangles[SC_MAX_VALENCE];
    guint count;
} MovedFan;

static bool gather_fan(const ScWeldedMesh *mesh, uint32_t point, Fan *fan)
{
    uint32_t corners[SC_MAX_VALENCE];
    fan->point = point;
    if (!sc_welded_corners(mesh, point, corners, &fan->count))
        return false;
    for (guint i = 0; i < fan->count; i++) {
        const ScWeldedTriangle *triangle = &mesh->triangles[corners[i] / 3];
        fan->sectors[i] =
            (Sector){corners[i], triangle->chart, triangle->points[(corners[i] + 1) % 3],
                     triangle->points[(corners[i] + 2) % 3]};
    }
    return fan->count > 0;
}

static bool lies_between(vec3s point, vec3s a, vec3s b)
{
    const vec3s to_a = glms_vec3_sub(a, point);
    const vec3s to_b = glms_vec3_sub(b, point);
    return glms_vec3_dot(to_a, to_b) < 0 &&
           glms_vec3_norm(glms_vec3_cross(to_a, to_b)) <= LINE_SLACK * glms_vec3_distance(a, b);
}

static void add_once(uint32_t *list, guint *count, uint32_t point)
{
    for (guint i = 0; i < *count; i++) {
        if (list[i] == point)
            return;
    }
    list[(*count)++] = point;
}

/* The neighbours that the point may move onto, nearest first. */
static guint list_targets(const ScWeldedMesh *mesh, const Fan *fan, uint32_t *targets)
{
    guint count = 0;
    for (guint i = 0; i < fan->count && count <= 2; i++) {
        const Sector *sector = &fan->sectors[i];
        bool joined[] = {false, false};
        for (const Sector *other = fan->sectors; other < fan->sectors + fan->count; other++) {
            joined[0] |= other->chart == sector->chart && other->previous == sector->next;
            joined[1] |= other->chart == sector->chart && other->next == sector->previous;
        }
        if (!joined[0])
            add_once(targets, &count, sector->next);
        if (!joined[1])
            add_once(targets, &count, sector->previous);
    }
    const vec3s *points = mesh->points;
    const vec3s place = points[fan->point];
    if (count > 0 && !(count == 2 && lies_between(place, points[targets[0]], points[targets[1]])))
        return 0;
    const bool inside = count == 0;
    for (guint i = 0; inside && i < fan->count; i++)
        add_once(targets, &count, fan->sectors[i].next);
    for (guint i = 1; i < count; i++) {
        const uint32_t target = targets[i];
        const float distance = glms_vec3_distance2(place, points[target]);
        guint at = i;
        for (; at > 0 && glms_vec3_distance2(place, points[targets[at - 1]]) > distance; at--)
            targets[at] = targets[at - 1];
        targets[at] = target;
    }
    return count;
}

/* The vertex that a chart has at the target, or SC_NO_INDEX if it does not reach there. */
static uint32_t vertex_at(const ScWeldedMesh *mesh, const Fan *fan, uint32_t chart, uint32_t target)
{
    for (const Sector *sector = fan->sectors; sector < fan->sectors + fan->count; sector++) {
        if (sector->chart == chart && (sector->next == target || sector->previous == target))
            return mesh->triangles[sector->corner / 3]
                .vertices[(sector->corner + (sector->next == target ? 1 : 2)) % 3];
    }
    return SC_NO_INDEX;
}

/* False if a triangle would turn over or be too thin. */
static bool move_fan(const Collapser *collapser, const Fan *fan, uint32_t target, MovedFan *moved)
{
    const ScWeldedMesh *mesh = collapser->mesh;
    const vec3s origin = mesh->points[target];
    moved->count = 0;
    for (const Sector *sector = fan->sectors; sector < fan->sectors + fan->count; sector++) {
        if (sector->next == target || sector->previous == target)
            continue;
        const vec3s normal = collapser->charts[sector->chart].normal;
        const vec3s sides[] = {glms_vec3_sub(mesh->points[sector->next], origin),
                               glms_vec3_sub(mesh->points[sector->previous], origin)};
        const float doubled_area = glms_vec3_dot(glms_vec3_cross(sides[0], sides[1]), normal);
        const float longest2 = MAX(MAX(glms_vec3_norm2(sides[0]), glms_vec3_norm2(sides[1])),
                                   glms_vec3_distance2(sides[0], sides[1]));
        const uint32_t vertex = vertex_at(mesh, fan, sector->chart, target);
        if (vertex == SC_NO_INDEX || doubled_area < MIN_WIDTH * sqrtf(longest2))
            return false;
        const uint32_t *own = mesh->triangles[sector->corner / 3].vertices;
        moved->triangles[moved->count++] =
            (Moved){sector->corner,
                    sector->chart,
                    {vertex, own[(sector->corner + 1) % 3], own[(sector->corner + 2) % 3]},
                    origin,
                    {glms_vec3_divs(glms_vec3_cross(sides[1], normal), doubled_area),
                     glms_vec3_divs(glms_vec3_cross(normal, sides[0]), doubled_area)}};
    }
    return true;
}

/* The triangle of the chart that a sample lies deepest in, or NULL if the chart has none left. */
static const Moved *locate(const ScWeldedMesh *mesh, const MovedFan *moved, uint32_t chart,
                           const Sample *sample, vec3s *weights)
{
    const vec3s place = glms_vec3_center(mesh->points[mesh->vertices[sample->ends[0]].point],
                                         mesh->points[mesh->vertices[sample->ends[1]].point]);
    const Moved *best = NULL;
    float deepest = -INFINITY;
    for (const Moved *each = moved->triangles;
         each < moved->triangles + moved->count && deepest < 0; each++) {
        const vec3s way = glms_vec3_sub(place, each->origin);
        const float second = glms_vec3_dot(each->slopes[0], way);
        const float third = glms_vec3_dot(each->slopes[1], way);
        const float depth = MIN(1 - second - third, MIN(second, third));
        if (each->chart == chart && depth > deepest) {
            best = each;
            deepest = depth;
            *weights = sc_vec3(1 - second - third, second, third);
        }
    }
    return best;
}

static const uint8_t *bytes_of(const ScWeldedMesh *mesh, uint32_t vertex)
{
    return (const uint8_t *)&mesh->colors[mesh->vertices[vertex].colors];
}

static float error_at(const ScWeldedMesh *mesh, const MovedFan *moved, uint32_t chart,
                      const Sample *sample)
{
    vec3s weights = {0};
    const Moved *triangle = locate(mesh, moved, chart, sample, &weights);
    if (triangle == NULL)
        return INFINITY;
    const guint frames =
        sc_welded_tile(mesh, mesh->vertices[sample->ends[0]].tile)->batch->frame_count;
    const uint8_t *ends[] = {bytes_of(mesh, sample->ends[0]), bytes_of(mesh, sample->ends[1])};
    const uint8_t *first = bytes_of(mesh, triangle->vertices[0]);
    const uint8_t *second = bytes_of(mesh, triangle->vertices[1]);
    const uint8_t *third = bytes_of(mesh, triangle->vertices[2]);
    float error = 0;
    for (size_t i = 0; i < frames * sizeof(ScRgba); i++) {
        const float off = fabsf(weights.x * first[i] + weights.y * second[i] +
                                weights.z * third[i] - (float)(ends[0][i] + ends[1][i]) / 2);
        error = MAX(error, off);
    }
    return error - COLOR_ROUNDING;
}

static Sample *sample_at(const Collapser *collapser, uint32_t index)
{
    return &g_array_index(collapser->samples, Sample, index);
}

/* Whether an earlier sector has the same vertex in the same chart. */
static bool repeats_vertex(const ScWeldedMesh *mesh, const Fan *fan, guint index)
{
    const Sector *own = &fan->sectors[index];
    const uint32_t vertex = mesh->triangles[own->corner / 3].vertices[own->corner % 3];
    for (const Sector *other = fan->sectors; other < own; other++) {
        if (other->chart == own->chart &&
            mesh->triangles[other->corner / 3].vertices[other->corner % 3] == vertex)
            return true;
    }
    return false;
}

/* Stops as soon as it is over `limit`. */
static float error_of(const Collapser *collapser, const Fan *fan, const MovedFan *moved,
                      float limit)
{
    const ScWeldedMesh *mesh = collapser->mesh;
    float worst = 0;
    for (guint i = 0; i < fan->count && worst <= limit; i++) {
        const Sector *sector = &fan->sectors[i];
        const uint32_t triangle = sector->corner / 3;
        const uint32_t own = mesh->triangles[triangle].vertices[sector->corner % 3];
        if (!repeats_vertex(mesh, fan, i))
            worst = fmaxf(worst, error_at(mesh, moved, sector->chart, &(Sample){{own, own}}));
        for (uint32_t each = collapser->first_sample[triangle];
             each != SC_NO_INDEX && worst <= limit; each = sample_at(collapser, each)->next) {
            const float error = error_at(mesh, moved, sector->chart, sample_at(collapser, each));
            worst = MAX(worst, error);
        }
    }
    return worst;
}

static void hand_samples_on(const Collapser *collapser, const Fan *fan, const MovedFan *moved)
{
    const ScWeldedMesh *mesh = collapser->mesh;
    uint32_t lists[SC_MAX_VALENCE];
    for (guint i = 0; i < fan->count; i++) {
        const uint32_t corner = fan->sectors[i].corner;
        lists[i] = collapser->first_sample[corner / 3];
        collapser->first_sample[corner / 3] = SC_NO_INDEX;
        if (repeats_vertex(mesh, fan, i))
            continue;
        const uint32_t vertex = mesh->triangles[corner / 3].vertices[corner % 3];
        const Sample own = {{vertex, vertex}, lists[i]};
        lists[i] = collapser->samples->len;
        g_array_append_val(collapser->samples, own);
    }
    for (guint i = 0; i < fan->count; i++) {
        while (lists[i] != SC_NO_INDEX) {
            const uint32_t index = lists[i];
            Sample *sample = sample_at(collapser, index);
            vec3s weights;
            const Moved *holder = locate(mesh, moved, fan->sectors[i].chart, sample, &weights);
            lists[i] = sample->next;
            sample->next = collapser->first_sample[holder->corner / 3];
            collapser->first_sample[holder->corner / 3] = index;
        }
    }
}

static void collapse(const Collapser *collapser, const Fan *fan, uint32_t target,
                     const MovedFan *moved)
{
    const ScWeldedMesh *mesh = collapser->mesh;
    hand_samples_on(collapser, fan, moved);
    for (const Sector *sector = fan->sectors; sector < fan->sectors + fan->count; sector++) {
        mesh->triangles[sector->corner / 3].removed =
            sector->next == target || sector->previous == target;
        collapser->costs[sector->next] = collapser->costs[sector->previous] = 0;
        collapser->changed_in[sector->next] = collapser->pass;
        collapser->changed_in[sector->previous] = collapser->pass;
    }
    for (const Moved *each = moved->triangles; each < moved->triangles + moved->count; each++) {
        ScWeldedTriangle *triangle = &mesh->triangles[each->corner / 3];
        triangle->points[each->corner % 3] = target;
        triangle->vertices[each->corner % 3] = each->vertices[0];
        mesh->next_corner[each->corner] = mesh->first_corner[target];
        mesh->first_corner[target] = each->corner;
    }
    mesh->first_corner[fan->point] = SC_NO_INDEX;
}

static bool try_to_remove(const Collapser *collapser, uint32_t point, float allowed)
{
    Fan fan;
    MovedFan moved;
    uint32_t targets[SC_MAX_VALENCE];
    const guint count =
        gather_fan(collapser->mesh, point, &fan) ? list_targets(collapser->mesh, &fan, targets) : 0;
    float *least = &collapser->costs[point];
    *least = INFINITY;
    for (guint i = 0; i < count; i++) {
        if (!move_fan(collapser, &fan, targets[i], &moved))
            continue;
        /* Over `allowed` this is only a lower bound, which does for knowing when to try again. */
        const float error = error_of(collapser, &fan, &moved, allowed);
        if (error <= allowed) {
            collapse(collapser, &fan, targets[i], &moved);
            *least = INFINITY;
            return true;
        }
        *least = MIN(*least, error);
    }
    return false;
}

/* Neighbours of a removed point wait for the next pass, so that triangles grow evenly. */
static bool run_pass(Collapser *collapser, float allowed)
{
    bool any = false;
    collapser->pass++;
    for (uint32_t point = 0; point < collapser->mesh->point_count; point++) {
        if (collapser->costs[point] <= allowed && collapser->changed_in[point] != collapser->pass)
            any |= try_to_remove(collapser, point, allowed);
    }
    return any;
}

/* Where light changes steeply, a new edge can be right at every vertex and still cut across the
 * border of a shadow. Returns the first of a triangle's samples. */
static uint32_t sample_edges(const ScWeldedMesh *mesh, const ScWeldedTriangle *triangle,
                             float max_error, GArray *samples)
{
    const uint32_t *vertices = triangle->vertices;
    bool steep = false;
    for (int i = 0; i < 3; i++)
        steep |= (float)sc_welded_color_gap(mesh, vertices[i], vertices[(i + 1) % 3]) > max_error;
    uint32_t first = SC_NO_INDEX;
    for (int i = 0; steep && i < 3; i++) {
        const Sample sample = {{vertices[i], vertices[(i + 1) % 3]}, first};
        /* The triangle on the other side has it the other way round. */
        if (triangle->points[i] < triangle->points[(i + 1) % 3]) {
            first = samples->len;
            g_array_append_val(samples, sample);
        }
    }
    return first;
}

bool sc_collapse_edges(ScWeldedMesh *mesh, const GArray *charts, float max_error,
                       ScProgress *progress, GError **error)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_autofree uint32_t *first_sample = g_new(uint32_t, mesh->triangle_count + 1);
    g_autofree float *costs = g_new0(float, mesh->point_count + 1);
    g_autofree uint32_t *changed_in = g_new0(uint32_t, mesh->point_count + 1);
    for (guint i = 0; i < mesh->triangle_count; i++)
        first_sample[i] = sample_edges(mesh, &mesh->triangles[i], max_error, samples);
    Collapser collapser = {mesh,      (const ScChart *)charts->data, samples, first_sample, costs,
                           changed_in};
    for (int round = 1; round <= ROUNDS; round++) {
        while (run_pass(&collapser, max_error * (float)round / ROUNDS)) {
            if (sc_progress_cancelled(progress, error))
                return false;
        }
        sc_progress_set(progress, (double)round / ROUNDS);
    }
    return true;
}
