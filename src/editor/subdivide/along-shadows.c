#include "editor/subdivide/along-shadows.h"

#include "editor/subdivide/borders.h"
#include "editor/threads/parallel.h"

#define FACES_PER_BATCH 64
/* Fewer new triangles than this are not worth the threads. */
#define MIN_PARALLEL 256
/* How far to either side of a border the cuts go, as a share of the finest edge. */
#define MARGIN_SHARE 0.25F

typedef struct {
    ScRefinement *refinement;
    ScProgress *progress;
    float margin;
    GArray *faces;    /* ScFaceError, for each triangle so far */
    GSequence *queue; /* triangles, the worst first */
    guint first_new;
    size_t reserved; /* for the cuts */
} Work;

static ScFaceError *face_at(const Work *work, guint triangle)
{
    return &g_array_index(work->faces, ScFaceError, triangle);
}

static int compare_errors(gconstpointer a, gconstpointer b, gpointer work)
{
    const float first = face_at(work, GPOINTER_TO_UINT(a))->error;
    const float second = face_at(work, GPOINTER_TO_UINT(b))->error;
    if (first != second)
        return first > second ? -1 : 1;
    return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) -
           (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

/* A face with the mesh-coarse problem comes first, even if its lamp is hidden. */
static void measure_range(size_t first, size_t end, gpointer data)
{
    const Work *work = data;
    const ScRefinement *refinement = work->refinement;
    for (guint i = work->first_new + first; i < work->first_new + end; i++) {
        if (!sc_refinement_wants(refinement, i) || sc_progress_cancelled(work->progress, NULL))
            continue;
        const ScMeasuredFace face = sc_split_mesh_plain_face(refinement->split_mesh, i);
        const bool fine = sc_facet_longest_edge(&face.facet) <= refinement->finest;
        if (fine && !sc_split_mesh_triangle(refinement->split_mesh, i)->is_part)
            continue;
        *face_at(work, i) = sc_face_error_after_cut(refinement->meter, &face, work->margin);
        if (fine || sc_face_is_coarse(refinement->level, &face))
            face_at(work, i)->error = fine ? 0 : INFINITY;
    }
}

static void measure_new(Work *work)
{
    const ScSplitMesh *split_mesh = work->refinement->split_mesh;
    const guint length = sc_split_mesh_length(split_mesh);
    work->first_new = work->faces->len;
    g_array_set_size(work->faces, length);
    if (length - work->first_new < MIN_PARALLEL)
        measure_range(0, length - work->first_new, work);
    else
        sc_parallel_for(length - work->first_new, FACES_PER_BATCH, 0, measure_range, work, NULL,
                        NULL);
    for (guint i = work->first_new; i < length; i++) {
        const ScSplitTriangle *triangle = sc_split_mesh_triangle(split_mesh, i);
        if (triangle->is_part) {
            work->reserved -= face_at(work, triangle->parent)->cut_cost;
            face_at(work, triangle->parent)->cut_cost = 0;
        }
        work->reserved += face_at(work, i)->cut_cost;
        if (face_at(work, i)->error > 0)
            g_sequence_insert_sorted(work->queue, GUINT_TO_POINTER(i), compare_errors, work);
    }
}

/* Until what is left of the budget is needed for the cuts. */
static void halve_worst(Work *work)
{
    ScRefinement *refinement = work->refinement;
    const double budget = (double)MAX(refinement->room, 1);
    for (measure_new(work);
         !g_sequence_is_empty(work->queue) && !sc_progress_cancelled(work->progress, NULL);
         measure_new(work)) {
        GSequenceIter *first = g_sequence_get_begin_iter(work->queue);
        const guint triangle = GPOINTER_TO_UINT(g_sequence_get(first));
        g_sequence_remove(first);
        if (isinf(face_at(work, triangle)->error) || refinement->room > work->reserved)
            sc_split_mesh_halve(refinement->split_mesh, triangle, &refinement->room);
        refinement->wants_more |= !sc_split_mesh_triangle(refinement->split_mesh, triangle)->halved;
        const double used =
            MIN(1 - ((double)refinement->room - (double)work->reserved) / budget, 1);
        sc_progress_set(work->progress, used);
    }
}

typedef struct {
    guint ends[2]; /* points */
    float share;
    float worth;
} Cut;

/* On the bright or the dark side of the edge's border, unless an end is there already. */
static void plan_cut(const Work *work, guint triangle, int corner, bool bright, GArray *cuts)
{
    const ScRefinement *refinement = work->refinement;
    const guint *points = sc_split_mesh_triangle(refinement->split_mesh, triangle)->points;
    const ScMeasuredFace face = sc_split_mesh_plain_face(refinement->split_mesh, triangle);
    const int next = (corner + 1) % 3;
    const ScBorder border =
        sc_border_find(refinement->meter, &face, corner, next, work->margin / 2);
    const float length = glms_vec3_distance(face.facet.corners[corner], face.facet.corners[next]);
    const float side = sc_border_is_brighter_after(&border) == bright ? 1 : -1;
    const Cut cut = {{points[corner], points[next]},
                     border.share + side * work->margin / length,
                     length * length * glms_vec3_distance2(border.before, border.after)};
    if (border.found && MIN(cut.share, 1 - cut.share) * length > work->margin)
        g_array_append_val(cuts, cut);
}

static int compare_worth(gconstpointer a, gconstpointer b)
{
    const float first = ((const Cut *)a)->worth;
    const float second = ((const Cut *)b)->worth;
    return (first < second) - (first > second);
}

/* Each triangle on an edge has planned its cut; for all but the first, the edge is gone. */
static void make_cuts(ScRefinement *refinement, GArray *cuts)
{
    g_array_sort(cuts, compare_worth);
    for (guint i = 0; i < cuts->len; i++) {
        const Cut *cut = &g_array_index(cuts, Cut, i);
        refinement->wants_more |= refinement->room < 2;
        sc_split_mesh_split(refinement->split_mesh, cut->ends, cut->share, &refinement->room);
    }
    g_array_set_size(cuts, 0);
}

/* Splitting two edges of a triangle joins the new vertices. So all cuts on the bright side come
 * first, and then those on the dark side, of the edges that there are by then. */
static void cut_along_borders(const Work *work)
{
    ScRefinement *refinement = work->refinement;
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(Cut));
    for (int bright = 1; bright >= 0; bright--) {
        for (guint i = 0; i < sc_split_mesh_length(refinement->split_mesh); i++) {
            if (!sc_refinement_wants(refinement, i) || sc_progress_cancelled(work->progress, NULL))
                continue;
            for (int corner = 0; corner < 3; corner++) {
                if (i >= work->faces->len || (face_at(work, i)->crossed >> corner & 1U))
                    plan_cut(work, i, corner, bright, cuts);
            }
        }
        make_cuts(refinement, cuts);
    }
}

