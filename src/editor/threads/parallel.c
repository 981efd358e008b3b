#include "editor/threads/parallel.h"

#include <stdatomic.h>

typedef struct {
    size_t count, batch;
    ScRangeFunc func;
    gpointer data;
    ScProgress *progress;
    atomic_size_t next;
} Loop;

static gpointer work(gpointer data)
{
    Loop *loop = data;
    while (!sc_progress_cancelled(loop->progress, NULL)) {
        const size_t first = atomic_fetch_add(&loop->next, loop->batch);
        if (first >= loop->count)
            break;
        const size_t end = MIN(first + loop->batch, loop->count);
        loop->func(first, end, loop->data);
        sc_progress_set(loop->progress, (double)end / loop->count);
    }
    return NULL;
}

bool sc_parallel_for(size_t count, size_t batch, int threads, ScRangeFunc func, gpointer data,
                     ScProgress *progress, GError **error)
{
    Loop loop = {count, batch, func, data, progress, 0};
    const size_t wanted = threads > 0 ? (size_t)threads : g_get_num_processors();
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (size_t i = 1; i < wanted && i * batch < count; i++) {
        /* If the system has no more threads to give, those that did start do the work. */
        GThread *helper = g_thread_try_new("sconce-worker", work, &loop, NULL);
        if (helper != NULL)
            g_ptr_array_add(helpers, helper);
    }
    work(&loop);
    for (guint i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
    return !sc_progress_cancelled(progress, error);
}
