#include "app/files/reloading.h"

#include "app/files/warnings.h"
#include "app/job.h"
#include "editor/edits/reload.h"
#include "model/bake-fingerprint.h"

#include <glib/gi18n.h>

#define LAST_WARNINGS "sc-reload-warnings"

typedef struct {
    ScJob job;
    ScLevel *level; /* a copy */
    GArray *keys;
    ScReload *reload;
} ReloadJob;

static bool work(ScJob *job, GError **error)
{
    ReloadJob *reloading = (ReloadJob *)job;
    reloading->reload = sc_sources_read(reloading->level, reloading->keys, job->progress, error);
    return reloading->reload != NULL;
}

/* A source is saved and reloaded many times, mostly with the same things left out. Numbers
 * are passed over, since each save of a map moves its lines. */
static bool are_news(ScWorkspace *workspace, const GPtrArray *warnings)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < warnings->len; i++) {
        for (const char *each = warnings->pdata[i]; *each != '\0'; each++) {
            if (!g_ascii_isdigit(*each))
                g_string_append_c(all, *each);
        }
    }
    const bool same =
        g_strcmp0(all->str, g_object_get_data(G_OBJECT(workspace), LAST_WARNINGS)) == 0;
    g_object_set_data_full(G_OBJECT(workspace), LAST_WARNINGS, g_strdup(all->str), g_free);
    return warnings->len > 0 && !same;
}

static void finish(ScJob *job)
{
    const ScReload *reload = ((ReloadJob *)job)->reload;
    ScWorkspace *workspace = job->workspace;
    const ScHistory *history = sc_document_history(workspace->document);
    const ScRevision before = sc_history_revision(history);
    ScEdit *edit = sc_document_edit(workspace->document, _("Reload from Source"));
    sc_edit_reload(edit, reload);
    if (!sc_workspace_apply(workspace, edit))
        return;
    const char *summary = _("Reloaded");
    if (sc_history_revision(history) == before)
        summary = _("The sources have not changed");
    else if (sc_bake_is_stale(sc_workspace_level(workspace)))
        summary = _("Reloaded; bake to bring the light up to date");
    if (are_news(workspace, reload->warnings))
        sc_show_warnings(workspace, summary, (char **)reload->warnings->pdata,
                         reload->warnings->len);
    else
        sc_workspace_notify(workspace, "%s", summary);
}

static void clear(ScJob *job)
{
    ReloadJob *reloading = (ReloadJob *)job;
    g_clear_pointer(&reloading->reload, sc_reload_free);
    g_array_unref(reloading->keys);
    sc_level_free(reloading->level);
}

static const ScJobType reload_type = {
    sizeof(ReloadJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,  .clear = clear,   .failure = N_("Nothing Could Be Reloaded"),
};

void sc_reload_sources(ScWorkspace *workspace, GArray *keys)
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
    sc_job_start(&reloading->job, g_strdup(_("Reloading")));
}
