/* Works in rounds. Each measures what is new, and then divides all that gains more than a bar for
 * each triangle that it costs. The bar falls from round to round, so the worst comes first. */
#include "editor/subdivide/refine.h"

#include "editor/selection.h"
#include "editor/subdivide/survey.h"

#define BAR_FALL 0.4F
/* The progress shown after n rounds is n / (n + this), unless more of the budget is used. */
#define USUAL_ROUNDS 8.0
/* Halving a brush's spacing does as much as halving each of its triangles twice. */
#define BRUSH_GAIN 1.5F
/* A halved triangle takes its neighbour with it, and often another pair. */
#define TRIANGLE_COST 3

/* A triangle of the net, or a brush. */
typedef struct {
    float worth; /* for each added triangle */
    guint index;
    bool is_brush;
} Wish;

typedef struct {
    ScBrush *now;
    ScBrush *finer; /* NULL if there is none */
    bool changed, surveyed;
} Solid;

typedef struct {
    const ScLevel *level;
    float finest;
    ScNet *net;
    ScSelection *scope; /* NULL for everything */
    GHashTable *joined; /* the brushes that are divided in the net, like tiles */
    guint surveyed;     /* triangles of the net */
    GArray *solids;     /* Solid */
    GArray *wishes;     /* Wish */
    size_t room;
    bool wants_more;
} Refiner;

static void clear_solid(gpointer data)
{
    const Solid *solid = data;
    sc_brush_unref(solid->now);
    sc_brush_unref(solid->finer);
}

static void clear_refiner(Refiner *refiner)
{
    g_clear_object(&refiner->scope);
    g_hash_table_unref(refiner->joined);
    g_array_unref(refiner->solids);
    g_array_unref(refiner->wishes);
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

static guint cost_of(const Solid *solid)
{
    return solid->finer->mesh->data.triangle_count - solid->now->mesh->data.triangle_count;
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
        ScSurveyedFace face = {sc_mesh_facet(data, triangle, matrix)};
        for (int i = 0; i < 3; i++) {
            const uint32_t vertex = data->indices[3 * triangle + i];
            face.normals[i] = sc_matrix_normal(&normal_matrix, data->normals[vertex]);
            face.turns.raw[i] = turns[vertex];
        }
        g_array_append_val(faces, face);
    }
}

/* Appends a wish without a worth for each thing that is not measured yet, and its faces. */
static void list_new(Refiner *refiner, GArray *wishes, GArray *faces)
{
    for (; refiner->surveyed < sc_net_length(refiner->net); refiner->surveyed++) {
        const ScNetTriangle *triangle = sc_net_triangle(refiner->net, refiner->surveyed);
        const ScTile *tile = sc_net_piece(refiner->net, triangle->piece)->tile;
        if (triangle->halved || !is_wanted(refiner, tile))
            continue;
        const ScSurveyedFace face = sc_net_face(refiner->net, refiner->surveyed);
        g_array_append_val(faces, face);
        g_array_append_vals(wishes, &(Wish){.index = refiner->surveyed}, 1);
    }
    for (guint i = 0; i < refiner->solids->len; i++) {
        Solid *solid = &g_array_index(refiner->solids, Solid, i);
        if (solid->surveyed)
            continue;
        solid->surveyed = true;
        solid->finer = finer_brush(solid->now, refiner->finest);
        if (solid->finer == NULL)
            continue;
        add_brush_faces(solid->now, faces);
        g_array_append_vals(wishes, &(Wish){.index = i, .is_brush = true}, 1);
    }
}

static bool survey_new(Refiner *refiner, ScProgress *progress, GError **error)
{
    g_autoptr(GArray) wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(ScSurveyedFace));
    list_new(refiner, wishes, faces);
    g_autofree float *misses =
        sc_survey_faces(refiner->level, faces, refiner->finest, progress, error);
    if (misses == NULL)
        return false;
    const float *miss = misses;
    for (guint i = 0; i < wishes->len; i++) {
        Wish wish = g_array_index(wishes, Wish, i);
        if (wish.is_brush) {
            const Solid *solid = &g_array_index(refiner->solids, Solid, wish.index);
            for (guint face = 0; face < solid->now->mesh->data.triangle_count; face++)
                wish.worth += *miss++ * BRUSH_GAIN / cost_of(solid);
        } else {
            wish.worth = *miss++ / TRIANGLE_COST;
        }
        if (wish.worth > 0)
            g_array_append_val(refiner->wishes, wish);
    }
    return true;
}

