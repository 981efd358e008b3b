#include "editor/bake/baseline.h"

#include "editor/bake/incremental.h"

ScLightBaseline *sc_light_baseline_new(const ScLevel *level, ScBakeResult *result, bool settled)
{
    ScLightBaseline *baseline = g_atomic_rc_box_new(ScLightBaseline);
    *baseline = (ScLightBaseline){sc_level_copy(level), result, settled};
    return baseline;
}

ScLightBaseline *sc_light_baseline_ref(ScLightBaseline *baseline)
{
    return g_atomic_rc_box_acquire(baseline);
}

static void clear(gpointer data)
{
    ScLightBaseline *baseline = data;
    sc_level_free(baseline->level);
    g_clear_pointer(&baseline->result, sc_bake_result_free);
}

void sc_light_baseline_unref(ScLightBaseline *baseline)
{
    g_atomic_rc_box_release_full(baseline, clear);
}

static bool equal(GBytes *a, GBytes *b)
{
    return a == b || (a != NULL && b != NULL && g_bytes_equal(a, b));
}

static GBytes *share(GBytes *layer)
{
    return layer != NULL ? g_bytes_ref(layer) : NULL;
}

/* The saved colours where the bakes before and after agree, and elsewhere those after. */
static GBytes *merge(GBytes *saved, GBytes *before, GBytes *after)
{
    const size_t size = sc_bytes_size(after);
    if (before == NULL && after == NULL)
        return share(saved);
    if (saved == before || sc_bytes_size(saved) != size || sc_bytes_size(before) != size)
        return share(after);
    const ScColor *old = g_bytes_get_data(before, NULL);
    const ScColor *now = g_bytes_get_data(after, NULL);
    ScColor *colors = g_memdup2(g_bytes_get_data(saved, NULL), size);
    for (size_t i = 0; i < size / sizeof *colors; i++) {
        if (!sc_color_equal(old[i], now[i]))
            colors[i] = now[i];
    }
    return g_bytes_new_take(colors, size);
}

/* Takes over `wanted`. Light that stays the same keeps its pointer, for the renderer's sake.
 * Returns whether it differs from the bake's. */
static bool replace(GBytes **layer, GBytes *wanted, GBytes *present)
{
    const bool differs = !equal(*layer, wanted);
    sc_bytes_take(layer, share(equal(wanted, present) ? present : wanted));
    g_bytes_unref(wanted);
    return differs;
}

/* Returns whether any old light stays. */
static bool apply_to_tile(const ScLightBaseline *baseline, const ScLevel *level, ScLitTile *lit)
{
    const ScTile *saved = sc_tile_or_brush(sc_level_find(baseline->level, lit->key));
    const ScTile *now = sc_tile_or_brush(sc_level_find(level, lit->key));
    const ScLitTile *before = sc_bake_result_find(baseline->result, lit->key);
    if (before == NULL || saved->light_frozen || now->light_frozen ||
        !equal(before->positions, lit->positions) ||
        sc_alters_light(SC_RECORD(saved), SC_RECORD(now)))
        return false;
    const bool kept =
        replace(&lit->light, merge(saved->light, before->light, lit->light), now->light);
    if (!lit->sets_frames)
        return kept;
    GBytes *frames = merge(saved->light_frames, before->frames, lit->frames);
    return replace(&lit->frames, frames, now->light_frames) || kept;
}

void sc_light_baseline_apply(const ScLightBaseline *baseline, const ScLevel *level,
                             ScBakeResult *result)
{
    /* The bake's settings reach everything. */
    if (sc_alters_light(&sc_level_bake(baseline->level)->record, &sc_level_bake(level)->record))
        return;
    bool kept = false;
    for (guint i = 0; i < result->count; i++)
        kept = apply_to_tile(baseline, level, &result->tiles[i]) || kept;
    const char *saved = sc_text(sc_level_settings(baseline->level)->baked_from);
    if (result->fingerprint != NULL && kept &&
        g_strcmp0(saved, baseline->result->fingerprint) != 0) {
        g_free(result->fingerprint);
        result->fingerprint = g_strdup(saved);
    }
}

bool sc_settle_light(ScLevel *level, const ScLightBaseline *baseline, ScProgress *progress,
                     GError **error)
{
    if (baseline == NULL)
        return true;
    g_autoptr(ScBakeResult) before =
        baseline->settled ? NULL : sc_bake(baseline->level, NULL, progress, error);
    if (!baseline->settled && before == NULL)
        return false;
    g_autoptr(ScBakeResult) result = sc_bake(level, NULL, progress, error);
    if (result == NULL)
        return false;
    sc_light_baseline_apply(
        baseline->settled ? baseline : &(ScLightBaseline){baseline->level, before}, level, result);
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_set_light(edit, result);
    return sc_edit_apply(edit, level, error);
}
