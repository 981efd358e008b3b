/* Works in rounds. Each measures the new triangles, and splits those whose error per added triangle
 * is over a threshold. The threshold falls from round to round, so the worst come first. */
#include "editor/subdivide/refine.h"

#include "editor/document/selection.h"
#include "editor/subdivide/light-error.h"
#include "model/level/hierarchy.h"

#define THRESHOLD_DECAY 0.4F
/* The progress shown after n rounds is n / (n + this), unless more of the budget is used. */
#define TYPICAL_ROUNDS 8.0
/* Halving a brush's spacing does as much as halving each of its triangles twice. */
#define BRUSH_GAIN 1.5F
/* A halved triangle takes its neighbour with it, and often another pair. */
#define TRIANGLE_COST 3

/* A triangle of the split mesh, or a brush. */
typedef struct {
    float benefit; /* the error that it removes, per added triangle */
    guint index;
    bool is_brush;
} SplitRequest;

typedef struct {
    ScBrush *now;
    ScBrush *finer; /* NULL if there is none */
    bool changed, measured;
    guint instances;
} BrushState;

typedef struct {
    const ScLevel *level;
    float finest;
    ScSplitMesh *split_mesh;
    ScSelection *scope;   /* NULL for everything */
    GHashTable *joined;   /* the brushes that are divided in the split mesh, like tiles */
    guint measured;       /* triangles of the split mesh */
    GArray *brush_states; /* BrushState */
    GArray *requests;     /* SplitRequest */
    size_t room;
    bool wants_more;
} Refiner;

static void clear_brush_state(gpointer data)
{
    const BrushState *state = data;
    sc_brush_unref(state->now);
    sc_brush_unref(state->finer);
}

static void clear_refiner(Refiner *refiner)
{
    g_clear_object(&refiner->scope);
    g_hash_table_unref(refiner->joined);
    g_array_unref(refiner->brush_states);
    g_array_unref(refiner->requests);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Refiner, clear_refiner)

static bool is_wanted(const Refiner *refiner, const ScTile *tile)
{
    return tile->visible && (refiner->scope == NULL ||
                             sc_selection_contains(refiner->scope, sc_record_key(SC_RECORD(tile))));
}

static bool goes_by_spacing(const Refiner *refiner, const ScTile *tile)
{
    return tile->placed.record.kind == SC_KIND_BRUSH &&
           !g_hash_table_contains(refiner->joined, tile);
}

/* The first of half, a quarter and so on of the spacing that gives more triangles, or NULL. */
static ScBrush *finer_brush(const ScBrush *brush, float finest)
{
    for (int halvings = 1; ldexpf(brush->form.max_edge, 1 - halvings) > finest; halvings++) {
        g_autoptr(ScBrush) finer = (ScBrush *)sc_record_copy(SC_RECORD(brush));
        finer->form.max_edge = fmaxf(ldexpf(brush->form.max_edge, -halvings), SC_FINEST_EDGE);
        if (sc_record_finish(SC_RECORD(finer), NULL) &&
            finer->mesh->data.triangle_count > brush->mesh->data.triangle_count)
            return g_steal_pointer(&finer);
    }
    return NULL;
}

static size_t cost_of(const BrushState *state)
{
    return ((size_t)state->instances + 1) *
           (state->finer->mesh->data.triangle_count - state->now->mesh->data.triangle_count);
}

static void add_brush_faces(const ScBrush *brush, GArray *faces)
{
    const ScMeshData *data = &brush->mesh->data;
    const mat4s *matrix = &brush->tile.placed.matrix;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    g_autofree float *turns = g_new0(float, data->vertex_count);
    for (guint i = 0; i < 3 * data->triangle_count; i++) {
        const ScFacet facet = sc_mesh_facet(data, i / 3, matrix);
        turns[data->indices[i]] += sc_facet_angle(&facet, (int)(i % 3));
    }
    for (guint triangle = 0; triangle < data->triangle_count; triangle++) {
        ScMeasuredFace face = {sc_mesh_facet(data, triangle, matrix)};
        for (int i = 0; i < 3; i++) {
            const uint32_t vertex = data->indices[3 * triangle + i];
            face.normals[i] = sc_matrix_normal(&normal_matrix, data->normals[vertex]);
            face.turns.raw[i] = turns[vertex];
        }
        g_array_append_val(faces, face);
    }
}

/* For each triangle or brush that is not measured yet, appends its faces and a request with no
 * benefit. */
static void list_new(Refiner *refiner, GArray *requests, GArray *faces)
{
    for (; refiner->measured < sc_split_mesh_length(refiner->split_mesh); refiner->measured++) {
        const ScSplitTriangle *triangle =
            sc_split_mesh_triangle(refiner->split_mesh, refiner->measured);
        const ScTile *tile = sc_split_mesh_piece(refiner->split_mesh, triangle->piece)->tile;
        if (triangle->halved || !is_wanted(refiner, tile))
            continue;
        const ScMeasuredFace face = sc_split_mesh_face(refiner->split_mesh, refiner->measured);
        g_array_append_val(faces, face);
        g_array_append_vals(requests, &(SplitRequest){.index = refiner->measured}, 1);
    }
    for (guint i = 0; i < refiner->brush_states->len; i++) {
        BrushState *state = &g_array_index(refiner->brush_states, BrushState, i);
        if (state->measured)
            continue;
        state->measured = true;
        state->finer = finer_brush(state->now, refiner->finest);
        if (state->finer == NULL)
            continue;
        add_brush_faces(state->now, faces);
        g_array_append_vals(requests, &(SplitRequest){.index = i, .is_brush = true}, 1);
    }
}

