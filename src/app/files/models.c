#include "app/files/models.h"

#include "app/files/warnings.h"
#include "app/workspace/job.h"
#include "model/effects/overrides.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScEffects *effects; /* name the files */
    ScActorAssets *assets;
} ModelJob;

typedef struct {
    ScJob job;
    char *path;
    ScLevel *piece;
    GStrv warnings;
} PieceJob;

static void clear_model(ScJob *job)
{
    ModelJob *model = (ModelJob *)job;
    sc_effects_unref(model->effects);
    g_clear_pointer(&model->assets, sc_actor_assets_free);
}

static bool read_model(ScJob *job, GError **error)
{
    ModelJob *model = (ModelJob *)job;
    model->assets = sc_actor_assets_open(model->effects, job->progress);
    return true;
}

static const ScEffects *effects_of(const ScWorkspace *workspace)
{
    return sc_level_effects(sc_workspace_level(workspace));
}

/* `model` is the level's own, whose changes stay, or another. */
static void start(const ScJobType *type, ScWorkspace *workspace, const char *model)
{
    ModelJob *job = (ModelJob *)sc_job_new(type, workspace);
    job->effects = (ScEffects *)sc_record_copy(&effects_of(workspace)->record);
    if (g_strcmp0(model, job->effects->model) != 0)
        sc_overrides_reset(job->effects, model);
    sc_job_start(&job->job, g_strdup(_("Loading the actor")));
}

static void show_warnings(ScWorkspace *workspace, GStrv warnings)
{
    if (warnings != NULL && warnings[0] != NULL)
        sc_show_warnings(workspace, _("Some of the Model Was Left Out"), warnings,
                         g_strv_length(warnings));
}

static void finish_loading(ScJob *job)
{
    ScActorPreview *actor_preview = sc_workspace_actor_preview(job->workspace);
    g_autoptr(ScActorAssets) read = g_steal_pointer(&((ModelJob *)job)->assets);
    if (read->failure != NULL) {
        g_autofree char *trouble = sc_actor_assets_describe_errors(read);
        sc_workspace_alert(job->workspace, _("The Model Could Not Be Loaded"), trouble);
        /* What was set for the level's own model waits for its file to come back. */
        sc_actor_preview_choose(actor_preview,
                                g_strcmp0(read->model, effects_of(job->workspace)->model) == 0
                                    ? g_steal_pointer(&read)
                                    : NULL);
        return;
    }
    sc_actor_preview_choose(actor_preview, g_steal_pointer(&read));
    g_autofree char *summary = sc_actor_preview_summary(actor_preview);
    if (sc_actor_preview_shown_character(actor_preview) !=
        sc_actor_preview_character(actor_preview))
        sc_workspace_alert(job->workspace, _("The Model Lacks Bones"), summary);
    else
        show_warnings(job->workspace, sc_actor_preview_assets(actor_preview)->warnings);
}

void sc_load_actor(ScWorkspace *workspace, const char *path)
{
    static const ScJobType type = {sizeof(ModelJob), SC_JOB_FOR_LEVEL, .work = read_model,
                                   .finish = finish_loading, .clear = clear_model};
    start(&type, workspace, path);
}

static void finish_rebuilding(ScJob *job)
{
    ModelJob *model = (ModelJob *)job;
    ScWorkspace *workspace = job->workspace;
    if (!sc_actor_assets_are_loaded(model->assets, effects_of(workspace))) {
        if (!sc_actor_preview_is_loaded(sc_workspace_actor_preview(workspace)))
            sc_rebuild_actor(workspace);
        return;
    }
    sc_actor_preview_choose(sc_workspace_actor_preview(workspace), g_steal_pointer(&model->assets));
    const ScActorAssets *assets = sc_actor_preview_assets(sc_workspace_actor_preview(workspace));
    if (assets->failure != NULL)
        sc_workspace_notify(workspace,
                            _("The actor’s model cannot be read; the Effects panel says why"));
    else if (assets->missing->len > 0)
        sc_workspace_notify(workspace,
                            _("Some of the actor is missing; the Effects panel says what"));
}

static const ScJobType rebuilding = {sizeof(ModelJob), SC_JOB_FOR_LEVEL, .work = read_model,
                                     .finish = finish_rebuilding, .clear = clear_model};

void sc_rebuild_actor(ScWorkspace *workspace)
{
    if (sc_jobs_find(workspace, &rebuilding) == NULL)
        start(&rebuilding, workspace, effects_of(workspace)->model);
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    if ((change->key_count == 0 || (change->kinds & SC_KIND_BIT(SC_KIND_EFFECTS)) != 0) &&
        !sc_actor_preview_is_loaded(sc_workspace_actor_preview(workspace)))
        sc_rebuild_actor(workspace);
}

void sc_models_watch(ScWorkspace *workspace)
{
    /* After the handler that cancels the last level's jobs. */
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void clear_piece(ScJob *job)
{
    PieceJob *attaching = (PieceJob *)job;
    g_free(attaching->path);
    g_clear_pointer(&attaching->piece, sc_level_free);
    g_strfreev(attaching->warnings);
}

static bool read_piece(ScJob *job, GError **error)
{
    PieceJob *attaching = (PieceJob *)job;
    attaching->piece =
        sc_actor_assets_read_piece(attaching->path, job->progress, &attaching->warnings, error);
    return attaching->piece != NULL;
}

static void finish_attaching(ScJob *job)
{
    PieceJob *attaching = (PieceJob *)job;
    sc_actor_preview_attach_piece(sc_workspace_actor_preview(job->workspace),
                                  g_steal_pointer(&attaching->piece), attaching->path);
    show_warnings(job->workspace, attaching->warnings);
}

void sc_attach_file(ScWorkspace *workspace, const char *path)
{
    static const ScJobType type = {
        sizeof(PieceJob),     SC_JOB_FOR_LEVEL,
        .work = read_piece,   .finish = finish_attaching,
        .clear = clear_piece, .failure = N_("Nothing Could Be Attached"),
    };
    PieceJob *attaching = (PieceJob *)sc_job_new(&type, workspace);
    attaching->path = g_strdup(path);
    sc_job_start(&attaching->job, g_strdup(_("Loading the attachment")));
}
