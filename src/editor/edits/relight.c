#include "editor/edits/relight.h"

#include "editor/bake/incremental.h"
#include "editor/bake/live.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* Puts in a copy of a finished record, for changes that nothing is derived from. */
static ScRecord *put_copy(ScLevel *level, const ScRecord *record)
{
    ScRecord *copy = sc_record_copy(record);
    sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    return copy;
}

/* Final quality is for a whole bake in the background. */
static ScBakeSettings *put_quick_settings(ScLevel *scratch, const ScLevel *level)
{
    ScBakeSettings *settings = (ScBakeSettings *)put_copy(scratch, &sc_level_bake(level)->record);
    settings->quality = SC_QUALITY_CLASSIC;
    return settings;
}

static bool bake_into(ScDocument *document, const ScLevel *scratch, const ScBakeOptions *options,
                      GError **error)
{
    g_autoptr(ScBakeResult) result = sc_bake(scratch, options, NULL, error);
    if (result == NULL)
        return false;
    ScEdit *edit = sc_document_edit(document, _("Relight"));
    sc_edit_set_light(edit, result);
    return sc_document_apply(document, edit, error);
}

bool sc_light_roughly(ScDocument *document, const ScKey *keys, guint count, ScKinds kinds,
                      GError **error)
{
    const ScLevel *level = sc_document_level(document);
    g_autoptr(ScLevel) scratch = sc_level_new_bare();
    size_t vertices = 0;
    for (guint i = 0; i < count && vertices < SC_ROUGH_LIGHT_VERTICES; i++) {
        if (!(SC_KIND_BIT(keys[i].kind) & kinds))
            continue;
        const ScRecord *record = sc_level_find(level, keys[i]);
        if (sc_tile_or_brush(record) == NULL || sc_tile_or_brush(record)->light != NULL)
            continue;
        const ScMesh *mesh = sc_level_mesh_of(level, record);
        if (vertices + mesh->data.vertex_count > SC_ROUGH_LIGHT_VERTICES)
            continue;
        vertices += mesh->data.vertex_count;
        if (record->kind == SC_KIND_TILE)
            put_copy(scratch, &mesh->record);
        ((ScTile *)put_copy(scratch, record))->casts_shadow = false;
    }
    if (vertices == 0)
        return true;
    put_quick_settings(scratch, level)->ao_rays = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);)
        put_copy(scratch, walk.record);
    /* With keys, so that the level does not take this for a whole bake. */
    return bake_into(document, scratch, &(ScBakeOptions){.keys = keys, .key_count = count}, error);
}

/* Brushes are always lit, so only tiles tell. */
static bool is_baked(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TILE)); sc_walk_next(&walk);) {
        if (sc_tile_cast(walk.record)->light != NULL)
            return true;
    }
    return false;
}

ScLevel *sc_level_to_relight(const ScLevel *level)
{
    ScLevel *copy = sc_level_copy(level);
    put_quick_settings(copy, level);
    return copy;
}

void sc_edit_take_relight(ScEdit *edit, const ScLevel *copy, const ScBakeResult *result)
{
    const ScLevel *level = sc_edit_level(edit);
    guint count;
    const ScLitTile *tiles = sc_bake_result_tiles(result, &count);
    for (const ScLitTile *lit = tiles; lit < tiles + count; lit++) {
        const ScRecord *then = sc_level_find(copy, lit->key);
        const ScRecord *now = sc_level_find(level, lit->key);
        if (!sc_alters_light(then, now) &&
            sc_tile_or_brush(now)->light == sc_tile_or_brush(then)->light &&
            (now->kind == SC_KIND_BRUSH ||
             sc_level_mesh_of(level, now)->positions == lit->positions))
            sc_edit_light_tile(edit, sc_tile_or_brush(now), lit);
    }
}

static bool is_quick(const ScLevel *level, const GArray *keys)
{
    size_t rays = 0;
    for (guint i = 0; i < keys->len && rays <= SC_RELIGHT_RAYS; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(keys, ScKey, i));
        rays += (size_t)sc_level_mesh_of(level, record)->data.vertex_count *
                (sc_level_bake(level)->ao_rays + 1);
    }
    return rays <= SC_RELIGHT_RAYS && sc_level_counts(level).triangles <= SC_RELIGHT_TRIANGLES;
}

bool sc_relight_or_defer(ScDocument *document, const ScKey *keys, guint count, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    if (sc_document_is_live(document))
        return sc_light_roughly(document, keys, count, SC_KIND_BIT(SC_KIND_BRUSH), error);
    const ScKinds kinds = is_baked(level) ? SC_TILE_KINDS : SC_KIND_BIT(SC_KIND_BRUSH);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < count; i++) {
        if ((SC_KIND_BIT(keys[i].kind) & kinds) && sc_level_find(level, keys[i]) != NULL)
            g_array_append_val(chosen, keys[i]);
    }
    if (chosen->len == 0)
        return true;
    if (is_quick(level, chosen)) {
        g_autoptr(ScLevel) copy = sc_level_to_relight(level);
        const ScBakeOptions options = {.keys = (const ScKey *)chosen->data,
                                       .key_count = chosen->len};
        return bake_into(document, copy, &options, error);
    }
    if (!sc_light_roughly(document, keys, count, kinds, error))
        return false;
    g_signal_emit_by_name(document, "relight-wanted", chosen);
    return true;
}
