#include "app/files/file-watcher.h"

#include "app/files/saving.h"
#include "app/widgets/entry.h"
#include "app/widgets/question.h"
#include "app/workspace/job.h"
#include "editor/files/guarded-file.h"
#include "editor/files/level-file.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>

/* Some programs write a file in pieces, or remove it first. */
#define QUIET_MS 250
/* Stands for the stamp of a file that is gone. */
#define NO_FILE ""

typedef struct {
    ScWorkspace *workspace;
    char *path, *stamp; /* the level's, when they were last looked at */
    char *found;        /* the stamp that the file was last seen to have */
    GFileMonitor *monitor;
    guint timer;
    GtkWindow *question; /* a weak pointer */
    bool reload_wanted;  /* the user has answered so */
} ScFileWatcher;

typedef struct {
    ScJob job;
    char *path;
    char *known; /* a stamp that needs no parsing; may be NULL */
    char *found;
    ScLevel *level;
    GError *trouble; /* why there is no level */
} CheckJob;

static void forget_file(ScFileWatcher *watcher)
{
    if (watcher->monitor != NULL)
        g_signal_handlers_disconnect_by_data(watcher->monitor, watcher);
    g_clear_object(&watcher->monitor);
    g_clear_pointer(&watcher->path, g_free);
    g_clear_pointer(&watcher->stamp, g_free);
    g_clear_pointer(&watcher->found, g_free);
    watcher->reload_wanted = false;
}

static void free_watcher(gpointer data)
{
    ScFileWatcher *watcher = data;
    g_signal_handlers_disconnect_by_data(sc_workspace_document(watcher->workspace), watcher);
    g_clear_handle_id(&watcher->timer, g_source_remove);
    g_clear_weak_pointer(&watcher->question);
    forget_file(watcher);
    g_free(watcher);
}

static ScFileWatcher *watcher_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "file-watcher", sizeof(ScFileWatcher), free_watcher);
}

static void check_soon(ScFileWatcher *watcher);

static bool work(ScJob *job, GError **error)
{
    CheckJob *check = (CheckJob *)job;
    g_autoptr(GBytes) file = NULL;
    sc_read_previous(check->path, &file, &check->trouble);
    check->found = file != NULL ? sc_stamp_of(file) : g_strdup(NO_FILE);
    if (file != NULL && g_strcmp0(check->found, check->known) != 0)
        check->level = sc_level_from_file_bytes(file, check->path, &check->trouble);
    return true;
}

static void close_question(ScFileWatcher *watcher)
{
    if (watcher->question != NULL)
        gtk_window_close(watcher->question);
    g_clear_weak_pointer(&watcher->question);
}

static void on_answered(ScWorkspace *workspace, const char *response)
{
    ScFileWatcher *watcher = watcher_of(workspace);
    g_clear_weak_pointer(&watcher->question);
    if (g_str_equal(response, "reload")) {
        watcher->reload_wanted = true;
        check_soon(watcher);
    }
}

static void ask(ScFileWatcher *watcher, const char *name)
{
    if (watcher->question != NULL)
        return;
    g_autofree char *body = g_strdup_printf(
        _("Another program has changed “%s”, and you have unsaved changes here. If you reload it, "
          "Undo brings yours back."),
        name);
    /* None is the default, since the user may be typing when it comes. */
    const ScAnswer answers[] = {{"close", _("_Keep My Version")}, {"reload", _("_Reload")}, {0}};
    GObject *dialog =
        sc_ask(sc_workspace_window(watcher->workspace), _("Reload the Level?"), body, answers);
    g_set_weak_pointer(&watcher->question, GTK_WINDOW(dialog));
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answered), watcher->workspace,
                            G_CONNECT_SWAPPED);
}

static bool reload(ScWorkspace *workspace, CheckJob *check)
{
    const bool done = sc_document_reload(sc_workspace_document(workspace), check->level,
                                         _("Reload from Disk"), &check->trouble);
    if (done) {
        sc_set_saved_stamp(workspace, check->found);
        g_free(watcher_of(workspace)->stamp);
        watcher_of(workspace)->stamp = g_strdup(check->found);
    }
    return done;
}

