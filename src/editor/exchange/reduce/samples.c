#include "editor/exchange/reduce/samples.h"

/* In cells: the least width of a new triangle, and what rounding may put a flat face off by. */
#define MIN_WIDTH 4e-3F
#define PLANE_ROUNDING 1e-3F
/* What floats lose of an interpolated colour, in bytes, and of a weight. */
#define COLOR_ROUNDING 0.01F
#define WEIGHT_ROUNDING 1e-4F
/* Stands for a limit of 0 in divisions. */
#define TINY 1e-6F
/* The cosine of the most that a triangle turns in one step. */
#define MAX_TURN 0.7F

static void add_sample(const ScSamples *samples, GArray *all, uint32_t index, guint from, guint to)
{
    const ScWeldedTriangle *triangle = &samples->mesh->triangles[index];
    ScSample sample = {{triangle->vertices[from], triangle->vertices[to]},
                       glms_vec2_lerp(triangle->uvs[from], triangle->uvs[to], 0.5F),
                       .next = samples->first[index]};
    sample.weights.raw[from] += 0.5F;
    sample.weights.raw[to] += 0.5F;
    samples->first[index] = all->len;
    g_array_append_val(all, sample);
}

/* A new edge can be right at every vertex and still cut across the border of a shadow, or a ridge.
 */
static void sample_edges(const ScSamples *samples, GArray *all, uint32_t index)
{
    const ScWeldedTriangle *triangle = &samples->mesh->triangles[index];
    const uint32_t *vertices = triangle->vertices;
    bool needed = !samples->charts[triangle->chart].flat;
    for (int i = 0; i < 3; i++)
        needed = needed ||
                 (float)sc_welded_color_gap(samples->mesh, vertices[i], vertices[(i + 1) % 3]) >
                     samples->limits.light;
    for (guint i = 0; needed && i < 3; i++) {
        /* The triangle on the other side has it the other way round. */
        if (triangle->points[i] < triangle->points[(i + 1) % 3])
            add_sample(samples, all, index, i, (i + 1) % 3);
    }
}

/* Each colour that a chart has at the point gets a sample, also where its vertex is replaced. */
static void sample_point(const ScSamples *samples, GArray *all, uint32_t point)
{
    const ScWeldedMesh *mesh = samples->mesh;
    uint32_t corners[SC_MAX_VALENCE];
    guint count = 0;
    sc_welded_corners(mesh, point, corners, &count);
    for (guint i = 0; i < count; i++) {
        ScWeldedTriangle *triangle = &mesh->triangles[corners[i] / 3];
        uint32_t *vertex = &triangle->vertices[corners[i] % 3];
        uint32_t shared = *vertex;
        int gap = G_MAXINT;
        for (guint earlier = 0; earlier < i && gap > sc_seam_gap(samples->limits); earlier++) {
            const ScWeldedTriangle *other = &mesh->triangles[corners[earlier] / 3];
            if (other->chart != triangle->chart)
                continue;
            shared = other->vertices[corners[earlier] % 3];
            gap = shared == *vertex ? 0 : sc_welded_color_gap(mesh, shared, *vertex);
        }
        if (gap > 0)
            add_sample(samples, all, corners[i] / 3, corners[i] % 3, corners[i] % 3);
        if (gap <= sc_seam_gap(samples->limits))
            *vertex = shared;
    }
}

ScSamples *sc_samples_new(ScWeldedMesh *mesh, const GArray *charts, const ScClearance *clearances,
                          ScReduceLimits limits)
{
    ScSamples *samples = g_new(ScSamples, 1);
    *samples = (ScSamples){mesh, (const ScChart *)charts->data, clearances, limits,
                           .first = g_new(uint32_t, mesh->triangle_count + 1)};
    GArray *all = g_array_new(FALSE, FALSE, sizeof(ScSample));
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        samples->first[i] = SC_NO_INDEX;
        sample_edges(samples, all, i);
    }
    for (uint32_t point = 0; point < mesh->point_count; point++)
        sample_point(samples, all, point);
    samples->all = (ScSample *)g_array_free(all, FALSE);
    return samples;
}

void sc_samples_free(ScSamples *samples)
{
    g_free(samples->all);
    g_free(samples->first);
    g_free(samples);
}

const uint8_t *sc_samples_level_bytes(const ScSamples *samples, uint32_t vertex)
{
    return (const uint8_t *)&samples->mesh->colors[samples->mesh->vertices[vertex].colors];
}

