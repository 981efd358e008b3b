#include "editor/bake/scenario-live.h"

#include "editor/bake/scenario-bake.h"

/* No level has this fingerprint, so light that is left unsettled counts as stale. */
#define UNSETTLED "0"

struct ScScenarioLive {
    ScDocument *document, *mirror;
    ScId scenario;
    ScLive *relighter;
    bool behind; /* the real level lacks light that it could not take at the time */
};

static void follow_record(const ScScenarioLive *live, ScEdit *edit, ScKey key)
{
    const ScLevel *level = sc_document_level(live->document);
    const ScRecord *source = sc_level_find(level, key);
    g_autoptr(ScRecord) now =
        source != NULL ? sc_record_in_scenario(level, live->scenario, source) : NULL;
    const ScRecord *was = sc_level_find(sc_edit_level(edit), key);
    if (now == NULL && was != NULL)
        sc_edit_remove(edit, key);
    else if (now != NULL && (sc_tile_or_brush(now) != NULL || !sc_record_equal(was, now)))
        sc_edit_change(edit, now);
}

static void on_level_changed(const ScScenarioLive *live, const ScChange *change)
{
    if (change->cause == SC_CAUSE_LIGHT)
        return;
    ScEdit *edit = sc_edit_new(sc_document_level(live->mirror), NULL);
    /* The mirror's settings hold its own fingerprint, and nothing else that a bake reads. */
    for (guint i = 0; i < change->key_count; i++) {
        if (change->keys[i].kind != SC_KIND_SETTINGS)
            follow_record(live, edit, change->keys[i]);
    }
    /* These decide the bake settings, and which lights are off. */
    const ScKinds causes = SC_KIND_BIT(SC_KIND_SCENARIO) | SC_KIND_BIT(SC_KIND_GROUP);
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_BAKE) | SC_KIND_BIT(SC_KIND_LIGHT);
    for (ScWalk walk =
             sc_level_walk(sc_document_level(live->document), change->kinds & causes ? kinds : 0);
         sc_walk_next(&walk);)
        follow_record(live, edit, sc_record_key(walk.record));
    sc_document_mirror(live->mirror, edit, change->cause);
}

/* `change` says which tiles to look at; NULL for all. */
static void store_light(ScScenarioLive *live, const ScChange *change)
{
    if (sc_document_is_applying(live->document)) {
        live->behind = true;
        return;
    }
    const ScLevel *baked = sc_document_level(live->mirror);
    ScEdit *edit = sc_edit_new(sc_document_level(live->document), NULL);
    for (ScWalk walk = sc_level_walk(baked, change == NULL ? SC_TILE_KINDS : 0);
         sc_walk_next(&walk);)
        sc_edit_light_scenario_tile(edit, live->scenario, baked, walk.record);
    for (guint i = 0; change != NULL && i < change->key_count; i++)
        sc_edit_light_scenario_tile(edit, live->scenario, baked,
                                    sc_level_find(baked, change->keys[i]));
    sc_edit_set_scenario_baked_from(
        edit, live->scenario,
        sc_live_is_unsettled(live->relighter) ? UNSETTLED : sc_level_settings(baked)->baked_from);
    sc_document_show_light(live->document, edit);
}

static void on_mirror_changed(ScScenarioLive *live, const ScChange *change)
{
    if (change->cause == SC_CAUSE_LIGHT)
        store_light(live, change);
}

static void on_settled(ScScenarioLive *live)
{
    store_light(live, NULL);
}

static void on_applied(ScScenarioLive *live)
{
    const bool behind = live->behind;
    live->behind = false;
    if (behind)
        store_light(live, NULL);
}

ScScenarioLive *sc_scenario_live_new(ScDocument *document, ScId scenario)
{
    ScScenarioLive *live = g_new(ScScenarioLive, 1);
    *live = (ScScenarioLive){g_object_ref(document), sc_document_new(), scenario};
    sc_document_reset(live->mirror, sc_level_in_scenario(sc_document_level(document), scenario),
                      NULL, false);
    live->relighter = sc_live_new(live->mirror);
    sc_live_set_enabled(live->relighter, true);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_level_changed), live);
    g_signal_connect_swapped(document, "applied-later", G_CALLBACK(on_applied), live);
    g_signal_connect_swapped(live->mirror, "changed", G_CALLBACK(on_mirror_changed), live);
    g_signal_connect_swapped(live->relighter, "settled", G_CALLBACK(on_settled), live);
    return live;
}

void sc_scenario_live_free(ScScenarioLive *live)
{
    g_signal_handlers_disconnect_by_data(live->document, live);
    g_signal_handlers_disconnect_by_data(live->mirror, live);
    g_signal_handlers_disconnect_by_data(live->relighter, live);
    sc_live_set_enabled(live->relighter, false);
    g_object_unref(live->relighter);
    g_object_unref(live->mirror);
    g_object_unref(live->document);
    g_free(live);
}

ScId sc_scenario_live_id(const ScScenarioLive *live)
{
    return live->scenario;
}

ScLive *sc_scenario_live_relighter(const ScScenarioLive *live)
{
    return live->relighter;
}
