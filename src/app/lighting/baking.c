#include "app/lighting/baking.h"

#include "app/application/preferences.h"
#include "app/lighting/scenarios.h"
#include "app/workspace/job.h"
#include "editor/bake/scenario-bake.h"
#include "editor/edits/scenarios.h"
#include "model/level/bake-fingerprint.h"

#include <glib/gi18n.h>

#define GROUP "lighting"

typedef struct {
    bool chosen[SC_BAKE_CHOICE_COUNT];
    ScDocument *trial;
    ScBakeStats last;
} ScBaking;

static void free_baking(gpointer data)
{
    ScBaking *baking = data;
    g_object_unref(baking->trial);
    g_free(baking);
}

static ScBaking *baking_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "baking", sizeof(ScBaking), free_baking);
}

/* Of those choices that are remembered. */
static const char *const preference_keys[SC_BAKE_CHOICE_COUNT] = {
    [SC_BAKE_LIVE] = "live",
    [SC_BAKE_ATMOSPHERE] = "presets-set-fog",
};

typedef struct {
    ScJob job;
    ScLevel *level;
    GArray *keys;          /* ScKey; NULL for all */
    ScLevel *preset_level; /* may be NULL */
    bool keeps_look, takes_atmosphere;
    bool freezes; /* a bake of the level would not give this light again */
    char *step_name;
    ScBakeResult *result;
} BakeJob;

static void announce(ScWorkspace *workspace)
{
    g_signal_emit_by_name(workspace, "baking-changed");
}

static bool work(ScJob *job, GError **error)
{
    BakeJob *bake = (BakeJob *)job;
    ScBakeOptions options = {0};
    if (bake->keys != NULL)
        options = (ScBakeOptions){.keys = (ScKey *)bake->keys->data, .key_count = bake->keys->len};
    const guint others = bake->freezes ? 0 : sc_level_count(bake->level, SC_KIND_SCENARIO);
    g_autoptr(ScProgress) first = sc_progress_new_part(job->progress, 0, 1.0 / (others + 1));
    g_autoptr(ScProgress) rest = sc_progress_new_part(job->progress, 1.0 / (others + 1), 1);
    bake->result = sc_bake(bake->level, &options, first, error);
    return bake->result != NULL &&
           (others == 0 || sc_bake_scenarios_in_place(bake->level, SC_SCENARIOS_ALL, 0, rest,
                                                      &bake->result->stats, error));
}

static void edit_settings(ScEdit *edit, const ScLevel *preset_level)
{
    sc_preset_level_apply(preset_level,
                          SC_EDIT(ScBakeSettings, edit, sc_level_bake(sc_edit_level(edit))));
}

static void finish(ScJob *job)
{
    const BakeJob *bake = (BakeJob *)job;
    ScWorkspace *workspace = job->workspace;
    ScEdit *edit = sc_workspace_edit(workspace, bake->step_name);
    if (bake->keeps_look)
        edit_settings(edit, bake->preset_level);
    if (bake->takes_atmosphere)
        sc_edit_apply_atmosphere(edit, bake->preset_level);
    if (bake->freezes) {
        sc_edit_set_frozen_light(edit, bake->result);
    } else {
        sc_edit_set_light(edit, bake->result);
        sc_edit_take_scenario_light(edit, bake->level);
        sc_edit_mark_replaces_light(edit);
    }
    const ScBakeStats stats = sc_bake_result_stats(bake->result);
    if (!sc_workspace_apply(workspace, edit))
        return;
    baking_of(workspace)->last = stats;
    announce(workspace);
    if (stats.vertices == 0)
        sc_workspace_notify(workspace, _("There are no tiles or brushes to light yet"));
    else if (bake->freezes)
        sc_workspace_notify(workspace, _("Baked and froze %'zu vertices in %.2f s"), stats.vertices,
                            stats.seconds);
    else
        sc_workspace_notify(workspace, _("Baked %'zu vertices in %.2f s"), stats.vertices,
                            stats.seconds);
}

static void clear(ScJob *job)
{
    BakeJob *bake = (BakeJob *)job;
    g_clear_pointer(&bake->result, sc_bake_result_free);
    g_clear_pointer(&bake->keys, g_array_unref);
    sc_level_free(bake->level);
    sc_level_free(bake->preset_level);
    g_free(bake->step_name);
}

static const ScJobType bake_type = {
    sizeof(BakeJob),  SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish, .clear = clear,   .failure = N_("The Level Could Not Be Baked"),
};

static void cancel_bake(ScWorkspace *workspace)
{
    const ScJob *running = sc_jobs_find(workspace, &bake_type);
    if (running != NULL)
        sc_progress_cancel(running->progress);
}

static BakeJob *new_bake(ScWorkspace *workspace)
{
    cancel_bake(workspace);
    BakeJob *bake = (BakeJob *)sc_job_new(&bake_type, workspace);
    bake->level = sc_level_copy(sc_workspace_level(workspace));
    return bake;
}

