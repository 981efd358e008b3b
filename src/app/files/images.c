#include "app/files/images.h"

#include "app/files/chooser.h"
#include "app/workspace/job.h"
#include "editor/edits/images.h"
#include "editor/edits/merge.h"
#include "editor/files/image.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    char *path;
    GArray *targets; /* ScKey; NULL for new brushes */
    ScTexture *texture;
} ImageJob;

static bool work(ScJob *job, GError **error)
{
    ImageJob *image = (ImageJob *)job;
    g_autoptr(GBytes) file = sc_disk_read(image->path, error);
    if (file == NULL)
        return false;
    image->texture = sc_texture_from_file_bytes(file, error);
    if (image->texture == NULL) {
        sc_prefix_path(error, image->path);
        return false;
    }
    g_autofree char *name = sc_path_stem(image->path);
    sc_text_set(&image->texture->record.name, name);
    sc_text_set(&image->texture->source, image->path);
    return true;
}

static void finish(ScJob *job)
{
    ImageJob *image = (ImageJob *)job;
    ScWorkspace *workspace = job->workspace;
    ScEdit *edit = sc_workspace_edit(workspace, _("Use Image"));
    ScTexture *texture = g_steal_pointer(&image->texture);
    if (image->targets != NULL) {
        sc_edit_use_image(edit, texture, (const ScKey *)image->targets->data, image->targets->len);
        sc_workspace_apply(workspace, edit);
        return;
    }
    const ScId material = sc_edit_add_image_material(edit, texture);
    if (!sc_workspace_apply(workspace, edit))
        return;
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(workspace));
    options.material = material;
    sc_toolbox_set_options(sc_workspace_toolbox(workspace), &options);
}

static void clear(ScJob *job)
{
    ImageJob *image = (ImageJob *)job;
    g_clear_pointer(&image->texture, sc_texture_unref);
    g_clear_pointer(&image->targets, g_array_unref);
    g_free(image->path);
}

static const ScJobType image_type = {
    sizeof(ImageJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish, .clear = clear,   .failure = N_("The Image Could Not Be Used"),
};

static void start(ScWorkspace *workspace, const char *path, GArray *targets)
{
    ImageJob *image = (ImageJob *)sc_job_new(&image_type, workspace);
    image->path = g_strdup(path);
    image->targets = targets;
    sc_job_start(&image->job, g_strdup(_("Reading image")));
}

static void use_for_selection(ScWorkspace *workspace, const char *const *paths)
{
    const ScSelection *selection = sc_workspace_selection(workspace);
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_array_append_vals(targets, sc_selection_keys(selection), sc_selection_count(selection));
    start(workspace, paths[0], targets);
}

static void use_for_new_brushes(ScWorkspace *workspace, const char *const *paths)
{
    start(workspace, paths[0], NULL);
}

void sc_choose_image_for_selection(ScWorkspace *workspace)
{
    sc_choose_file(workspace,
                   &(ScFileRequest){_("Use Image"), SC_FILES_IMAGES, .chosen = use_for_selection});
}

void sc_choose_image_for_new_brushes(ScWorkspace *workspace)
{
    sc_choose_file(workspace, &(ScFileRequest){_("Use Image"), SC_FILES_IMAGES,
                                               .chosen = use_for_new_brushes});
}
