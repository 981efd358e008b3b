#include "app/cli/command.h"
#include "app/cli/printable.h"

#include "editor/problems/problems.h"

#include <glib/gi18n.h>

static void print_json(const GPtrArray *problems)
{
    json_object *list = json_object_new_array();
    for (guint i = 0; i < problems->len; i++) {
        const ScProblem *problem = problems->pdata[i];
        const char *severity = sc_severity_word(problem->rule->severity);
        g_autofree char *message = sc_printable(problem->message);
        json_object *entry = json_object_new_object();
        json_object_object_add(entry, "code", json_object_new_string(problem->rule->code));
        json_object_object_add(entry, "severity", json_object_new_string(severity));
        json_object_object_add(entry, "message", json_object_new_string(message));
        json_object_array_add(list, entry);
    }
    g_autoptr(json_object) object = json_object_new_object();
    json_object_object_add(object, "problems", list);
    sc_command_print_json(object);
}

static void print_lines(const GPtrArray *problems)
{
    for (guint i = 0; i < problems->len; i++) {
        const ScProblem *problem = problems->pdata[i];
        g_autofree char *message = sc_printable(problem->message);
        g_print("%s: %s [%s]\n", sc_severity_word(problem->rule->severity), message,
                problem->rule->code);
    }
    if (problems->len == 0)
        g_printerr("%s\n", _("No problems found"));
}

static ScExit list_problems(const ScLevel *level, bool as_json)
{
    g_autoptr(GPtrArray) problems = sc_problems_find(level, SC_SEVERITY_INFO);
    if (as_json)
        print_json(problems);
    else
        print_lines(problems);
    return sc_problems_count(problems, SC_SEVERITY_ERROR) > 0 ? SC_EXIT_BAD_INPUT : SC_EXIT_OK;
}

ScExit sc_command_check(const ScCommand *command, int argc, char **argv)
{
    return sc_command_query(command, argc, argv, list_problems);
}
