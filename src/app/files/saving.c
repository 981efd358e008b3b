#include "app/files/saving.h"

#include "app/application/preferences.h"
#include "app/files/chooser.h"
#include "app/lighting/scenarios.h"
#include "app/widgets/entry.h"
#include "app/widgets/question.h"
#include "app/workspace/job.h"
#include "editor/bake/scenario-bake.h"
#include "editor/files/guarded-file.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScLevel *level;
    ScLightBaseline *unsettled; /* NULL unless its light is still being worked out */
    bool scenarios_unsettled;
    ScRevision revision;
    char *path;
    char *expected;
    bool overwrite;
    ScSaved saved;
} SaveJob;

/* What the answer to a failed save tries next. */
typedef struct {
    ScWorkspace *workspace;
    char *path;
    char *expected;
    bool overwrite;
} Retry;

typedef struct {
    char *stamp;
    bool save_again; /* Save was asked for during a save */
} Saving;

static void free_saving(gpointer data)
{
    Saving *saving = data;
    g_free(saving->stamp);
    g_free(saving);
}

static Saving *saving_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "saving", sizeof(Saving), free_saving);
}

const char *sc_saved_stamp(const ScWorkspace *workspace)
{
    return saving_of(workspace)->stamp;
}

void sc_set_saved_stamp(ScWorkspace *workspace, const char *stamp)
{
    g_free(saving_of(workspace)->stamp);
    saving_of(workspace)->stamp = g_strdup(stamp);
}

static void give_up(ScWorkspace *workspace)
{
    g_signal_emit_by_name(workspace, "save-ended", NULL);
}

static void start(ScWorkspace *workspace, const char *path, const char *expected, bool overwrite);

static bool work(ScJob *job, GError **error)
{
    SaveJob *save = (SaveJob *)job;
    /* Rough light is no reason to fail a save. */
    sc_settle_light(save->level, save->unsettled, job->progress, NULL);
    if (save->scenarios_unsettled)
        sc_bake_scenarios_in_place(save->level, SC_SCENARIOS_STALE, 0, job->progress, NULL, NULL);
    if (save->overwrite)
        return sc_guarded_overwrite(save->level, save->path, &save->saved, error);
    return sc_guarded_save(save->level, save->path, save->expected, &save->saved, error);
}

static void finish(ScJob *job)
{
    SaveJob *save = (SaveJob *)job;
    ScWorkspace *workspace = job->workspace;
    sc_set_saved_stamp(workspace, save->saved.stamp);
    sc_recent_levels_add(save->path);
    sc_document_mark_saved(sc_workspace_document(workspace), save->path, save->revision);
    g_autofree char *name = g_filename_display_basename(save->path);
    const char *kept = save->saved.other_version;
    g_autofree char *other = kept != NULL ? g_filename_display_basename(kept) : NULL;
    if (other != NULL)
        sc_workspace_notify(workspace, _("Saved “%s”; the other version is “%s”"), name, other);
    else if (save->saved.backup_error != NULL)
        sc_workspace_alert(workspace, _("Saved, but Without a Backup"),
                           save->saved.backup_error->message);
    else
        sc_workspace_notify(workspace, _("Saved “%s”"), name);
    if (saving_of(workspace)->save_again)
        sc_save(workspace);
    else
        g_signal_emit_by_name(workspace, "save-ended", save->path);
}

static void on_failure_answered(Retry *retry, const char *response)
{
    if (g_str_equal(response, "retry"))
        start(retry->workspace, retry->path, retry->expected, retry->overwrite);
    else if (g_str_equal(response, "overwrite"))
        start(retry->workspace, retry->path, NULL, true);
    else if (g_str_equal(response, "save-as"))
        sc_save_as(retry->workspace);
    else
        give_up(retry->workspace);
    g_free(retry->path);
    g_free(retry->expected);
    g_free(retry);
}

