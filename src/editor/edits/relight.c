#include "editor/edits/relight.h"

#include "editor/bake/live.h"
#include "model/level-query.h"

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

/* Adds to `chosen` those of one kind that `room` (in vertices) allows. False if it left any out. */
static bool choose(const ScLevel *level, const ScKey *keys, guint count, ScKind kind, size_t *room,
                   GArray *chosen)
{
    bool all = true;
    for (guint i = 0; i < count; i++) {
        const ScRecord *record = keys[i].kind == kind ? sc_level_find(level, keys[i]) : NULL;
        if (record == NULL)
            continue;
        const size_t vertices = sc_level_mesh_of(level, record)->data.vertex_count;
        if (vertices > *room) {
            all = false;
            continue;
        }
        *room -= vertices;
        g_array_append_val(chosen, keys[i]);
    }
    return all;
}

bool sc_relight_within_limit(ScDocument *document, const ScKey *keys, guint count, bool *complete,
                             GError **error)
{
    const ScLevel *level = sc_document_level(document);
    *complete = true;
    if (sc_document_is_live(document))
        return sc_light_roughly(document, keys, count, SC_KIND_BIT(SC_KIND_BRUSH), error);
    const bool baked = is_baked(level);
    size_t room = SC_RELIGHT_RAYS / (sc_level_bake(level)->ao_rays + 1);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(ScKey));
    *complete = choose(level, keys, count, SC_KIND_BRUSH, &room, chosen);
    if (baked && !choose(level, keys, count, SC_KIND_TILE, &room, chosen))
        *complete = false;

    if (chosen->len > 0) {
        g_autoptr(ScLevel) scratch = sc_level_copy(level);
        put_quick_settings(scratch, level);
        const ScBakeOptions options = {.keys = (const ScKey *)chosen->data,
                                       .key_count = chosen->len};
        if (!bake_into(document, scratch, &options, error))
            return false;
    }
    const ScKinds kinds = baked ? SC_TILE_KINDS : SC_KIND_BIT(SC_KIND_BRUSH);
    return *complete || sc_light_roughly(document, keys, count, kinds, error);
}
