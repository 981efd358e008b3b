#include "editor/bake/rough.h"

#include "model/level/level-query.h"

#define MAX_VERTICES 50000

/* Puts in a copy of a finished record, for changes that nothing is derived from. */
static ScRecord *put_copy(ScLevel *level, const ScRecord *record)
{
    ScRecord *copy = sc_record_copy(record);
    sc_record_unref(sc_level_swap(level, sc_record_key(copy), copy));
    return copy;
}

void sc_edit_light_roughly(ScEdit *edit, const GArray *keys)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(ScLevel) scratch = sc_level_new_bare();
    size_t vertices = 0;
    for (guint i = 0; i < keys->len; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(keys, ScKey, i));
        const guint count = sc_level_mesh_of(level, record)->data.vertex_count;
        if (vertices + count > MAX_VERTICES)
            continue;
        vertices += count;
        if (record->kind == SC_KIND_TILE)
            put_copy(scratch, &sc_level_base_mesh_of(level, record)->record);
        ((ScTile *)put_copy(scratch, record))->casts_shadow = false;
    }
    if (vertices == 0)
        return;
    ScBakeSettings *settings = (ScBakeSettings *)put_copy(scratch, &sc_level_bake(level)->record);
    settings->quality = SC_QUALITY_CLASSIC;
    settings->ao_rays = 0;
    const ScKinds lights = SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_LIGHT_AREA);
    for (ScWalk walk = sc_level_walk(level, lights); sc_walk_next(&walk);) {
        if (!walk.record->excluded)
            put_copy(scratch, walk.record);
    }
    /* With keys, so that the level does not take this for a whole bake. */
    const ScBakeOptions options = {.keys = (const ScKey *)keys->data, .key_count = keys->len};
    g_autoptr(ScBakeResult) result = sc_bake(scratch, &options, NULL, NULL);
    if (result != NULL)
        sc_edit_set_light(edit, result);
}