bool sc_refine_along_shadows(ScRefinement *refinement, ScProgress *progress, GError **error)
{
    g_autoptr(GArray) faces = g_array_new(FALSE, TRUE, sizeof(ScFaceError));
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    Work work = {refinement, progress, MARGIN_SHARE * refinement->finest, faces, queue};
    halve_worst(&work);
    cut_along_borders(&work);
    return !sc_progress_cancelled(progress, error);
}

typedef struct {
    const ScRefinement *refinement;
    ScProgress *progress;
    float *gains;
} Survey;

/* A triangle of the level that was split takes its error away, and each final part brings one. */
static void survey_range(size_t first, size_t end, gpointer data)
{
    const Survey *survey = data;
    const ScRefinement *refinement = survey->refinement;
    for (guint i = first; i < end && !sc_progress_cancelled(survey->progress, NULL); i++) {
        const ScSplitTriangle *triangle = sc_split_mesh_triangle(refinement->split_mesh, i);
        if (triangle->halved == triangle->is_part || !sc_refinement_covers(refinement, i))
            continue;
        const ScMeasuredFace face = sc_split_mesh_plain_face(refinement->split_mesh, i);
        survey->gains[i] = sc_face_error(refinement->meter, &face) * (triangle->halved ? 1 : -1);
    }
}

double sc_refinement_gain(const ScRefinement *refinement, ScProgress *progress)
{
    const guint length = sc_split_mesh_length(refinement->split_mesh);
    g_autofree float *gains = g_new0(float, length + 1);
    Survey survey = {refinement, progress, gains};
    sc_parallel_for(length, FACES_PER_BATCH, 0, survey_range, &survey, NULL, NULL);
    double sum = 0;
    for (guint i = 0; i < length; i++)
        sum += gains[i];
    return sum;
}
