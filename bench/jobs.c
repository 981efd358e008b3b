/* The work that the window does in the background. Each is timed a few times, and the best counts.
 */
#include "bench.h"
#include "editor/level-file.h"

#include <glib/gstdio.h>

#define REPEATS 3

void time_files(const ScLevel *level)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("sconce-bench-XXXXXX", &error);
    g_assert_no_error(error);
    g_autofree char *path = g_build_filename(folder, "hills.sconce", NULL);
    Time saving = {0};
    Time opening = {0};
    for (int i = 0; i < REPEATS; i++) {
        Time start = now();
        sc_level_save(level, path, &error);
        keep_best(&saving, start);
        g_assert_no_error(error);
        start = now();
        g_autoptr(ScLevel) opened = sc_level_open(path, &error);
        keep_best(&opening, start);
        g_assert_no_error(error);
    }
    GStatBuf status = {0};
    g_stat(path, &status);
    g_autofree char *size = g_format_size(status.st_size);
    report_heading("ms for a job");
    report_time("Save", saving, size);
    report_time("Open", opening, size);
    g_remove(path);
    g_rmdir(folder);
}
