#include "app/cli/output.h"

#include "editor/exchange/export/source-guard.h"
#include "editor/exchange/work.h"
#include "editor/files/guarded-file.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>
#include <string.h>

#define FORMAT_MARK "sconce-level"

static ScWork work_in(GBytes *file)
{
    const size_t size = sc_bytes_size(file);
    if (size == 0)
        return SC_WORK_NONE;
    g_autoptr(ScLevel) level = sc_level_open_bytes(file, NULL);
    if (level != NULL)
        return sc_work_find(level);
    /* A level that is damaged, or of a later version, may hold any work. */
    return memmem(g_bytes_get_data(file, NULL), size, FORMAT_MARK, strlen(FORMAT_MARK)) != NULL
               ? SC_WORK_FOUND
               : SC_WORK_NONE;
}

ScLevel *sc_output_open_level(ScOutput *output, const char *path, const char *to, ScKinds kinds,
                              GError **error)
{
    g_autoptr(GBytes) file = sc_disk_read(path, error);
    g_autoptr(ScLevel) level = file != NULL ? sc_level_from_file_bytes(file, path, error) : NULL;
    if (level == NULL)
        return NULL;
    output->path = to != NULL ? to : path;
    if (to == NULL || sc_path_is_same_file(path, to))
        output->previous = g_steal_pointer(&file);
    else if (sc_read_previous(to, &output->previous, error))
        /* It cannot be refused: the last run's output holds all the work of its input. */
        output->needs_backup = work_in(output->previous) != SC_WORK_NONE;
    else
        return NULL;
    output->untouched = sc_work_untouched(level, kinds);
    return g_steal_pointer(&level);
}

bool sc_output_begin_import(ScOutput *output, const char *to, bool replace, GError **error)
{
    *output = (ScOutput){to, .untouched = SC_ALL_KINDS};
    if (!sc_read_previous(to, &output->previous, error))
        return false;
    const ScWork work = replace ? SC_WORK_NONE : work_in(output->previous);
    output->needs_backup = work == SC_WORK_POSSIBLE;
    if (work != SC_WORK_FOUND)
        return true;
    g_set_error_literal(
        error, SC_ERROR, SC_ERROR_INVALID,
        _("holds work that an import would destroy. Use “sconce reload” to update "
          "it from its sources and keep that work, or add --replace to start anew"));
    sc_prefix_path(error, to);
    return false;
}

bool sc_output_check_not_source(const ScLevel *level, const char *path, GError **error)
{
    g_autoptr(ScSourceGuard) guard = sc_source_guard_new(level);
    if (sc_source_guard_check(guard, path, NULL))
        return true;
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                        _("the level was made from this file; choose another name"));
    sc_prefix_path(error, path);
    return false;
}

bool sc_output_save(const ScOutput *output, ScLevel *level, GError **error)
{
    if (!sc_output_check_not_source(level, output->path, error))
        return false;
    sc_work_mark_untouched(level, output->untouched);
    g_autoptr(GBytes) file = sc_level_to_file_bytes(level, output->path, error);
    if (file == NULL)
        return false;
    if (output->needs_backup && !g_bytes_equal(file, output->previous)) {
        if (!sc_write_backup(output->path, output->previous, error))
            return false;
        g_autofree char *shown = g_filename_display_name(output->path);
        g_printerr(_("The level that was there is kept as %s%s\n"), shown, SC_BACKUP_SUFFIX);
    }
    return sc_keep_older_format(output->path, output->previous, error) &&
           sc_disk_write_over(output->path, output->previous, file, error);
}

void sc_output_clear(ScOutput *output)
{
    g_clear_pointer(&output->previous, g_bytes_unref);
}
