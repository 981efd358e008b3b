#include "app/files/prefabs.h"

#include "app/files/chooser.h"
#include "app/workspace/job.h"
#include "editor/edits/groups.h"
#include "editor/edits/prefabs.h"
#include "editor/exchange/prefab-file.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"
#include "model/file/paths.h"
#include "model/level/hierarchy.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define FAILURE N_("The Prefab Could Not Be Saved")

void sc_add_selection_to_palette(ScWorkspace *workspace)
{
    g_autoptr(GError) error = NULL;
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    const ScId id = sc_make_prefab_of_selection(sc_workspace_document(workspace), &error);
    if (id == SC_NO_ID) {
        sc_workspace_notify(workspace, "%s", error->message);
        return;
    }
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(workspace));
    options.piece = SC_NO_ID;
    options.prefab = id;
    sc_toolbox_set_options(sc_workspace_toolbox(workspace), &options);
    gtk_widget_activate_action(GTK_WIDGET(sc_workspace_window(workspace)), "win.raise-panel", "s",
                               "palette");
    sc_workspace_notify(workspace, _("Added “%s” to the palette"),
                        sc_level_prefab(sc_workspace_level(workspace), id)->placed.record.name);
}

typedef struct {
    ScJob job;
    ScLevel *level;
    const ScGroup *group; /* in `level` */
    char *path;
} SaveJob;

static bool work(ScJob *job, GError **error)
{
    const SaveJob *saving = (SaveJob *)job;
    g_autofree char *name = sc_path_stem(saving->path);
    g_autoptr(ScLevel) file = sc_prefab_file_new(saving->level, saving->group, name, error);
    if (file == NULL)
        sc_prefix_path(error, saving->path);
    return file != NULL && sc_level_save(file, saving->path, error);
}

static void finish(ScJob *job)
{
    g_autofree char *name = g_filename_display_basename(((SaveJob *)job)->path);
    sc_workspace_notify(job->workspace, _("Saved “%s”. Add it to the palette of any level"), name);
}

static void clear(ScJob *job)
{
    sc_level_free(((SaveJob *)job)->level);
    g_free(((SaveJob *)job)->path);
}

static const ScJobType save_type = {
    sizeof(SaveJob),  SC_JOB_FOR_DISK, .cannot_cancel = true, .work = work,
    .finish = finish, .clear = clear,  .failure = FAILURE,
};

static bool is_open_level(const ScWorkspace *workspace, const char *path)
{
    if (sc_document_path(sc_workspace_document(workspace)) == NULL)
        return false;
    g_autofree char *open = sc_path_real(sc_document_path(sc_workspace_document(workspace)));
    g_autofree char *chosen = sc_path_real(path);
    return g_str_equal(open, chosen);
}

static void on_chosen(ScWorkspace *workspace, const char *const *paths)
{
    const ScGroup *group = sc_selected_group(sc_workspace_document(workspace), false);
    if (group == NULL || is_open_level(workspace, paths[0])) {
        sc_workspace_alert(workspace, _(FAILURE),
                           group == NULL ? _("No group is selected any more.")
                                         : _("That file is the open level. Choose another name."));
        return;
    }
    SaveJob *saving = (SaveJob *)sc_job_new(&save_type, workspace);
    saving->level = sc_level_copy(sc_workspace_level(workspace));
    saving->group = group;
    saving->path = g_strdup(paths[0]);
    sc_job_start(&saving->job, g_strdup(_("Saving the prefab")));
}

void sc_save_selection_as_prefab(ScWorkspace *workspace)
{
    const ScGroup *group = sc_selected_group(sc_workspace_document(workspace), false);
    g_autofree char *name = sc_record_title(sc_workspace_level(workspace), SC_RECORD(group));
    sc_choose_file(workspace, &(ScFileRequest){_("Save as Prefab"), SC_FILES_PREFABS,
                                               .save_suffix = SC_LEVEL_SUFFIX, .save_name = name,
                                               .chosen = on_chosen});
}
