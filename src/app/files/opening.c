#include "app/files/opening.h"

#include "app/application/installation.h"
#include "app/classes/loading.h"
#include "app/files/importing.h"
#include "app/files/level-switch.h"
#include "app/files/pieces.h"
#include "app/workspace/job.h"
#include "editor/edits/level-settings.h"
#include "editor/edits/starter-set.h"
#include "editor/exchange/fgd/fgd.h"
#include "editor/exchange/height-map.h"
#include "editor/exchange/import.h"
#include "editor/files/guarded-file.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScPendingLevel pending_level;
    const char *installed; /* the name of a level that comes with the program, or NULL */
} OpenJob;

static ScLevel *read_installed(const char *name, GError **error)
{
    g_autofree char *path = sc_installation_level(name);
    return sc_level_open(path, error);
}

/* Their files hold only as much of the starter set as they use. */
static ScLevel *read_with_starter_set(const char *name, GError **error)
{
    g_autoptr(ScLevel) level = read_installed(name, error);
    g_autoptr(ScLevel) set = level != NULL ? read_installed("starter-set", error) : NULL;
    if (set == NULL)
        return NULL;
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_add_starter_set(edit, set);
    return sc_edit_apply(edit, level, error) ? g_steal_pointer(&level) : NULL;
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
        pending_level->level = read_with_starter_set(open->installed, error);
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

static void start_job(ScWorkspace *workspace, ScPendingLevel pending_level, const char *installed)
{
    sc_jobs_cancel(workspace, &open_type);
    OpenJob *open = (OpenJob *)sc_job_new(&open_type, workspace);
    open->pending_level = pending_level;
    open->installed = installed;
    sc_job_start(&open->job, g_strdup(_("Opening")));
}

static void start(ScWorkspace *workspace, ScPendingLevel pending_level)
{
    start_job(workspace, pending_level, NULL);
}

void sc_open_paths(ScWorkspace *workspace, const char *const *paths)
{
    const bool is_scene = sc_import_accepts(paths[0]);
    if (g_file_test(paths[0], G_FILE_TEST_IS_DIR) || (is_scene && paths[1] != NULL))
        sc_add_pieces(workspace, paths);
    else if (sc_path_has_suffix(paths[0], SC_FGD_SUFFIX))
        sc_load_classes(workspace, paths);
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

void sc_open_installed(ScWorkspace *workspace, const char *name)
{
    start_job(workspace, (ScPendingLevel){0}, name);
}

void sc_add_starter_set(ScWorkspace *workspace)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) set = read_installed("starter-set", &error);
    if (set == NULL) {
        sc_workspace_alert(workspace, _("The Starter Set Could Not Be Added"), error->message);
        return;
    }
    ScEdit *edit = sc_workspace_edit(workspace, _("Add the Starter Set"));
    /* Its prefabs must not join the open group. */
    sc_edit_set_destination(edit, SC_NO_ID, SC_NO_ID);
    sc_edit_add_starter_set(edit, set);
    if (sc_workspace_apply(workspace, edit))
        sc_workspace_notify(workspace, _("The starter set is in the Palette and in Materials"));
}

void sc_open_draft(ScWorkspace *workspace, ScDraft *draft)
{
    const ScDraftOrigin *origin = sc_draft_origin(draft);
    start(workspace, (ScPendingLevel){.path = g_strdup(origin->path),
                                      .stamp = g_strdup(origin->stamp),
                                      .modified = true,
                                      .draft = sc_draft_ref(draft)});
}
