#include "editor/exchange/reduce/refit.h"

/* A larger problem is not tried: its triangles are large, so there are few to win. */
#define MAX_ROWS 256
#define MAX_UNKNOWNS 8
#define MAX_TWINS 8
#define MAX_CHANNELS 256
#define MAX_SWEEPS 16
/* Of the error allowed: beyond this share a sample pushes, so that room is made before it is
 * needed. */
#define SOFT_SHARE 0.75F

/* Vertices at one point that have about the same colour. They change together, or a seam would
 * open between them. */
typedef struct {
    uint32_t vertices[MAX_TWINS];
    guint count;
    /* The rows that they have a part in. */
    uint8_t rows[MAX_ROWS];
    float weights[MAX_ROWS];
    guint row_count;
} Unknown;

/* A sample on its triangle. */
typedef struct {
    const uint8_t *ends[2], *corners[3];
    uint32_t vertices[3];
    vec3s weights;
} Row;

typedef struct {
    const ScSamples *samples;
    guint frames;
    float limit; /* in bytes */
    Row rows[MAX_ROWS];
    Unknown unknowns[MAX_UNKNOWNS];
    uint32_t triangles[MAX_ROWS]; /* whose samples are among the rows */
    guint row_count, unknown_count, triangle_count;
} Problem;

static bool contains(const uint32_t *list, guint count, uint32_t item)
{
    for (guint i = 0; i < count; i++) {
        if (list[i] == item)
            return true;
    }
    return false;
}

static bool add_row(Problem *problem, const ScSample *sample, const uint32_t vertices[3],
                    vec3s weights)
{
    if (problem->row_count == MAX_ROWS ||
        sc_welded_frames(problem->samples->mesh, vertices[0]) != problem->frames)
        return false;
    Row *row = &problem->rows[problem->row_count++];
    row->weights = weights;
    for (int i = 0; i < 2; i++)
        row->ends[i] = sc_samples_level_bytes(problem->samples, sample->ends[i]);
    for (int i = 0; i < 3; i++) {
        row->vertices[i] = vertices[i];
        row->corners[i] = sc_samples_fitted_bytes(problem->samples, vertices[i]);
    }
    return true;
}

static float residual(const Row *row, size_t channel)
{
    return row->weights.x * row->corners[0][channel] + row->weights.y * row->corners[1][channel] +
           row->weights.z * row->corners[2][channel] -
           (float)(row->ends[0][channel] + row->ends[1][channel]) / 2;
}

static bool add_patch(Problem *problem, const ScPatch *patch)
{
    const ScSamples *samples = problem->samples;
    for (guint i = 0; i < patch->old_count; i++) {
        const uint32_t index = patch->old[i];
        problem->triangles[problem->triangle_count++] = index;
        for (uint32_t each = samples->first[index]; each != SC_NO_INDEX;
             each = samples->all[each].next) {
            vec3s weights = {0};
            const ScMovedTriangle *holder =
                sc_patch_locate(patch, samples->mesh, samples->mesh->triangles[index].chart,
                                &samples->all[each], &weights);
            if (!add_row(problem, &samples->all[each], holder->vertices, weights))
                return false;
        }
    }
    return true;
}

static bool add_triangle(Problem *problem, uint32_t index)
{
    const ScSamples *samples = problem->samples;
    if (contains(problem->triangles, problem->triangle_count, index))
        return true;
    if (problem->triangle_count == MAX_ROWS)
        return false;
    problem->triangles[problem->triangle_count++] = index;
    for (uint32_t each = samples->first[index]; each != SC_NO_INDEX;
         each = samples->all[each].next) {
        if (!add_row(problem, &samples->all[each], samples->mesh->triangles[index].vertices,
                     samples->all[each].weights))
            return false;
    }
    return true;
}

static bool is_unknown(const Problem *problem, uint32_t vertex)
{
    for (guint i = 0; i < problem->unknown_count; i++) {
        if (contains(problem->unknowns[i].vertices, problem->unknowns[i].count, vertex))
            return true;
    }
    return false;
}

/* With the samples of all triangles that it colours. */
static bool add_unknown(Problem *problem, uint32_t vertex)
{
    const ScWeldedMesh *mesh = problem->samples->mesh;
    if (problem->unknown_count == MAX_UNKNOWNS || is_unknown(problem, vertex))
        return true;
    uint32_t corners[SC_MAX_VALENCE];
    guint count = 0;
    if (!sc_welded_corners(mesh, mesh->vertices[vertex].point, corners, &count))
        return false;
    Unknown *unknown = &problem->unknowns[problem->unknown_count++];
    unknown->count = 0;
    for (guint i = 0; i < count; i++) {
        const uint32_t twin = mesh->triangles[corners[i] / 3].vertices[corners[i] % 3];
        if (!contains(unknown->vertices, unknown->count, twin)) {
            if (sc_welded_frames(mesh, twin) != problem->frames)
                return false;
            if ((float)sc_welded_color_gap(mesh, vertex, twin) > problem->samples->limits.light)
                continue;
            if (unknown->count == MAX_TWINS || is_unknown(problem, twin))
                return false;
            unknown->vertices[unknown->count++] = twin;
        }
        if (!add_triangle(problem, corners[i] / 3))
            return false;
    }
    return true;
}

