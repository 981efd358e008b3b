#include "app/cli/cli.h"

#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

static const ScCommand commands[] = {
    {"import", N_("SRC -o LEVEL"), N_("Make a level of a 3D scene, a Quake map or a height map"),
     sc_command_import},
    {"reload", N_("LEVEL [-o OUT]"), N_("Update a level from its sources, and keep the work in it"),
     sc_command_reload},
    {"classes", N_("LEVEL"), N_("List object classes, or load them from an FGD file"),
     sc_command_classes},
    {"bake", N_("LEVEL [-o OUT]"), N_("Bake a level’s vertex lighting"), sc_command_bake},
    {"vis", N_("LEVEL [-o OUT]"), N_("Work out regions and what each can see"), sc_command_vis},
    {"check", N_("LEVEL"), N_("List a level’s problems"), sc_command_check},
    {"budget", N_("LEVEL"), N_("Tell whether a level fits a console"), sc_command_budget},
    {"info", N_("LEVEL"), N_("Count what a level holds"), sc_command_info},
    {"export", N_("LEVEL -o OUT.glb"), N_("Write a level as glTF, OBJ or PLY"), sc_command_export},
    {"render", N_("LEVEL -o OUT.png"), N_("Draw a picture of a level"), sc_command_render},
};

static void print_help(void)
{
    g_print("%s\n\n", _("Sconce is a level editor for PS1/N64-style 3D games."));
    g_print("%s\n", _("Usage:"));
    g_print("  sconce %-24s %s\n", _("[FILE]"), _("Open the editor on a level or a scene"));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *usage = g_strjoin(" ", commands[i].name, _(commands[i].operands), NULL);
        g_print("  sconce %-24s %s\n", usage, _(commands[i].summary));
    }
    g_print("  sconce %-24s %s\n", _("COMMAND --help"), _("List a command’s options"));
    g_print("  sconce %-24s %s\n\n", "--version", _("Print the version"));
    g_print("%s\n", _("The exit status is 0 on success, 1 on bad input and 2 on wrong usage."));
}

/* A bare word that names no file is more likely a mistyped command. */
static bool looks_like_file(const char *argument)
{
    return strpbrk(argument, "./") != NULL || g_file_test(argument, G_FILE_TEST_EXISTS);
}

static bool dispatch(int argc, char **argv, ScExit *status)
{
    if (argc < 2)
        return false;
    const char *first = argv[1];
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(first, commands[i].name)) {
            *status = commands[i].run(&commands[i], argc - 1, argv + 1);
            return true;
        }
    }
    *status = SC_EXIT_OK;
    g_autofree char *shown = g_filename_display_name(first);
    if (g_str_equal(first, "--help") || g_str_equal(first, "-h"))
        print_help();
    else if (g_str_equal(first, "--version"))
        g_print("sconce %s\n", SC_VERSION);
    else if (first[0] == '-')
        *status = sc_command_misused(NULL, _("there is no option “%s”"), shown);
    else if (!looks_like_file(first))
        *status = sc_command_misused(NULL, _("there is no command or file “%s”"), shown);
    else if (argc > 2)
        *status = sc_command_misused(NULL, _("the editor opens one file at a time"));
    else
        return false;
    return true;
}

bool sc_cli_run(int argc, char **argv, ScExit *status)
{
    if (!dispatch(argc, argv, status))
        return false;
    /* A script must not take a cut-off answer for a whole one. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        g_printerr("sconce: %s\n", _("standard output cannot be written"));
        *status = SC_EXIT_BAD_INPUT;
    }
    return true;
}