uint8_t *sc_samples_fitted_bytes(const ScSamples *samples, uint32_t vertex)
{
    return (uint8_t *)&samples->mesh->fitted[samples->mesh->vertices[vertex].colors];
}

bool sc_patch_move(ScPatch *patch, const ScWeldedMesh *mesh, uint32_t corner, uint32_t like)
{
    ScMovedTriangle *moved = &patch->moved[patch->moved_count++];
    const ScWeldedTriangle *triangle = &mesh->triangles[corner / 3];
    moved->corner = corner;
    moved->chart = triangle->chart;
    for (guint i = 0; i < 3; i++) {
        const ScWeldedTriangle *source = i == 0 ? &mesh->triangles[like / 3] : triangle;
        const guint at = (i == 0 ? like : corner + i) % 3;
        moved->vertices[i] = source->vertices[at];
        moved->uvs[i] = source->uvs[at];
        moved->facet.corners[i] = mesh->points[source->points[at]];
    }
    const vec3s *corners = moved->facet.corners;
    const vec3s sides[] = {glms_vec3_sub(corners[1], corners[0]),
                           glms_vec3_sub(corners[2], corners[0])};
    const vec3s cross = glms_vec3_cross(sides[0], sides[1]);
    const float doubled_area = MAX(glms_vec3_norm(cross), TINY * TINY);
    const vec3s old_corner = mesh->points[triangle->points[corner % 3]];
    const vec3s old_cross = glms_vec3_cross(glms_vec3_sub(corners[1], old_corner),
                                            glms_vec3_sub(corners[2], old_corner));
    moved->normal = glms_vec3_scale(cross, 1 / doubled_area);
    moved->slopes[0] = glms_vec3_scale(glms_vec3_cross(sides[1], moved->normal), 1 / doubled_area);
    moved->slopes[1] = glms_vec3_scale(glms_vec3_cross(moved->normal, sides[0]), 1 / doubled_area);
    const float longest2 = MAX(MAX(glms_vec3_norm2(sides[0]), glms_vec3_norm2(sides[1])),
                               glms_vec3_distance2(sides[0], sides[1]));
    return glms_vec3_dot(moved->normal, old_cross) > MAX_TURN * glms_vec3_norm(old_cross) &&
           doubled_area >= MIN_WIDTH * sqrtf(longest2);
}

static vec3s place_of(const ScWeldedMesh *mesh, const ScSample *sample)
{
    return glms_vec3_center(mesh->points[mesh->vertices[sample->ends[0]].point],
                            mesh->points[mesh->vertices[sample->ends[1]].point]);
}

static vec3s weights_on(const ScMovedTriangle *triangle, vec3s place)
{
    const vec3s way = glms_vec3_sub(place, triangle->facet.corners[0]);
    const float second = glms_vec3_dot(triangle->slopes[0], way);
    const float third = glms_vec3_dot(triangle->slopes[1], way);
    return sc_vec3(1 - second - third, second, third);
}

const ScMovedTriangle *sc_patch_locate(const ScPatch *patch, const ScWeldedMesh *mesh,
                                       uint32_t chart, const ScSample *sample, vec3s *weights)
{
    const vec3s place = place_of(mesh, sample);
    const ScMovedTriangle *best = NULL;
    float deepest = -INFINITY;
    for (const ScMovedTriangle *each = patch->moved;
         each < patch->moved + patch->moved_count && deepest < -WEIGHT_ROUNDING; each++) {
        if (each->chart != chart)
            continue;
        const vec3s own = weights_on(each, place);
        const float depth = MIN(own.x, MIN(own.y, own.z));
        if (depth > deepest) {
            best = each;
            deepest = depth;
            *weights = own;
        }
    }
    /* It is over a ridge, or beside the patch. */
    if (best != NULL && deepest < -WEIGHT_ROUNDING)
        *weights = weights_on(best, sc_facet_nearest(&best->facet, place));
    return best;
}