static bool measure_new(Refiner *refiner, ScProgress *progress, GError **error)
{
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(SplitRequest));
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(ScMeasuredFace));
    list_new(refiner, requests, faces);
    g_autofree float *misses =
        sc_light_error_of_faces(refiner->level, faces, refiner->finest, progress, error);
    if (misses == NULL)
        return false;
    const float *miss = misses;
    for (guint i = 0; i < requests->len; i++) {
        SplitRequest request = g_array_index(requests, SplitRequest, i);
        if (request.is_brush) {
            const BrushState *state =
                &g_array_index(refiner->brush_states, BrushState, request.index);
            for (guint face = 0; face < state->now->mesh->data.triangle_count; face++)
                request.benefit += *miss++ * BRUSH_GAIN / cost_of(state);
        } else {
            request.benefit = *miss++ / TRIANGLE_COST;
        }
        if (request.benefit > 0)
            g_array_append_val(refiner->requests, request);
    }
    return true;
}

static void split(Refiner *refiner, SplitRequest request)
{
    if (!request.is_brush) {
        sc_split_mesh_halve(refiner->split_mesh, request.index, &refiner->room);
        refiner->wants_more |= !sc_split_mesh_triangle(refiner->split_mesh, request.index)->halved;
        return;
    }
    BrushState *state = &g_array_index(refiner->brush_states, BrushState, request.index);
    if (cost_of(state) > refiner->room) {
        refiner->wants_more = true;
        return;
    }
    refiner->room -= cost_of(state);
    sc_brush_unref(state->now);
    *state = (BrushState){state->finer, .changed = true, .instances = state->instances};
}

static int compare_benefits(gconstpointer a, gconstpointer b)
{
    const float first = ((const SplitRequest *)a)->benefit;
    const float second = ((const SplitRequest *)b)->benefit;
    return (first < second) - (first > second);
}

/* Returns the new threshold. */
static float split_best(Refiner *refiner, float threshold)
{
    GArray *requests = refiner->requests;
    g_array_sort(requests, compare_benefits);
    threshold =
        THRESHOLD_DECAY * fminf(threshold, g_array_index(requests, SplitRequest, 0).benefit);
    guint granted = 0;
    while (granted < requests->len &&
           g_array_index(requests, SplitRequest, granted).benefit >= threshold)
        split(refiner, g_array_index(requests, SplitRequest, granted++));
    g_array_remove_range(requests, 0, granted);
    return threshold;
}

static Refiner refiner_for(const ScLevel *level, const ScSubdivideOptions *options,
                           ScSplitMesh *split_mesh)
{
    Refiner refiner = {level,
                       fmaxf(options->finest, SC_FINEST_EDGE),
                       split_mesh,
                       .joined = g_hash_table_new(NULL, NULL),
                       .brush_states = g_array_new(FALSE, FALSE, sizeof(BrushState)),
                       .requests = g_array_new(FALSE, FALSE, sizeof(SplitRequest)),
                       .room = options->budget};
    g_array_set_clear_func(refiner.brush_states, clear_brush_state);
    if (options->keys != NULL) {
        refiner.scope = sc_selection_new();
        g_autoptr(GArray) keys = sc_level_with_members(level, options->keys, options->key_count);
        for (guint i = 0; i < keys->len; i++) {
            ScKey *key = &g_array_index(keys, ScKey, i);
            const ScRecord *record = sc_level_find(level, *key);
            if (record != NULL && record->original != SC_NO_ID)
                key->id = record->original;
        }
        sc_selection_change(refiner.scope, SC_SELECT_REPLACE, (const ScKey *)keys->data, keys->len);
    }
    for (guint i = 0; i < sc_split_mesh_piece_count(split_mesh); i++) {
        ScRecord *record = SC_RECORD(sc_split_mesh_piece(split_mesh, i)->tile);
        if (record->kind != SC_KIND_BRUSH)
            continue;
        if (sc_split_mesh_piece_is_joined(split_mesh, i))
            g_hash_table_add(refiner.joined, record);
        else
            sc_split_mesh_leave_out(split_mesh, i);
    }
    g_autoptr(GHashTable) counts = sc_level_count_instances(level);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if (walk.record->original != SC_NO_ID || !is_wanted(&refiner, tile) ||
            !goes_by_spacing(&refiner, tile))
            continue;
        const BrushState state = {(ScBrush *)sc_record_ref(walk.record),
                                  .instances = GPOINTER_TO_UINT(g_hash_table_lookup(counts, tile))};
        g_array_append_val(refiner.brush_states, state);
    }
    return refiner;
}

bool sc_refine(const ScLevel *level, const ScSubdivideOptions *options, ScSplitMesh *split_mesh,
               GPtrArray *brushes, bool *wants_more, ScProgress *progress, GError **error)
{
    g_auto(Refiner) refiner = refiner_for(level, options, split_mesh);
    float threshold = INFINITY;
    for (int round = 1;; round++) {
        if (sc_progress_cancelled(progress, error) || !measure_new(&refiner, progress, error))
            return false;
        if (refiner.requests->len == 0)
            break;
        threshold = split_best(&refiner, threshold);
        const double used = 1 - (double)refiner.room / (double)MAX(options->budget, 1);
        sc_progress_set(progress, SC_REFINE_SHARE * fmax(used, round / (round + TYPICAL_ROUNDS)));
    }
    for (guint i = 0; i < refiner.brush_states->len; i++) {
        const BrushState *state = &g_array_index(refiner.brush_states, BrushState, i);
        if (state->changed)
            g_ptr_array_add(brushes, sc_record_ref(SC_RECORD(state->now)));
    }
    *wants_more = refiner.wants_more;
    return true;
}