static void react(ScFileWatcher *watcher, CheckJob *check)
{
    ScWorkspace *workspace = watcher->workspace;
    g_autofree char *name = g_filename_display_basename(check->path);
    sc_entry_commit_focused(sc_workspace_window(workspace));
    const bool wanted =
        watcher->reload_wanted || !sc_document_has_changes(sc_workspace_document(workspace));
    watcher->reload_wanted = false;
    if (check->level != NULL && wanted && reload(workspace, check)) {
        close_question(watcher);
        sc_workspace_notify(workspace, _("Reloaded “%s”, which changed on disk"), name);
        return;
    }
    sc_document_set_file_differs(sc_workspace_document(workspace), true);
    if (check->trouble != NULL)
        sc_workspace_notify(workspace, "%s", check->trouble->message);
    else if (check->level == NULL)
        sc_workspace_notify(workspace, _("“%s” is no longer on disk; save to keep it"), name);
    else
        ask(watcher, name);
}

static void finish(ScJob *job)
{
    CheckJob *check = (CheckJob *)job;
    ScWorkspace *workspace = job->workspace;
    ScFileWatcher *watcher = watcher_of(workspace);
    const bool same = g_str_equal(check->found, watcher->stamp);
    if (sc_is_saving(workspace) ||
        (!same && (sc_toolbox_is_dragging(sc_workspace_toolbox(workspace)) ||
                   sc_document_transaction(sc_workspace_document(workspace)) != 0))) {
        check_soon(watcher);
        return;
    }
    const bool news = watcher->reload_wanted || g_strcmp0(check->found, watcher->found) != 0;
    g_free(watcher->found);
    watcher->found = g_strdup(check->found);
    if (same) {
        watcher->reload_wanted = false;
        close_question(watcher);
        sc_document_set_file_differs(sc_workspace_document(workspace), false);
    } else if (news) {
        react(watcher, check);
    }
}

static void clear(ScJob *job)
{
    CheckJob *check = (CheckJob *)job;
    g_free(check->path);
    g_free(check->known);
    g_free(check->found);
    sc_level_free(check->level);
    g_clear_error(&check->trouble);
}

static const ScJobType check_type = {
    sizeof(CheckJob), SC_JOB_FOR_WINDOW, .work = work, .finish = finish, .clear = clear,
};

static gboolean check_now(gpointer data)
{
    ScFileWatcher *watcher = data;
    watcher->timer = 0;
    if (sc_workspace_window(watcher->workspace) == NULL || watcher->path == NULL ||
        watcher->stamp == NULL)
        return G_SOURCE_REMOVE;
    CheckJob *check = (CheckJob *)sc_job_new(&check_type, watcher->workspace);
    check->path = g_strdup(watcher->path);
    check->known = g_strdup(watcher->stamp);
    sc_job_start(&check->job, NULL);
    return G_SOURCE_REMOVE;
}

static void check_soon(ScFileWatcher *watcher)
{
    sc_jobs_cancel(watcher->workspace, &check_type);
    g_clear_handle_id(&watcher->timer, g_source_remove);
    watcher->timer = g_timeout_add(QUIET_MS, check_now, watcher);
}

/* After the level has been opened or saved. */
static void watch(ScFileWatcher *watcher)
{
    forget_file(watcher);
    close_question(watcher);
    watcher->path = g_strdup(sc_document_path(sc_workspace_document(watcher->workspace)));
    watcher->stamp = g_strdup(sc_saved_stamp(watcher->workspace));
    /* It may have changed already. */
    check_soon(watcher);
    if (watcher->path == NULL)
        return;
    g_autofree char *real = sc_path_real(watcher->path);
    g_autoptr(GFile) file = g_file_new_for_path(real);
    watcher->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (watcher->monitor != NULL)
        g_signal_connect_swapped(watcher->monitor, "changed", G_CALLBACK(check_soon), watcher);
}

static void on_state_changed(ScFileWatcher *watcher)
{
    const ScWorkspace *workspace = watcher->workspace;
    if (g_strcmp0(watcher->path, sc_document_path(sc_workspace_document(workspace))) != 0 ||
        g_strcmp0(watcher->stamp, sc_saved_stamp(workspace)) != 0)
        watch(watcher);
}

void sc_file_watcher_init(ScWorkspace *workspace)
{
    ScFileWatcher *watcher = watcher_of(workspace);
    watcher->workspace = workspace;
    g_signal_connect_swapped(sc_workspace_document(workspace), "state-changed",
                             G_CALLBACK(on_state_changed), watcher);
}
