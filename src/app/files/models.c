#include "app/files/models.h"

#include "app/job.h"
#include "editor/exchange/figure-file.h"
#include "editor/exchange/import.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    char *path;
    ScFigure *figure; /* what was loaded, or what is attached to */
    GStrv warnings;
    int bone;
    ScImport *piece;
} ModelJob;

static void clear(ScJob *job)
{
    ModelJob *model = (ModelJob *)job;
    g_free(model->path);
    g_clear_pointer(&model->figure, sc_figure_unref);
    g_strfreev(model->warnings);
    sc_import_free(model->piece);
}

static bool load(ScJob *job, GError **error)
{
    ModelJob *model = (ModelJob *)job;
    model->figure = sc_figure_open(model->path, job->progress, &model->warnings, error);
    return model->figure != NULL;
}

static void show_warnings(ScWorkspace *workspace, GStrv warnings)
{
    g_autofree char *text = g_strjoinv("\n\n", warnings);
    if (text[0] != '\0')
        sc_workspace_alert(workspace, _("Some of the Model Was Left Out"), text);
}

static void finish_loading(ScJob *job)
{
    const ModelJob *model = (ModelJob *)job;
    ScStage *stage = job->workspace->stage;
    sc_stage_set_figure(stage, model->figure, model->path);
    g_autofree char *summary = sc_stage_summary(stage);
    if (sc_stage_performer(stage) != model->figure)
        sc_workspace_alert(job->workspace, _("The Model Lacks Bones"), summary);
    else
        show_warnings(job->workspace, model->warnings);
}

static void fail_loading(ScJob *job, const GError *error)
{
    sc_stage_set_figure(job->workspace->stage, NULL, NULL);
    g_autofree char *text =
        g_strdup_printf(_("%s\n\nThe built-in knight stands in."), error->message);
    sc_workspace_alert(job->workspace, _("The Model Could Not Be Loaded"), text);
}

void sc_load_actor(ScWorkspace *workspace, const char *path)
{
    static const ScJobType type = {
        sizeof(ModelJob),         SC_JOB_FOR_WINDOW,    .work = load,
        .finish = finish_loading, .fail = fail_loading, .clear = clear,
    };
    ModelJob *model = (ModelJob *)sc_job_new(&type, workspace);
    model->path = g_strdup(path);
    sc_job_start(&model->job, g_strdup(_("Loading the actor")));
}

static void attach(ScWorkspace *workspace, const ScMesh *mesh, const ScLevel *level, int bone,
                   float size)
{
    ScFigure *figure = sc_stage_figure(workspace->stage);
    sc_figure_offer_blade(figure, sc_figure_attach(figure, mesh, level, bone, size));
    sc_stage_figure_changed(workspace->stage);
}

void sc_attach_mesh(ScWorkspace *workspace, const ScMesh *mesh, const ScLevel *level, int bone)
{
    attach(workspace, mesh, level, bone, 1);
}

static bool read_piece(ScJob *job, GError **error)
{
    ModelJob *model = (ModelJob *)job;
    model->piece =
        sc_import(model->path, &(ScImportOptions){.as_piece = true}, job->progress, error);
    return model->piece != NULL;
}

static void finish_attaching(ScJob *job)
{
    const ModelJob *model = (ModelJob *)job;
    const ScLevel *level = model->piece->level;
    if (model->figure != sc_stage_figure(job->workspace->stage) ||
        sc_level_count(level, SC_KIND_MESH) == 0)
        return;
    /* A file is taken to be in the figure's own units, as the weapons of a kit are. */
    attach(job->workspace, sc_mesh_cast(sc_level_at(level, SC_KIND_MESH, 0)), level, model->bone,
           glms_vec4_norm(model->figure->rig->root.col[1]));
    show_warnings(job->workspace, model->piece->warnings);
}

void sc_attach_file(ScWorkspace *workspace, const char *path, int bone)
{
    static const ScJobType type = {
        sizeof(ModelJob),           SC_JOB_FOR_WINDOW, .work = read_piece,
        .finish = finish_attaching, .clear = clear,    .failure = N_("Nothing Could Be Attached"),
    };
    ModelJob *model = (ModelJob *)sc_job_new(&type, workspace);
    model->path = g_strdup(path);
    model->figure = sc_figure_ref(sc_stage_figure(workspace->stage));
    model->bone = bone;
    sc_job_start(&model->job, g_strdup(_("Loading the attachment")));
}
