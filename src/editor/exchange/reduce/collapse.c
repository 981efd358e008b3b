#include "editor/exchange/reduce/collapse.h"

#include "editor/exchange/reduce/refit.h"

/* In cells: how far a point of a straight outline may be off it. */
#define LINE_SLACK 3e-4F
/* Of the progress. */
#define CLEARANCE_SHARE 0.2

/* In shares of the limits. What costs least goes first, and a light error over `allowed` is for
 * refitting to make good. */
typedef struct {
    float allowed, tried;
} Round;

static const Round rounds[] = {{0.25F, 0.25F}, {0.5F, 0.5F}, {0.75F, 0.75F},
                               {1, 1},         {1, 1.5F},    {1, 2.5F}};

typedef struct {
    ScWeldedMesh *mesh;
    const ScSamples *samples;
    Round round;
    float *costs;         /* of each point: the least error that was found, or 0 if not known */
    float *drifts;        /* of each point: how far the outline has moved beside it, at the most */
    uint32_t *changed_in; /* of each point: the last pass that changed one of its triangles */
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
    uint32_t targets[SC_MAX_VALENCE]; /* that it may move onto, nearest first */
    guint target_count;
    bool on_outline;
    float drift; /* of that outline without it */
} Fan;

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

/* From the line through `a` and `b`; infinite unless it lies between them. */
static float distance_between(vec3s point, vec3s a, vec3s b)
{
    const vec3s to_a = glms_vec3_sub(a, point);
    const vec3s to_b = glms_vec3_sub(b, point);
    return glms_vec3_dot(to_a, to_b) < 0
               ? glms_vec3_norm(glms_vec3_cross(to_a, to_b)) / glms_vec3_distance(a, b)
               : INFINITY;
}

static void add_target(Fan *fan, uint32_t point)
{
    for (guint i = 0; i < fan->target_count; i++) {
        if (fan->targets[i] == point)
            return;
    }
    fan->targets[fan->target_count++] = point;
}

/* Returns the share of the shape error that moving the outline takes, if the point is on one. */
static float list_targets(const Collapser *collapser, Fan *fan)
{
    fan->target_count = 0;
    for (guint i = 0; i < fan->count && fan->target_count <= 2; i++) {
        const Sector *sector = &fan->sectors[i];
        bool joined[] = {false, false};
        for (const Sector *other = fan->sectors; other < fan->sectors + fan->count; other++) {
            joined[0] |= other->chart == sector->chart && other->previous == sector->next;
            joined[1] |= other->chart == sector->chart && other->next == sector->previous;
        }
        if (!joined[0])
            add_target(fan, sector->next);
        if (!joined[1])
            add_target(fan, sector->previous);
    }
    fan->on_outline = fan->target_count > 0;
    if (fan->on_outline && fan->target_count != 2)
        return INFINITY;
    for (guint i = 0; !fan->on_outline && i < fan->count; i++)
        add_target(fan, fan->sectors[i].next);
    const vec3s *points = collapser->mesh->points;
    const vec3s place = points[fan->point];
    uint32_t *targets = fan->targets;
    for (guint i = 1; i < fan->target_count; i++) {
        const uint32_t target = targets[i];
        const float distance = glms_vec3_distance2(place, points[target]);
        guint at = i;
        for (; at > 0 && glms_vec3_distance2(place, points[targets[at - 1]]) > distance; at--)
            targets[at] = targets[at - 1];
        targets[at] = target;
    }
    if (!fan->on_outline)
        return 0;
    const float off = distance_between(place, points[targets[0]], points[targets[1]]);
    const float room = collapser->samples->clearances[fan->point].outline;
    fan->drift = collapser->drifts[fan->point] + (off > LINE_SLACK ? off : 0);
    return off <= LINE_SLACK ? 0 : room > 0 ? fan->drift / room : INFINITY;
}

/* A corner that a chart has at the target, or SC_NO_INDEX if it does not reach there. */
static uint32_t corner_at(const Fan *fan, uint32_t chart, uint32_t target)
{
    for (const Sector *sector = fan->sectors; sector < fan->sectors + fan->count; sector++) {
        if (sector->chart == chart && (sector->next == target || sector->previous == target))
            return sector->corner - sector->corner % 3 +
                   (sector->corner + (sector->next == target ? 1 : 2)) % 3;
    }
    return SC_NO_INDEX;
}