static GObject *explain_conflict(const SaveJob *save)
{
    g_autofree char *name = g_filename_display_basename(save->path);
    g_autofree char *other_path = sc_other_version_path(save->path);
    g_autofree char *other = g_filename_display_basename(other_path);
    g_autofree char *body =
        g_strdup_printf(_("Another program has changed “%s” since it was opened here. "
                          "If you overwrite it, that version is kept as “%s”."),
                        name, other);
    const ScAnswer answers[] = {
        {"close", _("_Cancel")},
        {"save-as", _("Save _As…"), SC_ANSWER_DEFAULT},
        {"overwrite", _("_Overwrite"), SC_ANSWER_DESTRUCTIVE},
        {0},
    };
    return sc_ask(sc_workspace_window(save->job.workspace), _("The File Has Changed"), body,
                  answers);
}

static GObject *explain_failure(const ScJob *job, const GError *error)
{
    g_autofree char *body =
        g_strdup_printf(_("%s\n\nYour changes are still open here."), error->message);
    const ScAnswer answers[] = {
        {"close", _("_Cancel")},
        {"save-as", _("Save _As…")},
        {"retry", _("_Try Again"), SC_ANSWER_SUGGESTED},
        {0},
    };
    return sc_ask(sc_workspace_window(job->workspace), _(job->type->failure), body, answers);
}

static void fail(ScJob *job, const GError *error)
{
    const SaveJob *save = (SaveJob *)job;
    GObject *dialog = g_error_matches(error, G_FILE_ERROR, SC_FILE_CHANGED)
                          ? explain_conflict(save)
                          : explain_failure(job, error);
    Retry *retry = g_new(Retry, 1);
    *retry =
        (Retry){job->workspace, g_strdup(save->path), g_strdup(save->expected), save->overwrite};
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_failure_answered), retry);
}

static void clear(ScJob *job)
{
    SaveJob *save = (SaveJob *)job;
    sc_level_free(save->level);
    g_clear_pointer(&save->unsettled, sc_light_baseline_unref);
    sc_saved_clear(&save->saved);
    g_free(save->path);
    g_free(save->expected);
}

static const ScJobType save_type = {
    sizeof(SaveJob),  SC_JOB_FOR_DISK, .cannot_cancel = true,
    .work = work,     .fail = fail,    .failure = N_("The Level Could Not Be Saved"),
    .finish = finish, .clear = clear,
};

bool sc_is_saving(const ScWorkspace *workspace)
{
    return sc_jobs_find(workspace, &save_type) != NULL;
}

static void start(ScWorkspace *workspace, const char *path, const char *expected, bool overwrite)
{
    sc_entry_commit_focused(sc_workspace_window(workspace));
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    SaveJob *save = (SaveJob *)sc_job_new(&save_type, workspace);
    save->level = sc_document_snapshot(sc_workspace_document(workspace), &save->revision);
    save->unsettled = sc_live_unsettled_baseline(sc_workspace_live(workspace));
    save->scenarios_unsettled = sc_scenarios_are_unsettled(workspace);
    save->path = g_strdup(path);
    save->expected = g_strdup(expected);
    save->overwrite = overwrite;
    saving_of(workspace)->save_again = false;
    sc_job_start(&save->job, g_strdup(_("Saving")));
}

void sc_save(ScWorkspace *workspace)
{
    const char *path = sc_document_path(sc_workspace_document(workspace));
    if (sc_is_saving(workspace))
        saving_of(workspace)->save_again = true;
    else if (path == NULL)
        sc_save_as(workspace);
    else
        start(workspace, path, sc_saved_stamp(workspace), false);
}

static void on_chosen(ScWorkspace *workspace, const char *const *paths)
{
    const bool same_file =
        sc_path_is_same_file(paths[0], sc_document_path(sc_workspace_document(workspace)));
    start(workspace, paths[0], same_file ? sc_saved_stamp(workspace) : NULL, false);
}

void sc_save_as(ScWorkspace *workspace)
{
    if (sc_is_saving(workspace)) {
        sc_workspace_notify(workspace, _("The level is still being saved"));
        return;
    }
    sc_choose_file(workspace, &(ScFileRequest){_("Save Level"), SC_FILES_LEVELS,
                                               .save_suffix = SC_LEVEL_SUFFIX, .chosen = on_chosen,
                                               .cancelled = give_up});
}
