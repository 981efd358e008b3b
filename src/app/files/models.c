#include "app/files/models.h"

#include "app/files/warnings.h"
#include "app/workspace/job.h"
#include "editor/play/actor-permissions.h"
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
    ScActorReport report;
    GError *failure;
} PieceJob;

/* A question on the files that a model or an attachment was refused. */
typedef struct {
    ScWorkspace *workspace;
    GHashTable *refusals; /* as in ScActorAssets */
    char *path;
    void (*retry)(ScWorkspace *workspace, const char *path);
} Question;

static Question *question_new(ScWorkspace *workspace, GHashTable *refusals, const char *path,
                              void (*retry)(ScWorkspace *, const char *))
{
    return g_memdup2(&(Question){workspace, g_hash_table_ref(refusals), g_strdup(path), retry},
                     sizeof(Question));
}

static void free_question(gpointer data, GClosure *closure)
{
    Question *question = data;
    g_hash_table_unref(question->refusals);
    g_free(question->path);
    g_free(question);
}

static void on_allow_answered(const Question *question, const char *response)
{
    if (!g_str_equal(response, "allow"))
        return;
    g_autoptr(GList) files = g_hash_table_get_keys(question->refusals);
    for (const GList *file = files; file != NULL; file = file->next) {
        g_autoptr(GError) error = NULL;
        if (!sc_actor_permissions_add(
                file->data, g_hash_table_lookup(question->refusals, file->data), &error)) {
            sc_workspace_alert(question->workspace, _("The Files Could Not Be Allowed"),
                               error->message);
            return;
        }
    }
    question->retry(question->workspace, question->path);
}

static void ask_to_allow(const Question *question)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GList) lists = g_hash_table_get_values(question->refusals);
    for (const GList *list = lists; list != NULL; list = list->next)
        g_strv_builder_addv(builder, list->data);
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    GObject *dialog = sc_ask_to_allow_for_actor(question->workspace, paths);
    sc_workspace_close_with_level(question->workspace, GTK_WINDOW(dialog));
    g_signal_connect_data(
        dialog, "response", G_CALLBACK(on_allow_answered),
        question_new(question->workspace, question->refusals, question->path, question->retry),
        free_question, G_CONNECT_SWAPPED);
}

static void reread_actor(ScWorkspace *workspace, const char *unused)
{
    sc_rebuild_actor(workspace);
}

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
    const bool asks = g_hash_table_size(read->refusals) > 0;
    if (asks)
        ask_to_allow(&(Question){job->workspace, read->refusals, read->model, sc_load_actor});
    if (read->failure != NULL) {
        g_autofree char *trouble = sc_actor_assets_describe_errors(read);
        if (!asks)
            sc_workspace_alert(job->workspace, _("The Model Could Not Be Loaded"), trouble);
        /* What was set for the level's own model waits for its file to come back. */
        sc_actor_preview_choose(actor_preview,
                                g_strcmp0(read->model, effects_of(job->workspace)->model) == 0
                                    ? g_steal_pointer(&read)
                                    : NULL);
        return;
    }
    sc_actor_preview_choose(actor_preview, g_steal_pointer(&read));
    if (asks)
        return;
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

/* Opening a level asks no question. */
static void offer_to_allow(ScWorkspace *workspace, GHashTable *refusals)
{
    AdwToast *toast = sc_toast_new(_("The actor needs files from outside its folder"));
    adw_toast_set_button_label(toast, _("Allow Files…"));
    g_signal_connect_data(toast, "button-clicked", G_CALLBACK(ask_to_allow),
                          question_new(workspace, refusals, NULL, reread_actor), free_question,
                          G_CONNECT_SWAPPED);
    sc_workspace_show_toast(workspace, toast);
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
    if (g_hash_table_size(assets->refusals) > 0)
        offer_to_allow(workspace, assets->refusals);
    else if (assets->failure != NULL)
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
    sc_actor_report_clear(&attaching->report);
    g_clear_error(&attaching->failure);
}

static bool read_piece(ScJob *job, GError **error)
{
    PieceJob *attaching = (PieceJob *)job;
    attaching->piece = sc_actor_assets_read_piece(attaching->path, job->progress,
                                                  &attaching->report, &attaching->failure);
    return true;
}

static void finish_attaching(ScJob *job)
{
    PieceJob *attaching = (PieceJob *)job;
    const bool read = attaching->piece != NULL;
    if (read)
        sc_actor_preview_attach_piece(sc_workspace_actor_preview(job->workspace),
                                      g_steal_pointer(&attaching->piece), attaching->path);
    if (attaching->report.refused != NULL && attaching->report.refused[0] != NULL) {
        g_autoptr(GHashTable) refusals =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
        g_hash_table_insert(refusals, g_strdup(attaching->path),
                            g_steal_pointer(&attaching->report.refused));
        ask_to_allow(&(Question){job->workspace, refusals, attaching->path,
                                 read ? reread_actor : sc_attach_file});
    } else if (read) {
        show_warnings(job->workspace, attaching->report.warnings);
    } else {
        sc_workspace_alert(job->workspace, _("Nothing Could Be Attached"),
                           attaching->failure->message);
    }
}

void sc_attach_file(ScWorkspace *workspace, const char *path)
{
    static const ScJobType type = {
        sizeof(PieceJob),           SC_JOB_FOR_LEVEL,     .work = read_piece,
        .finish = finish_attaching, .clear = clear_piece,
    };
    PieceJob *attaching = (PieceJob *)sc_job_new(&type, workspace);
    attaching->path = g_strdup(path);
    sc_job_start(&attaching->job, g_strdup(_("Loading the attachment")));
}