static bool make_patch(const ScWeldedMesh *mesh, const Fan *fan, uint32_t target, ScPatch *patch)
{
    patch->old_count = patch->moved_count = 0;
    for (const Sector *sector = fan->sectors; sector < fan->sectors + fan->count; sector++) {
        patch->old[patch->old_count++] = sector->corner / 3;
        if (sector->next == target || sector->previous == target)
            continue;
        const uint32_t like = corner_at(fan, sector->chart, target);
        if (like == SC_NO_INDEX || !sc_patch_move(patch, mesh, sector->corner, like))
            return false;
    }
    return patch->moved_count > 0;
}

static void mark_changed(const Collapser *collapser, uint32_t point)
{
    collapser->costs[point] = 0;
    collapser->changed_in[point] = collapser->pass;
}

static void collapse(const Collapser *collapser, const Fan *fan, const ScPatch *patch)
{
    sc_patch_apply(patch, collapser->samples);
    for (const Sector *sector = fan->sectors; sector < fan->sectors + fan->count; sector++) {
        mark_changed(collapser, sector->next);
        mark_changed(collapser, sector->previous);
    }
    for (int i = 0; fan->on_outline && i < 2; i++)
        collapser->drifts[fan->targets[i]] = MAX(collapser->drifts[fan->targets[i]], fan->drift);
    collapser->costs[fan->point] = INFINITY;
}

static bool try_to_remove(const Collapser *collapser, uint32_t point)
{
    const Round round = collapser->round;
    Fan fan;
    float *least = &collapser->costs[point];
    *least = gather_fan(collapser->mesh, point, &fan) ? list_targets(collapser, &fan) : INFINITY;
    if (*least > round.allowed)
        return false;
    *least = INFINITY;
    ScPatch patch;
    for (guint i = 0; i < fan.target_count; i++) {
        if (!make_patch(collapser->mesh, &fan, fan.targets[i], &patch))
            continue;
        /* Over the limit this is only a lower bound, which does for knowing when to try again. */
        const ScPatchError error =
            sc_patch_error(&patch, collapser->samples, (ScPatchError){round.tried, round.allowed});
        if (error.shape > round.allowed || error.light > round.tried) {
            if (error.shape <= 1)
                *least = MIN(*least, MAX(error.light, error.shape));
        } else if (error.light <= round.allowed ||
                   sc_refit_colors(collapser->samples, &patch, round.allowed)) {
            collapse(collapser, &fan, &patch);
            return true;
        }
    }
    return false;
}

/* Neighbours of a removed point wait for the next pass, so that triangles grow evenly. */
static bool run_pass(Collapser *collapser)
{
    bool any = false;
    collapser->pass++;
    for (uint32_t point = 0; point < collapser->mesh->point_count; point++) {
        if (collapser->costs[point] <= collapser->round.tried &&
            collapser->changed_in[point] != collapser->pass)
            any |= try_to_remove(collapser, point);
    }
    return any;
}

bool sc_collapse_edges(ScWeldedMesh *mesh, const GArray *charts, ScReduceLimits limits,
                       ScProgress *progress, GError **error)
{
    g_autoptr(ScProgress) probing = sc_progress_new_part(progress, 0, CLEARANCE_SHARE);
    g_autofree ScClearance *clearances = sc_clearances_find(mesh, limits.shape, probing, error);
    if (clearances == NULL)
        return false;
    g_autoptr(ScSamples) samples = sc_samples_new(mesh, charts, clearances, limits);
    g_autofree float *costs = g_new0(float, mesh->point_count + 1);
    g_autofree float *drifts = g_new0(float, mesh->point_count + 1);
    g_autofree uint32_t *changed_in = g_new0(uint32_t, mesh->point_count + 1);
    Collapser collapser = {mesh, samples, {0}, costs, drifts, changed_in};
    const size_t count = G_N_ELEMENTS(rounds);
    for (size_t round = 0; round < count; round++) {
        collapser.round = rounds[round];
        while (run_pass(&collapser)) {
            if (sc_progress_cancelled(progress, error))
                return false;
        }
        sc_progress_set(progress, glm_lerp(CLEARANCE_SHARE, 1, (float)(round + 1) / (float)count));
    }
    return true;
}
