#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/progress-meter.h"

#include "editor/edits/reload.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/level/bake-fingerprint.h"

#include <glib/gi18n.h>

static ScReload *read_sources(const ScLevel *level, GStrv allowed, GError **error)
{
    g_autoptr(GArray) keys = sc_sources_list(level);
    if (keys->len == 0) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            _("nothing in this level has a source to reload"));
        return NULL;
    }
    ScProgressMeter *meter = sc_progress_meter_new(_("Reloading"));
    ScReload *reload = sc_sources_read(level, keys, (const char *const *)allowed,
                                       sc_progress_meter_progress(meter), error);
    sc_progress_meter_free(meter);
    return reload;
}

static void report_trouble(const ScReload *reload)
{
    for (guint i = 0; i < reload->failures->len; i++)
        g_printerr(reload->sources->len > 0 ? _("Warning: %s\n") : "sconce: %s\n",
                   (const char *)reload->failures->pdata[i]);
    for (guint i = 0; i < reload->warnings->len; i++)
        g_printerr(_("Warning: %s\n"), (const char *)reload->warnings->pdata[i]);
    sc_command_suggest_allow((char *const *)reload->refused->pdata, reload->refused->len);
}

static void report_sources(const ScLevel *before, const ScReload *reload, const char *path)
{
    g_autofree char *folder = sc_level_folder(path);
    for (guint i = 0; i < reload->sources->len; i++) {
        const ScKey key = g_array_index(reload->sources, ScFreshSource, i).key;
        g_autofree char *title = sc_source_title(before, key, folder);
        g_printerr(_("Reloaded %s\n"), title);
    }
}

ScExit sc_command_reload(const ScCommand *command, int argc, char **argv)
{
    g_autofree char *to = NULL;
    g_auto(GStrv) allowed = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to, N_("Save here and not in place"), N_("OUT")},
        {"allow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &allowed,
         N_("Let the scene read this file or folder outside its own; may be repeated"),
         N_("FILE|DIR")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, entries, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    if (!sc_command_check_level_name(to, &error))
        return sc_command_misused(command, "%s", error->message);
    sc_command_make_absolute(allowed);

    g_auto(ScOutput) output = {0};
    g_autoptr(ScLevel) level = sc_output_open_level(&output, path, to, SC_ALL_KINDS, &error);
    if (level == NULL)
        return sc_command_failed(error);
    g_autoptr(ScLevel) before = sc_level_copy(level);
    g_autoptr(ScReload) reload = read_sources(level, allowed, &error);
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    if (reload != NULL) {
        report_trouble(reload);
        sc_edit_reload(edit, reload);
    }
    if (reload == NULL || !sc_edit_apply(edit, level, &error)) {
        sc_prefix_path(&error, path);
        return sc_command_failed(error);
    }
    if (reload->sources->len == 0)
        return SC_EXIT_BAD_INPUT;
    if (!sc_output_save(&output, level, &error))
        return sc_command_failed(error);
    report_sources(before, reload, path);
    if (sc_edit_is_empty(edit))
        g_printerr("%s\n", _("The sources have not changed"));
    else if (sc_bake_is_stale(level))
        g_printerr("%s\n", _("Bake to bring the light up to date"));
    return SC_EXIT_OK;
}
