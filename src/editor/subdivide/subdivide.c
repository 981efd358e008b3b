#include "editor/subdivide/subdivide.h"

#include "editor/subdivide/along-shadows.h"
#include "editor/subdivide/replay.h"
#include "model/colors/resample.h"
#include "model/level/bake-fingerprint.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* The default budget is half the level's triangles, in whole thousands, and at least this. */
#define MIN_DEFAULT_BUDGET 4000
#define BUDGET_STEP 1000

struct ScSubdivision {
    ScLevel *before, *after;
    ScSubdivideOptions options;
    ScSubdivideStats stats;
};

size_t sc_level_added_triangles(const ScLevel *level)
{
    size_t added = 0;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_tile_or_brush(walk.record)->divided;
        added += mesh != NULL ? mesh->data.triangle_count - mesh->base->data.triangle_count : 0;
    }
    return added;
}

static size_t default_budget(const ScLevel *level)
{
    const size_t undivided = sc_level_counts(level).triangles - sc_level_added_triangles(level);
    const size_t half = undivided / 2 / BUDGET_STEP * BUDGET_STEP;
    return CLAMP(half, MIN_DEFAULT_BUDGET, SC_MAX_ADDED_TRIANGLES);
}

ScSubdivideOptions sc_subdivide_default_options(const ScLevel *level)
{
    const ScSettings *settings = sc_level_settings(level);
    const size_t budget = settings->subdivide_budget;
    return (ScSubdivideOptions){budget > 0 ? budget : default_budget(level),
                                settings->subdivide_edge,
                                .along_shadows = settings->subdivide_along_shadows};
}

ScSubdivideOptions sc_subdivide_options_for(const ScLevel *level, const GArray *keys)
{
    const size_t budget = sc_level_added_triangles(level) + default_budget(level);
    return (ScSubdivideOptions){MIN(budget, SC_MAX_ADDED_TRIANGLES),
                                sc_level_settings(level)->subdivide_edge, (const ScKey *)keys->data,
                                keys->len, sc_level_settings(level)->subdivide_along_shadows};
}

void sc_subdivision_free(ScSubdivision *subdivision)
{
    sc_level_free(subdivision->before);
    sc_level_free(subdivision->after);
    g_free(subdivision);
}

ScSubdivideStats sc_subdivision_stats(const ScSubdivision *subdivision)
{
    return subdivision->stats;
}

/* Puts into `level` the tile of `source` with these splits, which it takes over, and with its
 * colours interpolated. */
static bool put_divided(ScLevel *level, const ScLevel *source, ScKey key, GBytes *splits,
                        GError **error)
{
    const ScRecord *old = sc_level_find(source, key);
    g_autoptr(ScRecord) record = sc_record_copy(old);
    sc_bytes_take(&((ScTile *)record)->splits, splits);
    const bool same = sc_record_equal(record, old);
    if (!same && !sc_level_fit_tile(level, record, NULL, error))
        return false;
    if (!same)
        sc_tile_resample((ScTile *)record, sc_level_mesh_of(source, old),
                         sc_level_mesh_of(level, record));
    sc_record_unref(sc_level_swap(level, key, sc_record_ref(same ? old : record)));
    return true;
}

/* Takes all splits off `after`, and adds what had any to `divided`. */
static void undivide(const ScSubdivision *subdivision, ScSelection *divided)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(subdivision->before, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (sc_tile_or_brush(walk.record)->splits != NULL &&
            put_divided(subdivision->after, subdivision->before, key, NULL, NULL))
            g_array_append_val(keys, key);
    }
    sc_selection_change(divided, SC_SELECT_ADD, (const ScKey *)keys->data, keys->len);
}

/* Gives the refinement a split mesh, which the caller frees even if it fails. */
static bool refine(const ScSubdivision *subdivision, ScRefinement *refinement, bool along_shadows,
                   ScProgress *progress, GError **error)
{
    refinement->split_mesh = sc_split_mesh_new(refinement->level, progress, error);
    if (refinement->split_mesh == NULL)
        return false;
    sc_replay_frozen_splits(subdivision->before, refinement->split_mesh, &refinement->room);
    return (along_shadows ? sc_refine_along_shadows : sc_refine_evenly)(refinement, progress,
                                                                        error);
}

/* Cutting along shadows takes triangles that a small budget may need for finding them at all, so
 * both ways are tried. */