static float light_error(const ScSamples *samples, const ScSample *sample,
                         const ScMovedTriangle *triangle, vec3s weights)
{
    const size_t count = sc_welded_frames(samples->mesh, sample->ends[0]) * sizeof(ScRgba);
    const uint8_t *ends[] = {sc_samples_level_bytes(samples, sample->ends[0]),
                             sc_samples_level_bytes(samples, sample->ends[1])};
    const uint8_t *first = sc_samples_fitted_bytes(samples, triangle->vertices[0]);
    const uint8_t *second = sc_samples_fitted_bytes(samples, triangle->vertices[1]);
    const uint8_t *third = sc_samples_fitted_bytes(samples, triangle->vertices[2]);
    float error = COLOR_ROUNDING;
    for (size_t i = 0; i < count; i++) {
        const float off = fabsf(weights.x * first[i] + weights.y * second[i] +
                                weights.z * third[i] - (float)(ends[0][i] + ends[1][i]) / 2);
        error = MAX(error, off);
    }
    return (error - COLOR_ROUNDING) / MAX(samples->limits.light, TINY);
}

static float shape_error(const ScSamples *samples, const ScSample *sample,
                         const ScMovedTriangle *triangle, vec3s weights)
{
    const ScWeldedMesh *mesh = samples->mesh;
    const ScChart *chart = &samples->charts[triangle->chart];
    if (chart->flat)
        return 0;
    vec3s way = place_of(mesh, sample);
    vec2s slide = sample->uv;
    for (int i = 0; i < 3; i++) {
        way = sc_vec3_step(way, triangle->facet.corners[i], -weights.raw[i]);
        slide = glms_vec2_muladds(triangle->uvs[i], -weights.raw[i], slide);
    }
    const float sunk = glms_vec3_dot(way, triangle->normal);
    float room = INFINITY;
    for (int i = 0; i < 2; i++) {
        const ScClearance *own = &samples->clearances[mesh->vertices[sample->ends[i]].point];
        room = MIN(room, sunk > 0 ? own->back : own->front);
    }
    const float moved = MAX((glms_vec3_norm(way) - PLANE_ROUNDING) / samples->limits.shape,
                            (fabsf(sunk) - PLANE_ROUNDING) / MAX(room, TINY));
    const float slid = MAX(fabsf(slide.x) / chart->slack.x, fabsf(slide.y) / chart->slack.y);
    return MAX(moved, slid);
}

ScPatchError sc_patch_error(const ScPatch *patch, const ScSamples *samples, ScPatchError limit)
{
    ScPatchError worst = {0};
    for (guint i = 0; i < patch->old_count; i++) {
        const uint32_t chart = samples->mesh->triangles[patch->old[i]].chart;
        for (uint32_t each = samples->first[patch->old[i]]; each != SC_NO_INDEX;
             each = samples->all[each].next) {
            const ScSample *sample = &samples->all[each];
            vec3s weights = {0};
            const ScMovedTriangle *holder =
                sc_patch_locate(patch, samples->mesh, chart, sample, &weights);
            if (holder == NULL)
                return (ScPatchError){INFINITY, INFINITY};
            const float light = light_error(samples, sample, holder, weights);
            const float shape = shape_error(samples, sample, holder, weights);
            worst = (ScPatchError){MAX(worst.light, light), MAX(worst.shape, shape)};
            if (light > limit.light || shape > limit.shape)
                return worst;
        }
    }
    return worst;
}

void sc_patch_apply(const ScPatch *patch, const ScSamples *samples)
{
    ScWeldedMesh *mesh = samples->mesh;
    uint32_t lists[SC_MAX_VALENCE];
    for (guint i = 0; i < patch->old_count; i++) {
        lists[i] = samples->first[patch->old[i]];
        samples->first[patch->old[i]] = SC_NO_INDEX;
        mesh->triangles[patch->old[i]].removed = true;
    }
    for (guint i = 0; i < patch->old_count; i++) {
        while (lists[i] != SC_NO_INDEX) {
            const uint32_t index = lists[i];
            ScSample *sample = &samples->all[index];
            vec3s weights = {0};
            const uint32_t corner =
                sc_patch_locate(patch, mesh, mesh->triangles[patch->old[i]].chart, sample, &weights)
                    ->corner;
            for (guint each = 0; each < 3; each++)
                sample->weights.raw[(corner + each) % 3] = weights.raw[each];
            lists[i] = sample->next;
            sample->next = samples->first[corner / 3];
            samples->first[corner / 3] = index;
        }
    }
    for (guint i = 0; i < patch->moved_count; i++) {
        const ScMovedTriangle *moved = &patch->moved[i];
        mesh->triangles[moved->corner / 3].removed = false;
        sc_welded_move_corner(mesh, moved->corner, moved->vertices[0], moved->uvs[0]);
    }
}
