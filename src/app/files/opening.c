#include "app/files/opening.h"

#include "app/files/importing.h"
#include "app/files/leaving.h"
#include "app/files/pieces.h"
#include "app/installation.h"
#include "app/job.h"
#include "editor/edits/level-settings.h"
#include "editor/exchange/import.h"
#include "editor/guarded-file.h"
#include "editor/level-file.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScArrival arrival;
} OpenJob;

static ScLevel *read_example(GError **error)
{
    g_autofree char *path = sc_installation_example();
    return sc_level_open(path, error);
}

static bool work(ScJob *job, GError **error)
{
    OpenJob *open = (OpenJob *)job;
    ScArrival *arrival = &open->arrival;
    if (arrival->draft != NULL)
        arrival->level = sc_draft_open(arrival->draft, error);
    else if (arrival->base != NULL)
        arrival->level = sc_level_new_from_base(arrival->base, error);
    else if (arrival->path != NULL)
        arrival->level = sc_guarded_open(arrival->path, &arrival->stamp, error);
    else
        arrival->level = read_example(error);
    return arrival->level != NULL;
}

static void finish(ScJob *job)
{
    OpenJob *open = (OpenJob *)job;
    sc_leave_level(job->workspace, open->arrival);
    open->arrival = (ScArrival){0};
}

static void clear(ScJob *job)
{
    sc_arrival_clear(&((OpenJob *)job)->arrival);
}

static const ScJobType open_type = {
    sizeof(OpenJob),  SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish, .clear = clear,    .failure = N_("The Level Could Not Be Opened"),
};

static void start(ScWorkspace *workspace, ScArrival arrival)
{
    const ScJob *running = sc_jobs_find(workspace, &open_type);
    if (running != NULL)
        sc_progress_cancel(running->progress);
    OpenJob *open = (OpenJob *)sc_job_new(&open_type, workspace);
    open->arrival = arrival;
    sc_job_start(&open->job, g_strdup(_("Opening")));
}

void sc_open_paths(ScWorkspace *workspace, const char *const *paths)
{
    const bool is_scene = sc_import_accepts(paths[0]);
    if (g_file_test(paths[0], G_FILE_TEST_IS_DIR) || (is_scene && paths[1] != NULL))
        sc_add_pieces(workspace, paths);
    else if (is_scene)
        sc_import_scene(workspace, paths);
    else
        start(workspace, (ScArrival){.path = g_strdup(paths[0])});
}

void sc_open_as_base(ScWorkspace *workspace, const char *const *paths)
{
    start(workspace, (ScArrival){.base = g_strdup(paths[0]), .modified = true});
}

void sc_open_example(ScWorkspace *workspace)
{
    start(workspace, (ScArrival){0});
}

void sc_open_draft(ScWorkspace *workspace, ScDraft *draft)
{
    const ScDraftOrigin *origin = sc_draft_origin(draft);
    start(workspace, (ScArrival){.path = g_strdup(origin->path),
                                 .stamp = g_strdup(origin->stamp),
                                 .modified = true,
                                 .draft = sc_draft_ref(draft)});
}
