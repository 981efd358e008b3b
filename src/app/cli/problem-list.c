#include "app/cli/problem-list.h"

#include "app/cli/printable.h"
#include "editor/problems/problems.h"

json_object *sc_problems_json(const GPtrArray *problems)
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
    return list;
}

void sc_problems_print(const GPtrArray *problems)
{
    for (guint i = 0; i < problems->len; i++) {
        const ScProblem *problem = problems->pdata[i];
        g_autofree char *message = sc_printable(problem->message);
        g_print("%s: %s [%s]\n", sc_severity_word(problem->rule->severity), message,
                problem->rule->code);
    }
}