static ScSplitMesh *best_split_mesh(ScSubdivision *subdivision, ScRefinement start,
                                    ScProgress *progress, GError **error)
{
    g_autoptr(ScSplitMesh) best = NULL;
    double best_gain = -INFINITY;
    const bool both = subdivision->options.along_shadows;
    for (int way = 0; way <= both; way++) {
        ScRefinement refinement = start;
        g_autoptr(ScProgress) stage =
            sc_progress_new_part(progress, way / (both + 1.0), (way + 1) / (both + 1.0));
        const bool done = refine(subdivision, &refinement, way < both, stage, error);
        g_autoptr(ScSplitMesh) split_mesh = refinement.split_mesh;
        const double gain = done && both ? sc_refinement_gain(&refinement, progress) : 0;
        if (!done || sc_progress_cancelled(progress, error))
            return NULL;
        if (gain <= best_gain)
            continue;
        best_gain = gain;
        g_clear_pointer(&best, sc_split_mesh_free);
        best = g_steal_pointer(&split_mesh);
        subdivision->stats.wants_more = refinement.wants_more;
    }
    return g_steal_pointer(&best);
}

static bool divide(ScSubdivision *subdivision, const ScSelection *scope, ScProgress *progress,
                   GError **error)
{
    g_autoptr(ScLevel) undivided = sc_level_copy(subdivision->after);
    g_autoptr(ScLightMeter) meter = sc_light_meter_new(undivided, error);
    if (meter == NULL)
        return false;
    const ScRefinement start = {undivided, meter, .scope = scope,
                                .finest = subdivision->options.finest,
                                .room = subdivision->options.budget};
    g_autoptr(ScSplitMesh) split_mesh = best_split_mesh(subdivision, start, progress, error);
    if (split_mesh == NULL)
        return false;
    for (guint i = 0; i < sc_split_mesh_piece_count(split_mesh); i++) {
        const ScSplitPiece *piece = sc_split_mesh_piece(split_mesh, i);
        const GArray *splits = piece->splits;
        if (splits->len > 0 &&
            !put_divided(subdivision->after, subdivision->before,
                         sc_record_key(SC_RECORD(piece->tile)),
                         g_bytes_new(splits->data, splits->len * sizeof(ScSplit)), error))
            return false;
    }
    return true;
}

ScSubdivision *sc_subdivide(const ScLevel *level, const ScSubdivideOptions *options,
                            ScProgress *progress, GError **error)
{
    g_autoptr(ScSubdivision) subdivision = g_new(ScSubdivision, 1);
    *subdivision = (ScSubdivision){sc_level_copy(level), sc_level_copy(level), *options};
    g_autoptr(ScSelection) scope = sc_selection_new();
    g_autoptr(GArray) keys = sc_level_with_members(level, options->keys, options->key_count);
    sc_selection_change(scope, SC_SELECT_ADD, (const ScKey *)keys->data, keys->len);
    undivide(subdivision, scope);
    if (options->budget > 0 &&
        !divide(subdivision, options->keys != NULL ? scope : NULL, progress, error))
        return NULL;
    subdivision->stats.triangles = sc_level_added_triangles(subdivision->after);
    sc_progress_set(progress, 1);
    return g_steal_pointer(&subdivision);
}

static bool take_division(ScEdit *edit, const ScSubdivision *subdivision, const ScRecord *after)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScRecord *before = sc_level_find(subdivision->before, sc_record_key(after));
    const ScRecord *now = sc_level_find(level, sc_record_key(after));
    if (before == after)
        return true;
    if (now == NULL || sc_bake_inputs_differ(before, now) ||
        !sc_record_equal(&sc_level_base_mesh_of(level, now)->record,
                         &sc_level_base_mesh_of(subdivision->before, before)->record))
        return false;
    ScTile *tile = SC_EDIT(ScTile, edit, now);
    const ScTile *then = sc_tile_or_brush(before);
    /* Applying the edit would resample the colours too, but on the main thread. */
    if (tile->paint_gain == then->paint_gain && tile->paint_color == then->paint_color &&
        tile->light_frozen == then->light_frozen &&
        (!tile->light_frozen || tile->light == then->light))
        sc_record_copy_properties(after, SC_RECORD(tile), SC_PROPERTY_PER_INSTANCE);
    else
        sc_property_copy(sc_record_property(now->kind, "splits"), after, SC_RECORD(tile));
    return true;
}

bool sc_edit_subdivide(ScEdit *edit, const ScSubdivision *subdivision, GError **error)
{
    for (ScWalk walk = sc_level_walk(subdivision->after, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (!take_division(edit, subdivision, walk.record))
            return sc_fail(error, SC_ERROR_FAILED,
                           _("The level was changed while it was being subdivided. Try again."));
    }
    ScSettings *settings = SC_EDIT(ScSettings, edit, sc_level_settings(sc_edit_level(edit)));
    settings->subdivide_budget =
        subdivision->stats.triangles > 0 ? (int32_t)subdivision->options.budget : 0;
    settings->subdivide_edge = subdivision->options.finest;
    if (subdivision->stats.triangles > 0)
        settings->subdivide_along_shadows = subdivision->options.along_shadows;
    return true;
}
