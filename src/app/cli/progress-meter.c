#include "app/cli/progress-meter.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL_US (100 * 1000)

struct ScProgressMeter {
    char *label;
    ScProgress *progress;
    GAsyncQueue *stop;
    GThread *thread;
};

static gpointer show_progress(gpointer data)
{
    const ScProgressMeter *meter = data;
    while (g_async_queue_timeout_pop(meter->stop, INTERVAL_US) == NULL) {
        /* g_printerr() lets no control character through. */
        fputs("\r", stderr);
        g_printerr("%s %3.0f %%", meter->label, 100 * sc_progress_fraction(meter->progress));
    }
    fputs("\r\033[K", stderr);
    return NULL;
}

ScProgressMeter *sc_progress_meter_new(const char *label)
{
    ScProgressMeter *meter = g_new0(ScProgressMeter, 1);
    meter->label = g_strdup(label);
    meter->progress = sc_progress_new();
    meter->stop = g_async_queue_new();
    if (isatty(STDERR_FILENO))
        meter->thread = g_thread_new("sconce-meter", show_progress, meter);
    return meter;
}

ScProgress *sc_progress_meter_progress(const ScProgressMeter *meter)
{
    return meter->progress;
}

void sc_progress_meter_free(ScProgressMeter *meter)
{
    g_async_queue_push(meter->stop, meter);
    g_clear_pointer(&meter->thread, g_thread_join);
    g_async_queue_unref(meter->stop);
    sc_progress_unref(meter->progress);
    g_free(meter->label);
    g_free(meter);
}
