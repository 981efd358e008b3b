#include "app/files/opening.h"

#include "app/application/installation.h"
#include "app/files/importing.h"
#include "app/files/level-switch.h"
#include "app/files/pieces.h"
#include "app/workspace/job.h"
#include "editor/edits/level-settings.h"
#include "editor/exchange/height-map.h"
#include "editor/exchange/import.h"
#include "editor/files/guarded-file.h"
#include "editor/files/level-file.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScPendingLevel pending_level;
} OpenJob;

static ScLevel *read_example(GError **error)
{
    g_autofree char *path = sc_installation_example();
    return sc_level_open(path, error);
}

static bool work(ScJob *job, GError **error)
{
    OpenJob *open = (OpenJob *)job;
    ScPendingLevel *pending_level = &open->pending_level;
    if (pending_level->draft != NULL)
        pending_level->level = sc_draft_open(pending_level->draft, error);
    else if (pending_level->base != NULL)
        pending_level->level = sc_level_new_from_base(pending_level->base, error);
    else if (pending_level->path != NULL)
        pending_level->level = sc_guarded_open(pending_level->path, &pending_level->stamp, error);
    else
        pending_level->level = read_example(error);
    return pending_level->level != NULL;
}

static void finish(ScJob *job)
{
    OpenJob *open = (OpenJob *)job;
    sc_switch_level(job->workspace, open->pending_level);
    open->pending_level = (ScPendingLevel){0};
}

static void clear(ScJob *job)
{
    sc_pending_level_clear(&((OpenJob *)job)->pending_level);
}

static const ScJobType open_type = {
    sizeof(OpenJob),  SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish, .clear = clear,    .failure = N_("The Level Could Not Be Opened"),
};

static void start(ScWorkspace *workspace, ScPendingLevel pending_level)
{
    sc_jobs_cancel(workspace, &open_type);
    OpenJob *open = (OpenJob *)sc_job_new(&open_type, workspace);
    open->pending_level = pending_level;
    sc_job_start(&open->job, g_strdup(_("Opening")));
}

void sc_open_paths(ScWorkspace *workspace, const char *const *paths)
{
    const bool is_scene = sc_import_accepts(paths[0]);
    if (g_file_test(paths[0], G_FILE_TEST_IS_DIR) || (is_scene && paths[1] != NULL))
        sc_add_pieces(workspace, paths);
    else if (is_scene || sc_is_height_map(paths[0]))
        sc_import_scene(workspace, paths);
    else
        start(workspace, (ScPendingLevel){.path = g_strdup(paths[0]), .reopen = sc_open_paths});
}

void sc_open_as_base(ScWorkspace *workspace, const char *const *paths)
{
    start(workspace, (ScPendingLevel){
                         .base = g_strdup(paths[0]), .modified = true, .reopen = sc_open_as_base});
}

void sc_open_example(ScWorkspace *workspace)
{
    start(workspace, (ScPendingLevel){0});
}

void sc_open_draft(ScWorkspace *workspace, ScDraft *draft)
{
    const ScDraftOrigin *origin = sc_draft_origin(draft);
    start(workspace, (ScPendingLevel){.path = g_strdup(origin->path),
                                      .stamp = g_strdup(origin->stamp),
                                      .modified = true,
                                      .draft = sc_draft_ref(draft)});
}