void sc_start_bake(ScWorkspace *workspace)
{
    BakeJob *bake = new_bake(workspace);
    bake->step_name = g_strdup(_("Bake Lighting"));
    sc_job_start(&bake->job, g_strdup(_("Baking")));
}

/* `preset_level` may be NULL. */
static void start_as_chosen(ScWorkspace *workspace, const ScLevel *preset_level,
                            const char *step_name)
{
    const bool *chosen = baking_of(workspace)->chosen;
    g_autoptr(GArray) keys =
        chosen[SC_BAKE_SELECTED] ? sc_workspace_selected_tiles(workspace) : NULL;
    if (keys != NULL && keys->len == 0) {
        sc_workspace_notify(workspace, _("Select some tiles or brushes to bake"));
        return;
    }
    BakeJob *bake = new_bake(workspace);
    bake->freezes = keys != NULL || !chosen[SC_BAKE_KEEP];
    bake->keys = g_steal_pointer(&keys);
    bake->step_name = g_strdup(step_name);
    g_autoptr(ScRecord) settings = sc_record_copy(&sc_baking_settings(workspace)->record);
    if (preset_level != NULL) {
        bake->preset_level = sc_level_copy(preset_level);
        /* The rest of the level would follow its settings. */
        bake->keeps_look = !bake->freezes;
        bake->takes_atmosphere = chosen[SC_BAKE_ATMOSPHERE];
        sc_preset_level_apply(preset_level, (ScBakeSettings *)settings);
    }
    sc_level_put(bake->level, settings, NULL);
    sc_job_start(&bake->job, g_strdup(_("Baking")));
}

void sc_start_chosen_bake(ScWorkspace *workspace)
{
    const bool selected = baking_of(workspace)->chosen[SC_BAKE_SELECTED];
    start_as_chosen(workspace, NULL, selected ? _("Bake Selection") : _("Bake Lighting"));
}

static void give_preset_to_scenario(ScWorkspace *workspace, ScId id, const ScLevel *preset_level,
                                    const char *step_name)
{
    ScEdit *edit = sc_workspace_edit(workspace, step_name);
    const ScLevel *level = sc_edit_level(edit);
    ScScenario *scenario = SC_EDIT(ScScenario, edit, sc_level_scenario(level, id));
    g_autoptr(ScBakeSettings) settings = sc_level_bake_in(level, id);
    sc_preset_level_apply(preset_level, settings);
    sc_scenario_take_settings(scenario, level, settings);
    const ScZone *from = sc_level_start_zone(preset_level);
    const ScZone *to = sc_level_start_zone(level);
    if (sc_baking_chosen(workspace, SC_BAKE_ATMOSPHERE) && from != NULL && to != NULL) {
        sc_zone_color_set(&scenario->fog_colors, to->record.id, &from->fog_color);
        sc_zone_color_set(&scenario->ambients, to->record.id, &from->ambient);
    }
    if (sc_workspace_apply(workspace, edit) && !sc_baking_chosen(workspace, SC_BAKE_LIVE))
        sc_start_bake(workspace);
}

void sc_start_preset_bake(ScWorkspace *workspace, const ScLevel *preset_level, const char *name)
{
    const bool *chosen = baking_of(workspace)->chosen;
    g_autofree char *step_name = g_strdup_printf(_("Bake %s"), name);
    if (sc_baking_scenario(workspace) != SC_NO_ID && !chosen[SC_BAKE_SELECTED]) {
        give_preset_to_scenario(workspace, sc_baking_scenario(workspace), preset_level, step_name);
        return;
    }
    /* Only the level's settings need wait for the bake, and only if no relight follows them. */
    const bool relit = chosen[SC_BAKE_LIVE] && chosen[SC_BAKE_KEEP] && !chosen[SC_BAKE_SELECTED] &&
                       !sc_preset_level_is_in_effect(preset_level, sc_baking_settings(workspace));
    if (relit || !chosen[SC_BAKE_KEEP]) {
        ScDocument *document = sc_baking_document(workspace);
        ScEdit *edit = sc_document_edit(document, step_name);
        edit_settings(edit, preset_level);
        if (chosen[SC_BAKE_ATMOSPHERE])
            sc_edit_apply_atmosphere(edit, preset_level);
        sc_document_apply(document, edit, NULL);
    }
    if (!relit)
        start_as_chosen(workspace, preset_level, step_name);
}

void sc_set_flicker_frames(ScWorkspace *workspace, bool wanted)
{
    ScDocument *document = sc_baking_document(workspace);
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, _("Change Flicker Frames"));
    SC_EDIT(ScBakeSettings, edit, sc_level_bake(level))->flicker_frames = wanted;
    for (ScWalk walk = sc_level_walk(level, wanted ? 0 : SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if (tile->light_frames != NULL && !tile->light_frozen)
            sc_bytes_take(&SC_EDIT(ScTile, edit, walk.record)->light_frames, NULL);
    }
    sc_document_apply(document, edit, NULL);
}

