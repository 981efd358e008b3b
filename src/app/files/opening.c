#include "app/files/opening.h"

#include "app/files/importing.h"
#include "app/files/leaving.h"
#include "app/files/pieces.h"
#include "app/installation.h"
#include "app/job.h"
#include "app/widgets/question.h"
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

typedef struct {
    ScWorkspace *workspace;
    GPtrArray *drafts; /* ScDraft; the first is the one on offer */
} Offer;

static void offer_next(Offer *offer);

static void on_offer_answered(Offer *offer, const char *response)
{
    g_autoptr(ScDraft) draft = g_ptr_array_steal_index(offer->drafts, 0);
    const ScDraftOrigin *origin = sc_draft_origin(draft);
    if (g_str_equal(response, "discard"))
        sc_draft_discard(draft);
    if (g_str_equal(response, "recover")) {
        /* The window holds one level; the other drafts wait for the next time. */
        g_ptr_array_set_size(offer->drafts, 0);
        start(offer->workspace, (ScArrival){.path = g_strdup(origin->path),
                                            .stamp = g_strdup(origin->stamp),
                                            .modified = true,
                                            .draft = sc_draft_ref(draft)});
    }
    offer_next(offer);
}

static void offer_next(Offer *offer)
{
    if (offer->drafts->len == 0) {
        g_ptr_array_unref(offer->drafts);
        g_free(offer);
        return;
    }
    const ScDraftOrigin *origin = sc_draft_origin(offer->drafts->pdata[0]);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(origin->time);
    g_autofree char *when = time != NULL ? g_date_time_format(time, "%x %X") : g_strdup("?");
    g_autofree char *body = g_strdup_printf(
        _("Sconce ended before “%s” was saved. There is a draft from %s."), origin->title, when);
    const ScAnswer answers[] = {
        {"close", _("_Later")},
        {"discard", _("_Discard"), SC_ANSWER_DESTRUCTIVE},
        {"recover", _("_Recover"), SC_ANSWER_SUGGESTED},
        {0},
    };
    GObject *dialog = sc_ask(offer->workspace->window, _("Recover Unsaved Work?"), body, answers);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_offer_answered), offer);
}

bool sc_offer_drafts(ScWorkspace *workspace)
{
    g_autofree char *folder = sc_drafts_folder();
    Offer *offer = g_new(Offer, 1);
    *offer = (Offer){workspace, sc_drafts_left_behind(folder)};
    const bool any = offer->drafts->len > 0;
    offer_next(offer);
    return any;
}
