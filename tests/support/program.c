#include "support/program.h"

#include <sys/wait.h>

Outcome run_program(const char *arguments)
{
    ck_assert_msg(g_getenv("SCONCE") != NULL, "set SCONCE to the program's absolute path");
    g_autofree char *folder = scratch_path(".");
    g_autofree char *script =
        g_strconcat("unset DISPLAY WAYLAND_DISPLAY; exec \"$SCONCE\" ", arguments, NULL);
    const char *argv[] = {"/bin/sh", "-c", script, NULL};
    Outcome outcome = {0};
    int ending = 0;
    g_autoptr(GError) error = NULL;
    g_spawn_sync(folder, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &outcome.out,
                 &outcome.err, &ending, &error);
    assert_no_error(error);
    /* A sanitiser's report ends in status 1 too, like bad input. */
    ck_assert_msg(WIFEXITED(ending) && strstr(outcome.err, "Sanitizer") == NULL &&
                      strstr(outcome.err, "runtime error") == NULL,
                  "sconce %s crashed: %.2000s", arguments, outcome.err);
    outcome.status = WEXITSTATUS(ending);
    return outcome;
}

void outcome_clear(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
}

json_object *outcome_json(const Outcome *outcome)
{
    g_autoptr(GBytes) text = g_bytes_new(outcome->out, strlen(outcome->out));
    g_autoptr(GError) error = NULL;
    json_object *object = sc_json_parse_object(text, &error);
    assert_no_error(error);
    return object;
}