bool sc_baking_chosen(const ScWorkspace *workspace, ScBakeChoice choice)
{
    return baking_of(workspace)->chosen[choice];
}

static void remember(ScBakeChoice choice, bool chosen)
{
    if (preference_keys[choice] == NULL)
        return;
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    g_key_file_set_boolean(preferences, GROUP, preference_keys[choice], chosen);
    sc_preferences_save(preferences);
}

void sc_baking_choose(ScWorkspace *workspace, ScBakeChoice choice, bool chosen)
{
    ScBaking *baking = baking_of(workspace);
    if (baking->chosen[choice] == chosen)
        return;
    baking->chosen[choice] = chosen;
    remember(choice, chosen);
    if (choice == SC_BAKE_KEEP && !chosen)
        sc_document_reset(baking->trial,
                          sc_preset_level_new(sc_level_bake(sc_workspace_level(workspace)), NULL),
                          NULL, false);
    /* Or else stale light, or a rough result, would stay for good. */
    if (choice == SC_BAKE_LIVE && (chosen ? sc_bake_is_stale(sc_workspace_level(workspace))
                                          : sc_live_is_unsettled(sc_workspace_live(workspace)) ||
                                                sc_scenarios_are_unsettled(workspace)))
        sc_start_bake(workspace);
    sc_live_set_enabled(sc_workspace_live(workspace), baking->chosen[SC_BAKE_LIVE]);
    if (choice == SC_BAKE_LIVE)
        sc_scenarios_set_live(workspace, chosen);
    announce(workspace);
}

ScDocument *sc_baking_document(const ScWorkspace *workspace)
{
    const ScBaking *baking = baking_of(workspace);
    return baking->chosen[SC_BAKE_KEEP] ? sc_workspace_document(workspace) : baking->trial;
}

const ScBakeSettings *sc_baking_settings(const ScWorkspace *workspace)
{
    return sc_level_bake(sc_document_level(sc_baking_document(workspace)));
}

ScId sc_baking_scenario(const ScWorkspace *workspace)
{
    return baking_of(workspace)->chosen[SC_BAKE_KEEP] ? sc_scenarios_shown(workspace).from
                                                      : SC_NO_ID;
}

ScBakeStats sc_baking_last(const ScWorkspace *workspace)
{
    return baking_of(workspace)->last;
}

static void on_settled(ScWorkspace *workspace, const ScBakeStats *stats)
{
    baking_of(workspace)->last = *stats;
    announce(workspace);
}

static void on_relight_failed(ScWorkspace *workspace, const char *reason)
{
    sc_workspace_notify(workspace, _("The level could not be relit: %s"), reason);
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    /* A bake from before the edit would arrive with older light than the relight's. */
    if (change->cause != SC_CAUSE_LIGHT && (sc_live_is_unsettled(sc_workspace_live(workspace)) ||
                                            sc_scenarios_are_unsettled(workspace)))
        cancel_bake(workspace);
    /* Nor may one light what was undone, and drop the steps that could be redone. */
    if (change->cause == SC_CAUSE_HISTORY && sc_jobs_find(workspace, &bake_type) != NULL) {
        cancel_bake(workspace);
        sc_workspace_notify(workspace, _("The bake was cancelled"));
    }
    if (change->key_count == 0)
        on_settled(workspace, &(ScBakeStats){0});
}

static bool recall(GKeyFile *preferences, ScBakeChoice choice, bool fallback)
{
    g_autoptr(GError) error = NULL;
    const bool chosen = g_key_file_get_boolean(preferences, GROUP, preference_keys[choice], &error);
    return error == NULL ? chosen : fallback;
}

void sc_baking_init(ScWorkspace *workspace)
{
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    ScBaking *baking = baking_of(workspace);
    baking->chosen[SC_BAKE_LIVE] = recall(preferences, SC_BAKE_LIVE, true);
    baking->chosen[SC_BAKE_ATMOSPHERE] = recall(preferences, SC_BAKE_ATMOSPHERE, false);
    baking->chosen[SC_BAKE_KEEP] = true;
    baking->trial = sc_document_new();
    sc_live_set_enabled(sc_workspace_live(workspace), baking->chosen[SC_BAKE_LIVE]);
    sc_scenarios_set_live(workspace, baking->chosen[SC_BAKE_LIVE]);
    g_signal_connect_object(sc_workspace_live(workspace), "changed", G_CALLBACK(announce),
                            workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_live(workspace), "settled", G_CALLBACK(on_settled),
                            workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_live(workspace), "failed", G_CALLBACK(on_relight_failed),
                            workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
}
