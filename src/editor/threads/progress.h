/* How long work tells its progress and learns that it should stop. Safe from any thread, and every
 * function accepts NULL for work that nobody watches. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct ScProgress ScProgress;

ScProgress *sc_progress_new(void);
/* For one stage of a longer work: it fills `whole` between two fractions, and is cancelled with it.
 */
ScProgress *sc_progress_new_part(ScProgress *whole, double from, double to);
ScProgress *sc_progress_ref(ScProgress *progress);
void sc_progress_unref(ScProgress *progress);

/* From 0 to 1. It never goes back, so threads may report out of order. */
void sc_progress_set(ScProgress *progress, double fraction);
double sc_progress_fraction(ScProgress *progress);

void sc_progress_cancel(ScProgress *progress);
/* Sets G_IO_ERROR_CANCELLED when it returns true. */
bool sc_progress_cancelled(ScProgress *progress, GError **error);
/* For handing to GIO; `progress` owns it. */
GCancellable *sc_progress_cancellable(ScProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScProgress, sc_progress_unref)
