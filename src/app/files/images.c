#include "app/files/images.h"

#include "app/files/chooser.h"
#include "app/workspace/job.h"
#include "editor/edits/images.h"
#include "editor/files/image.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    char *path;
    GArray *targets; /* ScKey */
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
    sc_edit_use_image(edit, g_steal_pointer(&image->texture), (const ScKey *)image->targets->data,
                      image->targets->len);
    sc_workspace_apply(workspace, edit);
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

static void use_for_selection(ScWorkspace *workspace, const char *const *paths)
{
    const ScSelection *selection = sc_workspace_selection(workspace);
    ImageJob *image = (ImageJob *)sc_job_new(&image_type, workspace);
    image->path = g_strdup(paths[0]);
    image->targets = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_array_append_vals(image->targets, sc_selection_keys(selection),
                        sc_selection_count(selection));
    sc_job_start(&image->job, g_strdup(_("Reading image")));
}

void sc_choose_image_for_selection(ScWorkspace *workspace)
{
    sc_choose_file(workspace,
                   &(ScFileRequest){_("Use Image"), SC_FILES_IMAGES, .chosen = use_for_selection});
}