static void grant(Refiner *refiner, Wish wish)
{
    if (!wish.is_brush) {
        sc_net_halve(refiner->net, wish.index, &refiner->room);
        refiner->wants_more |= !sc_net_triangle(refiner->net, wish.index)->halved;
        return;
    }
    Solid *solid = &g_array_index(refiner->solids, Solid, wish.index);
    if (cost_of(solid) > refiner->room) {
        refiner->wants_more = true;
        return;
    }
    refiner->room -= cost_of(solid);
    sc_brush_unref(solid->now);
    *solid = (Solid){solid->finer, .changed = true};
}

static int worthier_first(gconstpointer a, gconstpointer b)
{
    const float first = ((const Wish *)a)->worth;
    const float second = ((const Wish *)b)->worth;
    return (first < second) - (first > second);
}

/* Returns the new bar. */
static float grant_best(Refiner *refiner, float bar)
{
    GArray *wishes = refiner->wishes;
    g_array_sort(wishes, worthier_first);
    bar = BAR_FALL * fminf(bar, g_array_index(wishes, Wish, 0).worth);
    guint granted = 0;
    while (granted < wishes->len && g_array_index(wishes, Wish, granted).worth >= bar)
        grant(refiner, g_array_index(wishes, Wish, granted++));
    g_array_remove_range(wishes, 0, granted);
    return bar;
}

static Refiner refiner_for(const ScLevel *level, const ScSubdivideOptions *options, ScNet *net)
{
    Refiner refiner = {level,
                       fmaxf(options->finest, SC_FINEST_EDGE),
                       net,
                       .joined = g_hash_table_new(NULL, NULL),
                       .solids = g_array_new(FALSE, FALSE, sizeof(Solid)),
                       .wishes = g_array_new(FALSE, FALSE, sizeof(Wish)),
                       .room = options->budget};
    g_array_set_clear_func(refiner.solids, clear_solid);
    if (options->keys != NULL) {
        refiner.scope = sc_selection_new();
        sc_selection_change(refiner.scope, SC_SELECT_REPLACE, options->keys, options->key_count);
    }
    for (guint i = 0; i < sc_net_piece_count(net); i++) {
        ScRecord *record = SC_RECORD(sc_net_piece(net, i)->tile);
        if (record->kind != SC_KIND_BRUSH)
            continue;
        if (sc_net_piece_is_joined(net, i))
            g_hash_table_add(refiner.joined, record);
        else
            sc_net_leave_out(net, i);
    }
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if (is_wanted(&refiner, tile) && goes_by_spacing(&refiner, tile))
            g_array_append_vals(refiner.solids, &(Solid){(ScBrush *)sc_record_ref(walk.record)}, 1);
    }
    return refiner;
}

bool sc_refine(const ScLevel *level, const ScSubdivideOptions *options, ScNet *net,
               GPtrArray *brushes, bool *wants_more, ScProgress *progress, GError **error)
{
    g_auto(Refiner) refiner = refiner_for(level, options, net);
    float bar = INFINITY;
    for (int round = 1;; round++) {
        if (sc_progress_cancelled(progress, error) || !survey_new(&refiner, progress, error))
            return false;
        if (refiner.wishes->len == 0)
            break;
        bar = grant_best(&refiner, bar);
        const double used = 1 - (double)refiner.room / (double)MAX(options->budget, 1);
        sc_progress_set(progress, SC_REFINE_SHARE * fmax(used, round / (round + USUAL_ROUNDS)));
    }
    for (guint i = 0; i < refiner.solids->len; i++) {
        const Solid *solid = &g_array_index(refiner.solids, Solid, i);
        if (solid->changed)
            g_ptr_array_add(brushes, sc_record_ref(SC_RECORD(solid->now)));
    }
    *wants_more = refiner.wants_more;
    return true;
}
