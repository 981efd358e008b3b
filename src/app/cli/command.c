#include "app/cli/command.h"

#include "config.h"
#include "editor/exchange/import.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"
#include "model/file/paths.h"
#include "model/level/scenarios.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

#define MAX_THREADS 1024

ScExit sc_command_misused(const ScCommand *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *program = g_strjoin(" ", "sconce", command ? command->name : NULL, NULL);
    g_printerr("%s: %s\n", program, message);
    g_printerr(_("See “%s --help”.\n"), program);
    return SC_EXIT_USAGE;
}

ScExit sc_command_failed(const GError *error)
{
    g_printerr("sconce: %s\n", error->message);
    return SC_EXIT_BAD_INPUT;
}

char *sc_command_parse(const ScCommand *command, const GOptionEntry *options, int argc, char **argv)
{
    g_auto(GStrv) files = NULL;
    const GOptionEntry operands[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, command->operands},
        {0},
    };
    g_autofree char *program = g_strconcat("sconce ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_add_main_entries(context, options, SC_GETTEXT_DOMAIN);
    g_option_context_add_main_entries(context, operands, SC_GETTEXT_DOMAIN);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        sc_command_misused(command, "%s", error->message);
        return NULL;
    }
    if (files == NULL || g_strv_length(files) != 1) {
        sc_command_misused(command, _("expected one file, as in “%s %s”"), program,
                           _(command->operands));
        return NULL;
    }
    return g_strdup(files[0]);
}

bool sc_command_find_scenario(const ScLevel *level, const char *path, const char *name, ScId *id,
                              GError **error)
{
    *id = SC_NO_ID;
    if (name == NULL || sc_level_find_scenario(level, name, id, error))
        return true;
    sc_prefix_path(error, path);
    return false;
}

bool sc_command_numbers(const char *text, char separator, int count, double *numbers)
{
    const char delimiter[] = {separator, '\0'};
    g_auto(GStrv) parts = g_strsplit(text, delimiter, -1);
    if ((int)g_strv_length(parts) != count)
        return false;
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = g_ascii_strtod(g_strstrip(parts[i]), &end);
        if (end == parts[i] || *end != '\0' || !isfinite(numbers[i]))
            return false;
    }
    return true;
}

void sc_command_make_absolute(GStrv paths)
{
    for (size_t i = 0; paths != NULL && paths[i] != NULL; i++) {
        g_autofree char *given = paths[i];
        paths[i] = sc_path_real(given);
    }
}

void sc_command_suggest_allow(char *const *refused, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_autofree char *shown = g_filename_display_name(refused[i]);
        g_printerr(_("To let it read %s, pass that to --allow\n"), shown);
    }
}

bool sc_command_check_threads(int threads, GError **error)
{
    return (threads >= 0 && threads <= MAX_THREADS) ||
           sc_fail(error, SC_ERROR_INVALID, _("--threads takes a number from 0 to %d"),
                   MAX_THREADS);
}

bool sc_command_check_level_name(const char *output, GError **error)
{
    return output == NULL || !sc_import_accepts(output) ||
           sc_fail(error, SC_ERROR_INVALID, _("-o names a scene; a level’s name ends in %s"),
                   SC_LEVEL_SUFFIX);
}

void sc_command_print_json(json_object *object)
{
    /* Not g_print(), which would turn UTF-8 into the locale's encoding. */
    puts(sc_json_text(object));
}

void sc_command_use_c_locale(void)
{
    setlocale(LC_MESSAGES, "C");
    setlocale(LC_NUMERIC, "C");
}

ScExit sc_command_query(const ScCommand *command, int argc, char **argv,
                        ScExit (*answer)(const ScLevel *level, bool as_json))
{
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print one JSON object")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, options, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = sc_level_open(path, &error);
    if (level == NULL)
        return sc_command_failed(error);
    if (as_json)
        sc_command_use_c_locale();
    return answer(level, as_json);
}
