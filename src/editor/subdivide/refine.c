/* Works in rounds. Each measures the new triangles, and splits those whose error
 * is over a threshold. The threshold falls from round to round, so the worst come first. */
#include "editor/subdivide/refine.h"

#define THRESHOLD_DECAY 0.4F
/* The progress shown after n rounds is n / (n + this), unless more of the budget is used. */
#define TYPICAL_ROUNDS 8.0

typedef struct {
    float error;
    guint triangle;
} SplitRequest;

typedef struct {
    ScRefinement *refinement;
    guint measured;   /* triangles of the split mesh */
    GArray *requests; /* SplitRequest */
} Refiner;

/* Frozen light would not make use of more vertices. */
bool sc_refinement_covers(const ScRefinement *refinement, guint triangle)
{
    const ScSplitTriangle *own = sc_split_mesh_triangle(refinement->split_mesh, triangle);
    const ScTile *tile = sc_split_mesh_piece(refinement->split_mesh, own->piece)->tile;
    return !tile->light_frozen && !tile->placed.record.excluded &&
           (refinement->scope == NULL ||
            sc_selection_contains(refinement->scope, sc_record_key(SC_RECORD(tile))));
}

bool sc_refinement_wants(const ScRefinement *refinement, guint triangle)
{
    return !sc_split_mesh_triangle(refinement->split_mesh, triangle)->halved &&
           sc_refinement_covers(refinement, triangle);
}

static bool measure_new(Refiner *refiner, ScProgress *progress, GError **error)
{
    const ScRefinement *refinement = refiner->refinement;
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(ScMeasuredFace));
    for (; refiner->measured < sc_split_mesh_length(refinement->split_mesh); refiner->measured++) {
        if (!sc_refinement_wants(refinement, refiner->measured))
            continue;
        const ScMeasuredFace face = sc_split_mesh_face(refinement->split_mesh, refiner->measured);
        g_array_append_val(faces, face);
        g_array_append_val(triangles, refiner->measured);
    }
    g_autofree float *errors = sc_light_error_of_faces(refinement->level, refinement->meter, faces,
                                                       refinement->finest, progress, error);
    for (guint i = 0; errors != NULL && i < triangles->len; i++) {
        const SplitRequest request = {errors[i], g_array_index(triangles, guint, i)};
        if (request.error > 0)
            g_array_append_val(refiner->requests, request);
    }
    return errors != NULL;
}

static int compare_errors(gconstpointer a, gconstpointer b)
{
    const float first = ((const SplitRequest *)a)->error;
    const float second = ((const SplitRequest *)b)->error;
    return (first < second) - (first > second);
}

/* Returns the new threshold. */
static float split_worst(Refiner *refiner, float threshold)
{
    ScRefinement *refinement = refiner->refinement;
    g_array_sort(refiner->requests, compare_errors);
    const SplitRequest *requests = (const SplitRequest *)refiner->requests->data;
    threshold = THRESHOLD_DECAY * fminf(threshold, requests[0].error);
    guint done = 0;
    for (; done < refiner->requests->len && requests[done].error >= threshold; done++) {
        const guint triangle = requests[done].triangle;
        sc_split_mesh_halve(refinement->split_mesh, triangle, &refinement->room);
        refinement->wants_more |= !sc_split_mesh_triangle(refinement->split_mesh, triangle)->halved;
    }
    g_array_remove_range(refiner->requests, 0, done);
    return threshold;
}

bool sc_refine_evenly(ScRefinement *refinement, ScProgress *progress, GError **error)
{
    const size_t budget = refinement->room;
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(SplitRequest));
    Refiner refiner = {refinement, .requests = requests};
    float threshold = INFINITY;
    for (int round = 1;; round++) {
        if (sc_progress_cancelled(progress, error) || !measure_new(&refiner, progress, error))
            return false;
        if (requests->len == 0)
            break;
        threshold = split_worst(&refiner, threshold);
        const double used = 1 - (double)refinement->room / (double)MAX(budget, 1);
        sc_progress_set(progress, fmax(used, round / (round + TYPICAL_ROUNDS)));
    }
    return true;
}
