#include "editor/bake/live-job.h"

#include "editor/bake/bounce-estimate.h"
#include "editor/bake/incremental.h"
#include "editor/bake/retrace.h"
#include "editor/bake/stale.h"
#include "editor/bake/trace.h"

struct ScLiveWorkers {
    GMutex lock;
    GCond stopped;
    int at_work; /* under `lock` */
};

typedef struct {
    ScLiveJob job; /* first, so that the task's data is the job */
    ScLiveWorkers *workers;
} Task;

ScLiveWorkers *sc_live_workers_new(void)
{
    ScLiveWorkers *workers = g_new0(ScLiveWorkers, 1);
    g_mutex_init(&workers->lock);
    g_cond_init(&workers->stopped);
    return workers;
}

void sc_live_workers_free(ScLiveWorkers *workers)
{
    g_mutex_clear(&workers->lock);
    g_cond_clear(&workers->stopped);
    g_free(workers);
}

static void free_task(gpointer data)
{
    ScLiveJob *job = data;
    sc_level_free(job->level);
    g_clear_pointer(&job->lighting, sc_lighting_free);
    g_clear_pointer(&job->result, sc_bake_result_free);
    g_clear_pointer(&job->baseline, sc_light_baseline_unref);
    g_array_unref(job->views);
    sc_progress_unref(job->progress);
    sc_progress_unref(job->estimating);
    g_free(data);
}

static bool trace(ScLiveJob *job, GError **error)
{
    if (job->from_scratch) {
        job->lighting = sc_lighting_new(job->level, &(ScBakeOptions){0});
        return sc_lighting_trace(job->lighting, job->progress, error) &&
               sc_bounces_note_settled(job->lighting, job->progress, error);
    }
    job->lighting = sc_lighting_follow(job->lighting, job->level);
    if (job->settles || job->baseline == NULL || job->estimating != NULL)
        sc_stale_choose_all(job->lighting);
    else
        sc_stale_choose(job->lighting, job->views);
    if (!sc_retrace(job->lighting, job->progress, error))
        return false;
    /* Results are compared with the baseline, so it needs the estimate too. */
    ScProgress *estimating = job->baseline == NULL ? job->progress : job->estimating;
    return estimating == NULL || !sc_bounces_are_stale(job->lighting) ||
           sc_bounces_estimate(job->lighting, estimating, error);
}

/* By this the next job tells whether a tile still has that light. */
static void note_light(ScLighting *lighting, const ScBakeResult *result)
{
    const ScLitTile *lit = result->tiles;
    for (guint i = 0; i < lighting->receiver_count; i++) {
        if (lighting->receivers[i].wanted)
            sc_bytes_take(&lighting->receivers[i].light, g_bytes_ref((lit++)->light));
    }
}

static void count_at_work(ScLiveWorkers *workers, int change)
{
    g_mutex_lock(&workers->lock);
    workers->at_work += change;
    g_cond_signal(&workers->stopped);
    g_mutex_unlock(&workers->lock);
}

static void run(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    ScLiveJob *job = data;
    const gint64 start = g_get_monotonic_time();
    GError *error = NULL;
    const bool done = trace(job, &error);
    if (done)
        job->result = sc_lighting_result(job->lighting, job->settles, start);
    for (guint i = 0; done && job->sets_frames && i < job->result->count; i++)
        job->result->tiles[i].sets_frames = true;
    if (done && job->baseline != NULL) {
        sc_light_baseline_apply(job->baseline, job->level, job->result);
        note_light(job->lighting, job->result);
    }
    count_at_work(((Task *)data)->workers, -1);
    if (done)
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

void sc_live_workers_start(ScLiveWorkers *workers, ScLiveJob job, GObject *owner,
                           GAsyncReadyCallback done)
{
    count_at_work(workers, 1);
    g_autoptr(GTask) task = g_task_new(owner, NULL, done, NULL);
    g_task_set_task_data(task, g_memdup2(&(Task){job, workers}, sizeof(Task)), free_task);
    g_task_run_in_thread(task, run);
}

void sc_live_workers_wait(ScLiveWorkers *workers)
{
    g_mutex_lock(&workers->lock);
    while (workers->at_work > 0)
        g_cond_wait(&workers->stopped, &workers->lock);
    g_mutex_unlock(&workers->lock);
}
