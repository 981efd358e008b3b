#include "editor/threads/progress.h"

#define STEPS 10000

struct ScProgress {
    GCancellable *cancellable;
    int steps_done;    /* atomic */
    ScProgress *whole; /* may be NULL */
    double from, to;
};

ScProgress *sc_progress_new(void)
{
    ScProgress *progress = g_atomic_rc_box_new0(ScProgress);
    progress->cancellable = g_cancellable_new();
    return progress;
}

ScProgress *sc_progress_new_part(ScProgress *whole, double from, double to)
{
    if (whole == NULL)
        return NULL;
    ScProgress *part = g_atomic_rc_box_new0(ScProgress);
    *part = (ScProgress){g_object_ref(whole->cancellable), 0, sc_progress_ref(whole), from, to};
    return part;
}

ScProgress *sc_progress_ref(ScProgress *progress)
{
    return progress != NULL ? g_atomic_rc_box_acquire(progress) : NULL;
}

static void clear_progress(gpointer data)
{
    g_object_unref(((ScProgress *)data)->cancellable);
    sc_progress_unref(((ScProgress *)data)->whole);
}

void sc_progress_unref(ScProgress *progress)
{
    if (progress != NULL)
        g_atomic_rc_box_release_full(progress, clear_progress);
}

void sc_progress_set(ScProgress *progress, double fraction)
{
    if (progress == NULL || !(fraction > 0))
        return;
    sc_progress_set(progress->whole,
                    progress->from + (progress->to - progress->from) * MIN(fraction, 1));
    const int steps = (int)(MIN(fraction, 1) * STEPS);
    int seen = g_atomic_int_get(&progress->steps_done);
    while (seen < steps && !g_atomic_int_compare_and_exchange(&progress->steps_done, seen, steps))
        seen = g_atomic_int_get(&progress->steps_done);
}

double sc_progress_fraction(ScProgress *progress)
{
    return progress != NULL ? (double)g_atomic_int_get(&progress->steps_done) / STEPS : 0;
}

void sc_progress_cancel(ScProgress *progress)
{
    g_cancellable_cancel(sc_progress_cancellable(progress));
}

bool sc_progress_cancelled(ScProgress *progress, GError **error)
{
    return g_cancellable_set_error_if_cancelled(sc_progress_cancellable(progress), error);
}

GCancellable *sc_progress_cancellable(ScProgress *progress)
{
    return progress != NULL ? progress->cancellable : NULL;
}