/* The corners of the triangles that are too far off. */
static bool add_unknowns(Problem *problem)
{
    const guint of_patch = problem->row_count;
    for (const Row *row = problem->rows; row < problem->rows + of_patch; row++) {
        bool off = false;
        for (size_t channel = 0; channel < problem->frames * sizeof(ScRgba); channel++)
            off |= fabsf(residual(row, channel)) > problem->limit;
        for (int i = 0; off && i < 3; i++) {
            if (row->weights.raw[i] > 0.01F && !add_unknown(problem, row->vertices[i]))
                return false;
        }
    }
    for (Unknown *each = problem->unknowns; each < problem->unknowns + problem->unknown_count;
         each++) {
        each->row_count = 0;
        for (guint row = 0; row < problem->row_count; row++) {
            for (int i = 0; i < 3; i++) {
                if (!contains(each->vertices, each->count, problem->rows[row].vertices[i]))
                    continue;
                each->rows[each->row_count] = (uint8_t)row;
                each->weights[each->row_count++] = problem->rows[row].weights.raw[i];
            }
        }
    }
    return true;
}

static float penalty(const Problem *problem, const Unknown *unknown, const float *residuals,
                     int step)
{
    float sum = 0;
    for (guint i = 0; i < unknown->row_count; i++) {
        const float off = fabsf(residuals[unknown->rows[i]] + (float)step * unknown->weights[i]);
        const float excess = MAX(off - SOFT_SHARE * problem->limit, 0);
        sum += excess * excess * excess;
    }
    return sum;
}

static bool stays_a_byte(const Problem *problem, const Unknown *unknown, size_t channel, int change)
{
    for (guint i = 0; i < unknown->count; i++) {
        const int byte =
            sc_samples_fitted_bytes(problem->samples, unknown->vertices[i])[channel] + change;
        if (byte < 0 || byte > UINT8_MAX)
            return false;
    }
    return true;
}

/* Coordinate descent, a byte at a time. */
static bool solve(const Problem *problem, size_t channel, int changes[MAX_UNKNOWNS])
{
    float residuals[MAX_ROWS] = {0};
    for (guint i = 0; i < problem->row_count; i++)
        residuals[i] = residual(&problem->rows[i], channel);
    /* Alpha decides what is cut out or sorted, so it stays. */
    bool moving = channel % sizeof(ScRgba) != offsetof(ScRgba, a);
    for (int sweep = 0;; sweep++) {
        bool solved = true;
        for (guint i = 0; i < problem->row_count; i++)
            solved &= fabsf(residuals[i]) <= problem->limit;
        if (solved || !moving || sweep == MAX_SWEEPS)
            return solved;
        moving = false;
        for (guint i = 0; i < problem->unknown_count; i++) {
            const Unknown *unknown = &problem->unknowns[i];
            const float now = penalty(problem, unknown, residuals, 0);
            if (now == 0)
                continue;
            const int step = penalty(problem, unknown, residuals, 1) < now    ? 1
                             : penalty(problem, unknown, residuals, -1) < now ? -1
                                                                              : 0;
            if (step == 0 || !stays_a_byte(problem, unknown, channel, changes[i] + step))
                continue;
            for (guint row = 0; row < unknown->row_count; row++)
                residuals[unknown->rows[row]] += (float)step * unknown->weights[row];
            changes[i] += step;
            moving = true;
        }
    }
}

bool sc_refit_colors(const ScSamples *samples, const ScPatch *patch, float share)
{
    Problem problem;
    problem.samples = samples;
    problem.frames = sc_welded_frames(samples->mesh, patch->moved[0].vertices[0]);
    problem.limit = share * samples->limits.light;
    problem.row_count = problem.unknown_count = problem.triangle_count = 0;
    const size_t channels = problem.frames * sizeof(ScRgba);
    if (channels > MAX_CHANNELS || !add_patch(&problem, patch) || !add_unknowns(&problem))
        return false;
    int changes[MAX_CHANNELS][MAX_UNKNOWNS];
    memset(changes, 0, channels * sizeof *changes);
    for (size_t channel = 0; channel < channels; channel++) {
        if (!solve(&problem, channel, changes[channel]))
            return false;
    }
    for (guint i = 0; i < problem.unknown_count; i++) {
        for (guint twin = 0; twin < problem.unknowns[i].count; twin++) {
            uint8_t *bytes = sc_samples_fitted_bytes(samples, problem.unknowns[i].vertices[twin]);
            for (size_t channel = 0; channel < channels; channel++)
                bytes[channel] = (uint8_t)(bytes[channel] + changes[channel][i]);
        }
    }
    return true;
}
