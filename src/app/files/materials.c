#include "app/files/materials.h"

#include "app/files/warnings.h"
#include "app/workspace/job.h"
#include "editor/edits/materials.h"
#include "editor/edits/merge.h"
#include "editor/exchange/material-files.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    GStrv paths;
    ScHit hit;
    ScLevel *read;
    GPtrArray *warnings;
} MaterialsJob;

static bool work(ScJob *job, GError **error)
{
    MaterialsJob *adding = (MaterialsJob *)job;
    adding->read = sc_material_files_read((const char *const *)adding->paths, adding->warnings,
                                          job->progress, error);
    return adding->read != NULL;
}

static void finish(ScJob *job)
{
    const MaterialsJob *adding = (const MaterialsJob *)job;
    ScWorkspace *workspace = job->workspace;
    ScEdit *edit = sc_workspace_edit(workspace, _("Add Materials"));
    g_autoptr(GArray) keys = sc_edit_merge(edit, adding->read, SC_KIND_BIT(SC_KIND_MATERIAL));
    const ScId first = g_array_index(keys, ScKey, 0).id;
    const bool applied = keys->len == 1 && sc_edit_material_at(edit, adding->hit, first, false);
    if (!sc_workspace_apply(workspace, edit))
        return;
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(workspace));
    options.material = first;
    sc_toolbox_set_options(sc_workspace_toolbox(workspace), &options);
    if (keys->len > 1)
        gtk_widget_activate_action(GTK_WIDGET(sc_workspace_window(workspace)), "win.raise-panel",
                                   "s", "materials");
    g_autofree char *summary =
        g_strdup_printf(ngettext("Added %u material", "Added %u materials", keys->len), keys->len);
    if (adding->warnings->len > 0)
        sc_show_warnings(workspace, summary, (char **)adding->warnings->pdata,
                         adding->warnings->len);
    else if (!applied)
        sc_workspace_notify(workspace, "%s", summary);
}

static void clear(ScJob *job)
{
    MaterialsJob *adding = (MaterialsJob *)job;
    g_clear_pointer(&adding->read, sc_level_free);
    g_ptr_array_unref(adding->warnings);
    g_strfreev(adding->paths);
}

static const ScJobType materials_type = {
    sizeof(MaterialsJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,     .clear = clear,   .failure = N_("No Materials Could Be Added"),
};

void sc_add_materials_at(ScWorkspace *workspace, const char *const *paths, ScHit hit)
{
    MaterialsJob *adding = (MaterialsJob *)sc_job_new(&materials_type, workspace);
    adding->paths = g_strdupv((GStrv)paths);
    adding->hit = hit;
    adding->warnings = g_ptr_array_new_with_free_func(g_free);
    sc_job_start(&adding->job, g_strdup(_("Adding materials")));
}

void sc_add_materials(ScWorkspace *workspace, const char *const *paths)
{
    sc_add_materials_at(workspace, paths, (ScHit){0});
}
