#include "app/files/reloading.h"

#include "app/job.h"
#include "app/widgets/question.h"
#include "editor/bake/live.h"
#include "editor/edits/reload.h"
#include "editor/level-file.h"
#include "model/bake-fingerprint.h"

#include <glib/gi18n.h>

#define MAX_SHOWN 6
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
    char *heading, *body;
    GArray *keys;
    GStrv refused;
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

/* Returns how many were left out. */
static guint append_paragraphs(GString *body, const GPtrArray *texts)
{
    for (guint i = 0; i < MIN(texts->len, MAX_SHOWN); i++)
        g_string_append_printf(body, "%s\n\n", (const char *)texts->pdata[i]);
    return texts->len - MIN(texts->len, MAX_SHOWN);
}

static Report *report_new(const ReloadJob *reloading, const char *heading)
{
    const ScReload *reload = reloading->reload;
    GString *body = g_string_new(NULL);
    guint rest = append_paragraphs(body, reload->failures);
    rest += append_paragraphs(body, reload->warnings);
    if (rest > 0) {
        g_string_append_printf(body, ngettext("And %u more.", "And %u more.", rest), rest);
        g_string_append(body, "\n\n");
    }
    if (reload->refused->len > 0)
        g_string_append(body, _("If you allow it, files from here are copied into the level:"));
    /* No more is allowed than is shown. */
    g_autoptr(GStrvBuilder) refused = g_strv_builder_new();
    for (guint i = 0; i < MIN(reload->refused->len, MAX_SHOWN); i++) {
        g_strv_builder_add(refused, reload->refused->pdata[i]);
        g_string_append_printf(body, "\n%s", (const char *)reload->refused->pdata[i]);
    }
    Report *report = g_rc_box_new(Report);
    *report = (Report){reloading->job.workspace, g_strdup(heading),
                       g_strchomp(g_string_free(body, FALSE)), g_array_ref(reloading->keys),
                       g_strv_builder_end(refused)};
    return report;
}

static void clear_report(gpointer data)
{
    Report *report = data;
    g_free(report->heading);
    g_free(report->body);
    g_array_unref(report->keys);
    g_strfreev(report->refused);
}

static void release_report(gpointer report, GClosure *closure)
{
    g_rc_box_release_full(report, clear_report);
}

static void on_answered(Report *report, const char *response)
{
    if (g_str_equal(response, "allow"))
        start(report->workspace, report->keys, report->refused);
}

static void show_report(Report *report)
{
    const ScAnswer answers[] = {
        {"close", _("_Close"), SC_ANSWER_DEFAULT},
        {report->refused[0] != NULL ? "allow" : NULL, _("_Allow and Reload")},
        {0},
    };
    GObject *dialog = sc_ask(report->workspace->window, report->heading, report->body, answers);
    sc_workspace_close_with_level(report->workspace, GTK_WINDOW(dialog));
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_answered), g_rc_box_acquire(report),
                          release_report, G_CONNECT_SWAPPED);
}

/* Names the sources that were changed, since a level may have them anywhere. */
static char *summarise(const ReloadJob *reloading)
{
    const ScWorkspace *workspace = reloading->job.workspace;
    const ScLevel *level = sc_workspace_level(workspace);
    const char *path = sc_document_path(workspace->document);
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
    if (!sc_document_is_live(workspace->document) && sc_bake_is_stale(level))
        return g_strdup_printf(_("Reloaded %s; bake to bring the light up to date"), names);
    return g_strdup_printf(_("Reloaded %s"), names);
}

static void finish(ScJob *job)
{
    const ReloadJob *reloading = (ReloadJob *)job;
    const ScReload *reload = reloading->reload;
    ScWorkspace *workspace = job->workspace;
    const ScHistory *history = sc_document_history(workspace->document);
    const ScRevision before = sc_history_revision(history);
    ScEdit *edit = sc_document_edit(workspace->document, _("Reload from Source"));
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
            count > 0 ? g_strdup_printf(ngettext("%u Warning", "%u Warnings", count), count)
                      : g_strdup(_("Allow Files…"));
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
