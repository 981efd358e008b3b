#include "app/files/reloading.h"

#include "app/files/warnings.h"
#include "app/lighting/baking.h"
#include "app/workspace/job.h"
#include "editor/bake/live.h"
#include "editor/edits/reload.h"
#include "editor/exchange/import.h"
#include "editor/files/level-file.h"
#include "model/level/bake-fingerprint.h"

#include <glib/gi18n.h>

#define WARNING_SECONDS 15

typedef struct {
    ScJob job;
    ScLevel *level; /* a copy */
    GArray *keys;
    GStrv allowed; /* may be NULL */
    ScReload *reload;
} ReloadJob;

/* What a reload has to say at length. Counted, as a toast and a dialog may both hold it. */
typedef struct {
    ScWorkspace *workspace;
    const char *heading;
    GArray *keys;
    GStrv allowed, refused, messages;
} Report;

static void start(ScWorkspace *workspace, GArray *keys, GStrv allowed);

static bool work(ScJob *job, GError **error)
{
    ReloadJob *reloading = (ReloadJob *)job;
    reloading->reload =
        sc_sources_read(reloading->level, reloading->keys, (const char *const *)reloading->allowed,
                        job->progress, error);
    return reloading->reload != NULL;
}

static void add_texts(GStrvBuilder *list, const GPtrArray *texts)
{
    for (guint i = 0; i < texts->len; i++)
        g_strv_builder_add(list, texts->pdata[i]);
}

static Report *report_new(const ReloadJob *reloading, const char *heading)
{
    g_autoptr(GStrvBuilder) refused = g_strv_builder_new();
    g_autoptr(GStrvBuilder) messages = g_strv_builder_new();
    add_texts(refused, reloading->reload->refused);
    add_texts(messages, reloading->reload->failures);
    add_texts(messages, reloading->reload->warnings);
    Report *report = g_rc_box_new(Report);
    *report = (Report){reloading->job.workspace,     heading,
                       g_array_ref(reloading->keys), g_strdupv(reloading->allowed),
                       g_strv_builder_end(refused),  g_strv_builder_end(messages)};
    return report;
}

static void clear_report(gpointer data)
{
    Report *report = data;
    g_array_unref(report->keys);
    g_strfreev(report->allowed);
    g_strfreev(report->refused);
    g_strfreev(report->messages);
}

static void release_report(gpointer report, GClosure *closure)
{
    g_rc_box_release_full(report, clear_report);
}

static void show_messages(const Report *report)
{
    if (report->messages[0] != NULL)
        sc_show_warnings(report->workspace, report->heading, report->messages,
                         g_strv_length(report->messages));
}

static void on_answered(Report *report, const char *response)
{
    g_auto(GStrv) allowed =
        sc_import_allow_more((const char *const *)report->allowed, report->refused);
    if (g_str_equal(response, "allow"))
        start(report->workspace, report->keys, allowed);
    else if (g_str_equal(response, "leave"))
        show_messages(report);
}

static void show_report(Report *report)
{
    if (report->refused[0] == NULL) {
        show_messages(report);
        return;
    }
    GObject *dialog = sc_ask_to_allow(report->workspace, report->refused);
    sc_workspace_close_with_level(report->workspace, GTK_WINDOW(dialog));
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_answered), g_rc_box_acquire(report),
                          release_report, G_CONNECT_SWAPPED);
}

/* Names the sources that were changed, since a level may have them anywhere. */
static char *summarise(const ReloadJob *reloading)
{
    const ScWorkspace *workspace = reloading->job.workspace;
    const ScLevel *level = sc_workspace_level(workspace);
    const char *path = sc_document_path(sc_workspace_document(workspace));
    g_autofree char *folder = path != NULL ? sc_level_folder(path) : NULL;
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < reloading->reload->sources->len; i++) {
        const ScKey key = g_array_index(reloading->reload->sources, ScFreshSource, i).key;
        if (sc_level_find(level, key) != sc_level_find(reloading->level, key))
            g_array_append_val(changed, key);
    }
    g_autofree char *names = sc_sources_title(reloading->level, changed, folder);
    if (changed->len == 0)
        return g_strdup(_("Reloaded"));
    if (!sc_baking_chosen(workspace, SC_BAKE_LIVE) && sc_bake_is_stale(level))
        return g_strdup_printf(_("Reloaded %s; bake to bring the light up to date"), names);
    return g_strdup_printf(_("Reloaded %s"), names);
}

static void finish(ScJob *job)
{
    const ReloadJob *reloading = (ReloadJob *)job;
    const ScReload *reload = reloading->reload;
    ScWorkspace *workspace = job->workspace;
    const ScHistory *history = sc_document_history(sc_workspace_document(workspace));
    const ScRevision before = sc_history_revision(history);
    ScEdit *edit = sc_workspace_edit(workspace, _("Reload from Source"));
    sc_edit_reload(edit, reload);
    if (!sc_workspace_apply(workspace, edit))
        return;
    if (reload->sources->len == 0) {
        Report *report = report_new(reloading, _(job->type->failure));
        show_report(report);
        release_report(report, NULL);
        return;
    }
    const bool changed = sc_history_revision(history) != before;
    g_autofree char *summary =
        changed ? summarise(reloading) : g_strdup(_("The sources have not changed"));
    AdwToast *toast = sc_toast_new(summary);
    const guint count = reload->failures->len + reload->warnings->len;
    if (count > 0 || reload->refused->len > 0) {
        g_autofree char *label =
            reload->refused->len > 0
                ? g_strdup(_("Allow Files…"))
                : g_strdup_printf(ngettext("%u Warning", "%u Warnings", count), count);
        adw_toast_set_button_label(toast, label);
        adw_toast_set_timeout(toast, WARNING_SECONDS);
        g_signal_connect_data(toast, "button-clicked", G_CALLBACK(show_report),
                              report_new(reloading, _("Warnings of the Reload")), release_report,
                              G_CONNECT_SWAPPED);
    }
    sc_workspace_show_toast(workspace, toast);
}

static void clear(ScJob *job)
{
    ReloadJob *reloading = (ReloadJob *)job;
    g_clear_pointer(&reloading->reload, sc_reload_free);
    g_strfreev(reloading->allowed);
    g_array_unref(reloading->keys);
    sc_level_free(reloading->level);
}

static const ScJobType reload_type = {
    sizeof(ReloadJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,  .clear = clear,   .failure = N_("Nothing Could Be Reloaded"),
};

static void start(ScWorkspace *workspace, GArray *keys, GStrv allowed)
{
    const ScLevel *level = sc_workspace_level(workspace);
    g_autoptr(GArray) wanted = sc_sources_list(level);
    /* An undo may have taken a source away since its key was noted. */
    for (guint i = wanted->len; keys != NULL && i-- > 0;) {
        if (!g_array_binary_search(keys, &g_array_index(wanted, ScKey, i), sc_key_compare, NULL))
            g_array_remove_index(wanted, i);
    }
    if (wanted->len == 0)
        sc_workspace_notify(workspace, _("Nothing in this level has a source to reload"));
    if (wanted->len == 0 || sc_jobs_find(workspace, &reload_type) != NULL)
        return;
    ReloadJob *reloading = (ReloadJob *)sc_job_new(&reload_type, workspace);
    reloading->level = sc_level_copy(level);
    reloading->keys = g_steal_pointer(&wanted);
    reloading->allowed = g_strdupv(allowed);
    sc_job_start(&reloading->job, g_strdup(_("Reloading")));
}

void sc_reload_sources(ScWorkspace *workspace, GArray *keys)
{
    start(workspace, keys, NULL);
}
