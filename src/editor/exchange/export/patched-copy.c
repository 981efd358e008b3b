#include "editor/exchange/export/patched-copy.h"

#include "editor/exchange/export/file-set.h"
#include "editor/exchange/export/scenarios.h"
#include "editor/exchange/export/source-guard.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

static bool file_holds(const char *path, GBytes *contents)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size != g_bytes_get_size(contents))
        return false;
    g_autoptr(GBytes) file = sc_disk_read(path, NULL);
    return file != NULL && g_bytes_equal(file, contents);
}

/* Once the original is no longer where it was, any file with its bytes may be it. */
static bool check_not_moved_original(const char *path, GBytes *original, GBytes *copy,
                                     GError **error)
{
    return g_bytes_equal(copy, original) || !file_holds(path, original) ||
           sc_fail(error, SC_ERROR_INVALID,
                   _("this file equals the level’s original, which is no longer where it was "
                     "imported from; export under another name or to another folder"));
}

bool sc_export_patched_copy(const ScLevel *level, const ScExporter *exporter, const char *path,
                            ScId scenario, ScProgress *progress, ScExportStats *stats,
                            GError **error)
{
    g_autoptr(ScSourceGuard) guard = sc_source_guard_new(level);
    if (!sc_source_guard_check(guard, path, error))
        return false;
    const ScImportRecord *import = sc_level_original(level);
    const char *source = sc_text(import->source);
    const bool in_place = file_holds(source, import->original);
    g_autoptr(ScExportScenarios) scenarios =
        sc_export_scenarios_new(level, scenario, false, progress, error);
    g_autoptr(ScPatch) patch = scenarios != NULL ? sc_patch_new(scenarios->level) : NULL;
    g_autoptr(GBytes) copy = patch != NULL ? exporter->patch(patch, error) : NULL;
    if (patch != NULL && copy == NULL)
        g_prefix_error(error, "%s", _("the level’s copy of its original is damaged: "));
    if (copy == NULL || !sc_patch_check(patch, error) || sc_progress_cancelled(progress, error) ||
        (!in_place && !check_not_moved_original(path, import->original, copy, error))) {
        sc_prefix_path(error, path);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GArray) files = sc_file_set_new();
    sc_file_set_add(files, g_strdup(path), g_bytes_ref(copy));
    if (!sc_file_set_write(files, folder, error))
        return false;
    if (stats != NULL)
        *stats = (ScExportStats){.changes = patch->changes,
                                 .remarks = sc_patch_count(patch, false),
                                 .original_changed =
                                     !in_place && g_file_test(source, G_FILE_TEST_IS_REGULAR)};
    sc_progress_set(progress, 1);
    return true;
}
