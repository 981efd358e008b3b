#include "app/cli/command.h"
#include "app/cli/output.h"

#include "editor/exchange/fgd/fgd.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/record-writer.h"

#include <glib/gi18n.h>

static void print_classes(const GPtrArray *classes, bool as_json)
{
    g_autoptr(json_object) answer = json_object_new_object();
    json_object *list = json_object_new_array();
    json_object_object_add(answer, "classes", list);
    for (guint i = 0; i < sc_record_list_length(classes); i++) {
        const ScObjectClass *each = classes->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        if (as_json) {
            sc_record_write(&each->record, SC_LAYOUT_ONE_LINE, text);
            json_object_array_add(list, json_tokener_parse(text->str));
            continue;
        }
        for (guint key = 0; key < sc_record_list_length(each->properties); key++)
            g_string_append_printf(text, "%s%s", key > 0 ? ", " : ": ",
                                   SC_RECORD(each->properties->pdata[key])->name);
        g_print("%s%s\n", sc_text(each->record.name), text->str);
    }
    if (as_json)
        sc_command_print_json(answer);
}

static void print_warnings(const ScFgd *fgd)
{
    for (guint i = 0; i < fgd->warnings->len; i++)
        g_printerr(_("Warning: %s\n"), (const char *)fgd->warnings->pdata[i]);
}

static bool list(const char *path, bool as_json, GError **error)
{
    if (!sc_path_has_suffix(path, SC_FGD_SUFFIX)) {
        g_autoptr(ScLevel) level = sc_level_open(path, error);
        if (level != NULL)
            print_classes(sc_level_profile(level)->classes, as_json);
        return level != NULL;
    }
    g_autoptr(ScFgd) fgd = sc_fgd_read(path, 1, error);
    if (fgd == NULL)
        return false;
    print_warnings(fgd);
    print_classes(fgd->classes, as_json);
    return true;
}

static bool load(const char *path, const char *from, const char *to, GError **error)
{
    g_auto(ScOutput) output = {0};
    g_autoptr(ScLevel) level = sc_output_open_level(&output, path, to, SC_ALL_KINDS, error);
    if (level == NULL)
        return false;
    const float metres = sc_level_grid(level)->metres_per_cell;
    g_autoptr(ScFgd) fgd = sc_fgd_read(from, metres, error);
    if (fgd == NULL || !sc_fgd_read_models(fgd, metres, NULL, error))
        return false;
    print_warnings(fgd);
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    sc_edit_add_fgd(edit, fgd);
    if (!sc_edit_apply(edit, level, error)) {
        sc_prefix_path(error, path);
        return false;
    }
    if (!sc_output_save(&output, level, error))
        return false;
    g_printerr(ngettext("Loaded %u class\n", "Loaded %u classes\n", fgd->classes->len),
               fgd->classes->len);
    return true;
}

ScExit sc_command_classes(const ScCommand *command, int argc, char **argv)
{
    g_autofree char *from = NULL;
    g_autofree char *to = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {
        {"load", 0, 0, G_OPTION_ARG_FILENAME, &from, N_("Add the classes of this FGD file"),
         N_("FILE")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to, N_("Save here and not in place"), N_("OUT")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("List them as JSON")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, entries, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    if (!sc_command_check_level_name(to, &error))
        return sc_command_misused(command, "%s", error->message);
    if (from != NULL ? as_json : to != NULL)
        return sc_command_misused(command, _("--output goes with --load, and --json without it"));
    return (from != NULL ? load(path, from, to, &error) : list(path, as_json, &error))
               ? SC_EXIT_OK
               : sc_command_failed(error);
}
