#include "editor/bake/bake.h"

#include "editor/bake/casters.h"
#include "editor/bake/classic.h"
#include "editor/parallel.h"
#include "model/bake-fingerprint.h"
#include "model/level-query.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

/* Small enough to share out evenly and to cancel promptly. */
#define VERTICES_PER_BATCH 128
#define TILES_PER_BATCH 64

/* A tile or brush, and where its vertices lie among all that are baked. */
typedef struct {
    const ScTile *tile;
    const ScMesh *mesh;
    size_t first;
} Receiver;

struct ScBakeResult {
    GArray *receivers; /* Receiver; each holds a reference to its tile and its mesh */
    ScColor *light;
    ScBakeStats stats;
    char *fingerprint; /* NULL unless the whole level was baked */
};

typedef struct {
    ScBakeResult *result;
    ScSample *samples;
    const ScClassic *classic;
    atomic_size_t rays;
} Work;

static void clear_receiver(gpointer data)
{
    const Receiver *receiver = data;
    sc_tile_unref(receiver->tile);
    sc_mesh_unref(receiver->mesh);
}

void sc_bake_result_free(ScBakeResult *result)
{
    g_array_unref(result->receivers);
    g_free(result->light);
    g_free(result->fingerprint);
    g_free(result);
}

ScBakeStats sc_bake_result_stats(const ScBakeResult *result)
{
    return result->stats;
}

static void add_receiver(ScBakeResult *result, const ScLevel *level, const ScRecord *record,
                         ScBounds *bounds)
{
    if (sc_tile_or_brush(record) == NULL)
        return;
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    const Receiver receiver = {(const ScTile *)sc_record_ref(record),
                               (const ScMesh *)sc_record_ref(&mesh->record),
                               result->stats.vertices};
    g_array_append_val(result->receivers, receiver);
    result->stats.vertices += mesh->data.vertex_count;
    *bounds = sc_bounds_union(*bounds, sc_level_bounds_of(level, record));
}

static ScBakeResult *result_new(const ScLevel *level, const ScBakeOptions *options,
                                ScBounds *bounds)
{
    ScBakeResult *result = g_new0(ScBakeResult, 1);
    result->receivers = g_array_new(FALSE, FALSE, sizeof(Receiver));
    g_array_set_clear_func(result->receivers, clear_receiver);
    *bounds = sc_bounds_empty();
    if (options->keys != NULL) {
        for (guint i = 0; i < options->key_count; i++)
            add_receiver(result, level, sc_level_find(level, options->keys[i]), bounds);
    } else {
        for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);)
            add_receiver(result, level, walk.record, bounds);
        result->fingerprint = sc_bake_fingerprint(level);
    }
    result->light = g_new(ScColor, result->stats.vertices);
    return result;
}

static void sample_tiles(size_t first, size_t end, gpointer data)
{
    const Work *work = data;
    for (size_t i = first; i < end; i++) {
        const Receiver *receiver = &g_array_index(work->result->receivers, Receiver, i);
        sc_samples_of_tile(receiver->tile, receiver->mesh, work->samples + receiver->first);
    }
}

static void light_samples(size_t first, size_t end, gpointer data)
{
    Work *work = data;
    work->rays += sc_classic_light(work->classic, work->samples + first, end - first,
                                   work->result->light + first);
}

static bool trace(ScBakeResult *result, const ScLevel *level, ScBounds bounds, int threads,
                  ScProgress *progress, GError **error)
{
    g_autoptr(ScRayScene) scene = sc_casters_scene_new(level, bounds, threads, error);
    if (scene == NULL)
        return false;
    g_autoptr(ScClassic) classic = sc_classic_new(level, scene);
    g_autofree ScSample *samples = g_new(ScSample, result->stats.vertices);
    Work work = {result, samples, classic, 0};
    sc_parallel_for(result->receivers->len, TILES_PER_BATCH, threads, sample_tiles, &work, NULL,
                    NULL);
    const bool done = sc_parallel_for(result->stats.vertices, VERTICES_PER_BATCH, threads,
                                      light_samples, &work, progress, error);
    result->stats.rays = work.rays;
    return done;
}

ScBakeResult *sc_bake(const ScLevel *level, const ScBakeOptions *options, ScProgress *progress,
                      GError **error)
{
    static const ScBakeOptions everything = {0};
    if (options == NULL)
        options = &everything;
    if (sc_level_bake(level)->quality != SC_QUALITY_CLASSIC) {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("bake.quality: this version bakes only at \"classic\" quality"));
        return NULL;
    }
    const gint64 start = g_get_monotonic_time();
    ScBounds bounds;
    g_autoptr(ScBakeResult) result = result_new(level, options, &bounds);
    if (result->stats.vertices > 0 &&
        !trace(result, level, bounds, options->threads, progress, error))
        return NULL;
    result->stats.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return g_steal_pointer(&result);
}

void sc_edit_set_light(ScEdit *edit, const ScBakeResult *result)
{
    const ScLevel *level = sc_edit_level(edit);
    for (guint i = 0; i < result->receivers->len; i++) {
        const Receiver *receiver = &g_array_index(result->receivers, Receiver, i);
        const ScRecord *now = sc_level_find(level, sc_record_key(SC_RECORD(receiver->tile)));
        if (now == NULL ||
            !g_bytes_equal(sc_level_mesh_of(level, now)->positions, receiver->mesh->positions))
            continue;
        const size_t size = receiver->mesh->data.vertex_count * sizeof(ScColor);
        sc_bytes_take(&SC_EDIT(ScTile, edit, now)->light,
                      g_bytes_new(result->light + receiver->first, size));
    }
    if (result->fingerprint != NULL && result->stats.vertices > 0)
        sc_text_set(&SC_EDIT(ScSettings, edit, sc_level_settings(level))->baked_from,
                    result->fingerprint);
}

bool sc_bake_in_place(ScLevel *level, const ScBakeOptions *options, ScProgress *progress,
                      ScBakeStats *stats, GError **error)
{
    g_autoptr(ScBakeResult) result = sc_bake(level, options, progress, error);
    if (result == NULL)
        return false;
    if (stats != NULL)
        *stats = result->stats;
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_set_light(edit, result);
    return sc_edit_apply(edit, level, error);
}
