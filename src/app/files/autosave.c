#include "app/files/autosave.h"

#include "app/files/saving.h"
#include "app/workspace/job.h"

#include <glib/gi18n.h>

/* From the first change, and not put off by later ones. It leaves a large level time to be written
 * within ten seconds, even if it has to wait for the draft before it. */
#define DELAY_MS 3000

typedef struct {
    ScWorkspace *workspace;
    ScDraft *draft;
    guint timer;
    char *trouble;
} ScAutosave;

typedef struct {
    ScJob job;
    ScDraft *draft;
    ScLevel *level;
    ScDraftOrigin origin;
} DraftJob;

static void free_autosave(gpointer data)
{
    ScAutosave *autosave = data;
    g_signal_handlers_disconnect_by_data(sc_workspace_document(autosave->workspace), autosave);
    g_clear_handle_id(&autosave->timer, g_source_remove);
    g_clear_pointer(&autosave->draft, sc_draft_unref);
    g_free(autosave->trouble);
    g_free(autosave);
}

static ScAutosave *autosave_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "autosave", sizeof(ScAutosave), free_autosave);
}

static void schedule(ScAutosave *autosave);

static void set_trouble(ScAutosave *autosave, const char *trouble)
{
    g_free(autosave->trouble);
    autosave->trouble = g_strdup(trouble);
    g_signal_emit_by_name(autosave->workspace, "draft-changed");
}

static bool work(ScJob *job, GError **error)
{
    const DraftJob *writing = (DraftJob *)job;
    return sc_draft_write(writing->draft, writing->level, &writing->origin, error);
}

static void finish(ScJob *job)
{
    set_trouble(autosave_of(job->workspace), NULL);
}

static void fail(ScJob *job, const GError *error)
{
    ScAutosave *autosave = autosave_of(job->workspace);
    if (((DraftJob *)job)->draft != autosave->draft)
        return;
    set_trouble(autosave, error->message);
    schedule(autosave);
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

static void start(ScAutosave *autosave)
{
    ScWorkspace *workspace = autosave->workspace;
    if (!sc_document_is_modified(sc_workspace_document(workspace)))
        return;
    if (autosave->draft == NULL) {
        g_autofree char *folder = sc_drafts_folder();
        autosave->draft = sc_draft_new(folder);
    }
    DraftJob *writing = (DraftJob *)sc_job_new(&draft_type, workspace);
    writing->draft = sc_draft_ref(autosave->draft);
    /* Not the document's snapshot, which would end a drag. */
    writing->level = sc_level_copy(sc_workspace_level(workspace));
    writing->origin = (ScDraftOrigin){
        .title = sc_workspace_title(workspace),
        .path = g_strdup(sc_document_path(sc_workspace_document(workspace))),
        .stamp = g_strdup(sc_saved_stamp(workspace)),
    };
    sc_job_start(&writing->job, NULL);
}

static gboolean write_draft(gpointer data)
{
    ScAutosave *autosave = data;
    if (sc_jobs_find(autosave->workspace, &draft_type) != NULL)
        return G_SOURCE_CONTINUE;
    autosave->timer = 0;
    start(autosave);
    return G_SOURCE_REMOVE;
}

static void wait_for_draft(const ScAutosave *autosave)
{
    while (sc_jobs_find(autosave->workspace, &draft_type) != NULL)
        g_main_context_iteration(NULL, TRUE);
}

void sc_autosave_flush(ScWorkspace *workspace)
{
    ScAutosave *autosave = autosave_of(workspace);
    wait_for_draft(autosave);
    g_clear_handle_id(&autosave->timer, g_source_remove);
    start(autosave);
    wait_for_draft(autosave);
    if (autosave->trouble != NULL)
        g_printerr("sconce: %s\n", autosave->trouble);
}

static void schedule(ScAutosave *autosave)
{
    if (autosave->timer == 0 && sc_workspace_window(autosave->workspace) != NULL)
        autosave->timer = g_timeout_add(DELAY_MS, write_draft, autosave);
}

static void on_state_changed(ScAutosave *autosave)
{
    if (sc_document_is_modified(sc_workspace_document(autosave->workspace)))
        schedule(autosave);
    else
        sc_autosave_discard(autosave->workspace);
}

void sc_autosave_init(ScWorkspace *workspace)
{
    ScAutosave *autosave = autosave_of(workspace);
    autosave->workspace = workspace;
    g_signal_connect_swapped(sc_workspace_document(workspace), "changed", G_CALLBACK(schedule),
                             autosave);
    g_signal_connect_swapped(sc_workspace_document(workspace), "state-changed",
                             G_CALLBACK(on_state_changed), autosave);
}

void sc_autosave_discard(ScWorkspace *workspace)
{
    ScAutosave *autosave = autosave_of(workspace);
    g_clear_handle_id(&autosave->timer, g_source_remove);
    if (autosave->draft != NULL)
        sc_draft_discard(autosave->draft);
    g_clear_pointer(&autosave->draft, sc_draft_unref);
    set_trouble(autosave, NULL);
}

void sc_autosave_adopt(ScWorkspace *workspace, ScDraft *draft)
{
    sc_autosave_discard(workspace);
    autosave_of(workspace)->draft = sc_draft_ref(draft);
}

const char *sc_autosave_error(const ScWorkspace *workspace)
{
    return autosave_of(workspace)->trouble;
}
