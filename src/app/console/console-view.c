#include "app/console/console-view.h"

#include "app/workspace/job.h"
#include "editor/console/texture-fitter.h"

#include <glib/gi18n.h>

/* Longer than the gap between the steps of a drag. */
#define PAUSE_MS 120

typedef struct {
    ScWorkspace *workspace;
    bool shown;
    ScTextureFitter *fitter; /* the job's, while one is running */
    ScTextureFit *fit;
    bool current; /* `fit`, or the job, is for the level as it is */
    bool running;
    guint timer;
} ConsoleView;

typedef struct {
    ScJob job;
    ScLevel *level;
    ScTextureFitter *fitter;
    ScTextureFit *fit;
} FitJob;

static void free_view(gpointer data)
{
    ConsoleView *view = data;
    g_clear_handle_id(&view->timer, g_source_remove);
    g_clear_pointer(&view->fitter, sc_texture_fitter_free);
    g_clear_pointer(&view->fit, sc_texture_fit_free);
    g_free(view);
}

static ConsoleView *view_of(ScWorkspace *workspace)
{
    ConsoleView *view = sc_workspace_state(workspace, "console-view", sizeof *view, free_view);
    view->workspace = workspace;
    return view;
}

static ScPlatform platform_of(const ScWorkspace *workspace)
{
    return sc_level_profile(sc_workspace_level(workspace))->platform;
}

static bool work(ScJob *job, GError **error)
{
    FitJob *fitting = (FitJob *)job;
    g_autoptr(ScLevel) level = g_steal_pointer(&fitting->level);
    fitting->fit = sc_texture_fitter_fit(fitting->fitter, level, sc_level_profile(level)->platform,
                                         job->progress, error);
    return fitting->fit != NULL;
}

static void finish(ScJob *job)
{
    ConsoleView *view = view_of(job->workspace);
    g_clear_pointer(&view->fit, sc_texture_fit_free);
    view->fit = g_steal_pointer(&((FitJob *)job)->fit);
}

/* Also follows a job that was cancelled. Whoever still wants a fit then asks again. */
static void clear(ScJob *job)
{
    g_clear_pointer(&((FitJob *)job)->fit, sc_texture_fit_free);
    view_of(job->workspace)->running = false;
    if (sc_workspace_window(job->workspace) != NULL)
        g_signal_emit_by_name(job->workspace, "console-changed");
}

/* Not a job for the level, whose end would commit the open transaction. */
static const ScJobType fit_type = {
    sizeof(FitJob), SC_JOB_FOR_WINDOW, .work = work, .finish = finish, .clear = clear,
};

static const ScTextureFit *fit_for_platform(const ConsoleView *view)
{
    return view->fit != NULL && view->fit->platform == platform_of(view->workspace) ? view->fit
                                                                                    : NULL;
}

static void start_fit(ConsoleView *view)
{
    if (view->fitter == NULL)
        view->fitter = sc_texture_fitter_new();
    view->running = view->current = true;
    FitJob *fitting = (FitJob *)sc_job_new(&fit_type, view->workspace);
    fitting->level = sc_level_copy(sc_workspace_level(view->workspace));
    fitting->fitter = view->fitter;
    /* Only the first takes long: the others reuse it. */
    sc_job_start(&fitting->job,
                 fit_for_platform(view) == NULL ? g_strdup(_("Fitting textures")) : NULL);
}

static gboolean on_pause_ended(gpointer data)
{
    ConsoleView *view = data;
    view->timer = 0;
    if (sc_workspace_window(view->workspace) != NULL &&
        platform_of(view->workspace) != SC_PLATFORM_NONE)
        start_fit(view);
    return G_SOURCE_REMOVE;
}

const ScTextureFit *sc_console_texture_fit(ScWorkspace *workspace)
{
    ConsoleView *view = view_of(workspace);
    if (!view->current && !view->running && view->timer == 0)
        view->timer = g_timeout_add(PAUSE_MS, on_pause_ended, view);
    return fit_for_platform(view);
}

ScLook sc_console_look(ScWorkspace *workspace)
{
    const ScProfile *profile = sc_level_profile(sc_workspace_level(workspace));
    if (!view_of(workspace)->shown)
        return (ScLook){0};
    ScLook look = {profile->platform, sc_profile_traits(profile, profile->platform)};
    const ScTextureFit *fit =
        sc_look_has(&look, SC_TRAIT_TEXTURES) ? sc_console_texture_fit(workspace) : NULL;
    look.textures = fit != NULL ? fit->textures : NULL;
    return look;
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    ConsoleView *view = view_of(workspace);
    if (change->cause == SC_CAUSE_LIGHT)
        return;
    view->current = false;
    g_clear_handle_id(&view->timer, g_source_remove);
    /* Ids mean other things in another level. */
    if (change->key_count == 0) {
        sc_jobs_cancel(workspace, &fit_type);
        g_clear_pointer(&view->fit, sc_texture_fit_free);
    }
    g_signal_emit_by_name(workspace, "console-changed");
}

static void ask_for_platform(ScWorkspace *workspace)
{
    sc_workspace_notify(workspace, _("Choose a platform to see its look"));
    gtk_widget_activate_action(GTK_WIDGET(sc_workspace_window(workspace)), "win.focus-panel", "s",
                               "console");
}

static void on_switched(ScWorkspace *workspace, GVariant *state, GSimpleAction *action)
{
    const bool shown = g_variant_get_boolean(state);
    view_of(workspace)->shown = shown;
    g_simple_action_set_state(action, state);
    if (shown && platform_of(workspace) == SC_PLATFORM_NONE)
        ask_for_platform(workspace);
    g_signal_emit_by_name(workspace, "console-changed");
}

GAction *sc_console_look_action_new(ScWorkspace *workspace)
{
    GSimpleAction *action =
        g_simple_action_new_stateful("console-look", NULL, g_variant_new_boolean(FALSE));
    g_signal_connect_object(action, "change-state", G_CALLBACK(on_switched), workspace,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
    return G_ACTION(action);
}
