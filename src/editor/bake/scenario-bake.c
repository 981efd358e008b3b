#include "editor/bake/scenario-bake.h"

#include "model/level/level-query.h"

ScLevel *sc_bake_scenario(const ScLevel *level, ScId scenario, int threads, ScProgress *progress,
                          ScBakeStats *stats, GError **error)
{
    g_autoptr(ScLevel) baked = sc_level_in_scenario(level, scenario);
    ScBakeStats own;
    if (!sc_bake_in_place(baked, &(ScBakeOptions){.threads = threads}, progress, &own, error))
        return NULL;
    if (stats != NULL)
        *stats = (ScBakeStats){stats->seconds + own.seconds, own.vertices, stats->rays + own.rays};
    return g_steal_pointer(&baked);
}

ScLevel *sc_level_shown_in(const ScLevel *level, ScId scenario, ScProgress *progress,
                           GError **error)
{
    const ScScenario *found = sc_level_scenario(level, scenario);
    g_autoptr(ScLevel) shown = found != NULL && found->baked_from == NULL
                                   ? sc_bake_scenario(level, scenario, 0, progress, NULL, error)
                                   : sc_level_in_scenario(level, scenario);
    if (shown == NULL)
        return NULL;
    for (ScWalk walk = sc_level_walk(shown, found != NULL ? SC_TILE_KINDS : 0);
         sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (sc_tile_or_brush(walk.record)->light == NULL)
            sc_record_unref(sc_level_swap(shown, key, sc_record_ref(sc_level_find(level, key))));
    }
    return sc_level_copy_exported(shown);
}

static bool has_same_vertices(const ScMesh *a, const ScMesh *b)
{
    return a->positions == b->positions || (a->positions != NULL && b->positions != NULL &&
                                            g_bytes_equal(a->positions, b->positions));
}

void sc_edit_light_scenario_tile(ScEdit *edit, ScId scenario, const ScLevel *baked,
                                 const ScRecord *record)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScTile *lit = sc_tile_or_brush(record);
    const ScRecord *now = lit != NULL ? sc_level_find(level, sc_record_key(record)) : NULL;
    if (now == NULL ||
        !has_same_vertices(sc_level_mesh_of(level, now), sc_level_mesh_of(baked, record)))
        return;
    /* A frozen tile keeps none, so that it counts as stale once it is thawed. */
    GBytes *light = lit->light_frozen ? NULL : lit->light;
    GBytes *frames =
        light != NULL && sc_level_bake(baked)->flicker_frames ? lit->light_frames : NULL;
    const ScScenarioLight *old =
        sc_scenario_light_find(sc_tile_or_brush(now)->scenario_light, scenario);
    if (old != NULL ? old->light != light || old->light_frames != frames : light != NULL)
        sc_scenario_light_set(&SC_EDIT(ScTile, edit, now)->scenario_light, scenario, light, frames);
}

void sc_edit_set_scenario_baked_from(ScEdit *edit, ScId scenario, const char *fingerprint)
{
    const ScScenario *now = sc_level_scenario(sc_edit_level(edit), scenario);
    if (now != NULL && !g_str_equal(sc_text(now->baked_from), sc_text(fingerprint)))
        sc_text_set(&SC_EDIT(ScScenario, edit, now)->baked_from, fingerprint);
}

void sc_edit_set_scenario_light(ScEdit *edit, ScId scenario, const ScLevel *baked)
{
    for (ScWalk walk = sc_level_walk(baked, SC_TILE_KINDS); sc_walk_next(&walk);)
        sc_edit_light_scenario_tile(edit, scenario, baked, walk.record);
    sc_edit_set_scenario_baked_from(edit, scenario, sc_level_settings(baked)->baked_from);
}

void sc_edit_take_scenario_light(ScEdit *edit, const ScLevel *baked)
{
    for (ScWalk walk = sc_level_walk(baked, SC_KIND_BIT(SC_KIND_SCENARIO)); sc_walk_next(&walk);) {
        g_autoptr(ScLevel) level = sc_level_in_scenario(baked, walk.record->id);
        sc_edit_set_scenario_light(edit, walk.record->id, level);
    }
}

bool sc_bake_scenario_in_place(ScLevel *level, ScId scenario, int threads, ScProgress *progress,
                               ScBakeStats *stats, GError **error)
{
    g_autoptr(ScLevel) baked = sc_bake_scenario(level, scenario, threads, progress, stats, error);
    if (baked == NULL)
        return false;
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_set_scenario_light(edit, scenario, baked);
    return sc_edit_apply(edit, level, error);
}

bool sc_bake_scenarios_in_place(ScLevel *level, ScScenarioChoice choice, int threads,
                                ScProgress *progress, ScBakeStats *stats, GError **error)
{
    const guint count = sc_level_count(level, SC_KIND_SCENARIO);
    for (guint i = 0; i < count; i++) {
        const ScId id = sc_level_at(level, SC_KIND_SCENARIO, i)->id;
        g_autoptr(ScProgress) part =
            sc_progress_new_part(progress, (double)i / count, (i + 1.0) / count);
        if ((choice == SC_SCENARIOS_ALL || sc_scenario_is_stale(level, id)) &&
            !sc_bake_scenario_in_place(level, id, threads, part, stats, error))
            return false;
    }
    return true;
}
