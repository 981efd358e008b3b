#include "app/cli/command.h"
#include "app/cli/problem-list.h"

#include "editor/problems/problems.h"

#include <glib/gi18n.h>

static void print_json(const GPtrArray *problems)
{
    g_autoptr(json_object) object = json_object_new_object();
    json_object_object_add(object, "problems", sc_problems_json(problems));
    sc_command_print_json(object);
}

static ScExit list_problems(const ScLevel *level, bool as_json)
{
    g_autoptr(GPtrArray) problems = sc_problems_find(level, SC_SEVERITY_INFO);
    if (as_json)
        print_json(problems);
    else if (problems->len > 0)
        sc_problems_print(problems);
    else
        g_printerr("%s\n", _("No problems found"));
    return sc_problems_count(problems, SC_SEVERITY_ERROR) > 0 ? SC_EXIT_BAD_INPUT : SC_EXIT_OK;
}

ScExit sc_command_check(const ScCommand *command, int argc, char **argv)
{
    return sc_command_query(command, argc, argv, list_problems);
}
