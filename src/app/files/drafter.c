#include "app/files/drafter.h"

#include "app/job.h"

#include <glib/gi18n.h>

/* From the first change, and not put off by later ones. It leaves a large level time to be written
 * within ten seconds, even if it has to wait for the draft before it. */
#define DELAY_MS 3000

struct ScDrafter {
    ScWorkspace *workspace;
    ScDraft *draft;
    guint timer;
    char *trouble;
};

typedef struct {
    ScJob job;
    ScDraft *draft;
    ScLevel *level;
    ScDraftOrigin origin;
} DraftJob;

static void schedule(ScDrafter *drafter);

static void set_trouble(ScDrafter *drafter, const char *trouble)
{
    g_free(drafter->trouble);
    drafter->trouble = g_strdup(trouble);
    g_signal_emit_by_name(drafter->workspace, "draft-changed");
}

static bool work(ScJob *job, GError **error)
{
    const DraftJob *writing = (DraftJob *)job;
    return sc_draft_write(writing->draft, writing->level, &writing->origin, error);
}

static void finish(ScJob *job)
{
    set_trouble(job->workspace->drafter, NULL);
}

static void fail(ScJob *job, const GError *error)
{
    ScDrafter *drafter = job->workspace->drafter;
    if (((DraftJob *)job)->draft != drafter->draft)
        return;
    set_trouble(drafter, error->message);
    schedule(drafter);
}

static void clear(ScJob *job)
{
    DraftJob *writing = (DraftJob *)job;
    sc_draft_unref(writing->draft);
    sc_level_free(writing->level);
    sc_draft_origin_clear(&writing->origin);
}

static const ScJobType draft_type = {
    sizeof(DraftJob),
    SC_JOB_FOR_DISK,
    .work = work,
    .finish = finish,
    .fail = fail,
    .clear = clear,
    .failure = N_("The Draft Could Not Be Written"),
};

static void start(ScDrafter *drafter)
{
    ScWorkspace *workspace = drafter->workspace;
    if (!sc_document_is_modified(workspace->document))
        return;
    if (drafter->draft == NULL) {
        g_autofree char *folder = sc_drafts_folder();
        drafter->draft = sc_draft_new(folder);
    }
    DraftJob *writing = (DraftJob *)sc_job_new(&draft_type, workspace);
    writing->draft = sc_draft_ref(drafter->draft);
    /* Not the document's snapshot, which would end a drag. */
    writing->level = sc_level_copy(sc_workspace_level(workspace));
    writing->origin = (ScDraftOrigin){
        .title = sc_workspace_title(workspace),
        .path = g_strdup(sc_document_path(workspace->document)),
        .stamp = g_strdup(workspace->stamp),
    };
    sc_job_start(&writing->job, NULL);
}

static gboolean write_draft(gpointer data)
{
    ScDrafter *drafter = data;
    if (sc_jobs_find(drafter->workspace, &draft_type) != NULL)
        return G_SOURCE_CONTINUE;
    drafter->timer = 0;
    start(drafter);
    return G_SOURCE_REMOVE;
}

static void wait_for_draft(const ScDrafter *drafter)
{
    while (sc_jobs_find(drafter->workspace, &draft_type) != NULL)
        g_main_context_iteration(NULL, TRUE);
}

void sc_drafter_flush(ScDrafter *drafter)
{
    wait_for_draft(drafter);
    g_clear_handle_id(&drafter->timer, g_source_remove);
    start(drafter);
    wait_for_draft(drafter);
    if (drafter->trouble != NULL)
        g_printerr("sconce: %s\n", drafter->trouble);
}

static void schedule(ScDrafter *drafter)
{
    if (drafter->timer == 0 && drafter->workspace->window != NULL)
        drafter->timer = g_timeout_add(DELAY_MS, write_draft, drafter);
}

static void on_state_changed(ScDrafter *drafter)
{
    if (sc_document_is_modified(drafter->workspace->document))
        schedule(drafter);
    else
        sc_drafter_discard(drafter);
}

ScDrafter *sc_drafter_new(ScWorkspace *workspace)
{
    ScDrafter *drafter = g_new0(ScDrafter, 1);
    drafter->workspace = workspace;
    g_signal_connect_swapped(workspace->document, "changed", G_CALLBACK(schedule), drafter);
    g_signal_connect_swapped(workspace->document, "state-changed", G_CALLBACK(on_state_changed),
                             drafter);
    return drafter;
}

void sc_drafter_free(ScDrafter *drafter)
{
    g_signal_handlers_disconnect_by_data(drafter->workspace->document, drafter);
    g_clear_handle_id(&drafter->timer, g_source_remove);
    g_clear_pointer(&drafter->draft, sc_draft_unref);
    g_free(drafter->trouble);
    g_free(drafter);
}

void sc_drafter_discard(ScDrafter *drafter)
{
    g_clear_handle_id(&drafter->timer, g_source_remove);
    if (drafter->draft != NULL)
        sc_draft_discard(drafter->draft);
    g_clear_pointer(&drafter->draft, sc_draft_unref);
    set_trouble(drafter, NULL);
}

void sc_drafter_adopt(ScDrafter *drafter, ScDraft *draft)
{
    sc_drafter_discard(drafter);
    drafter->draft = sc_draft_ref(draft);
}

const char *sc_drafter_trouble(const ScDrafter *drafter)
{
    return drafter->trouble;
}
