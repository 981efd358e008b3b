#include "support/program.h"

#include <sys/wait.h>

/* ASan reserves terabytes of addresses, so there its own limits stand in for the system's. Without,
 * the libraries take about half of the addresses allowed. */
#ifdef __SANITIZE_ADDRESS__
#define MEMORY_CAP "export ASAN_OPTIONS=max_allocation_size_mb=256:hard_rss_limit_mb=512; "
#else
#define MEMORY_CAP "ulimit -v 524288; export MALLOC_ARENA_MAX=1; "
#endif

static Outcome run_after(const char *commands, const char *arguments)
{
    ck_assert_msg(g_getenv("SCONCE") != NULL, "set SCONCE to the program's absolute path");
    g_autofree char *folder = scratch_path(".");
    g_autofree char *script =
        g_strconcat(commands, "unset DISPLAY WAYLAND_DISPLAY; exec \"$SCONCE\" ", arguments, NULL);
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

Outcome run_program(const char *arguments)
{
    return run_after("", arguments);
}

Outcome run_program_in_little_memory(const char *arguments)
{
    return run_after(MEMORY_CAP, arguments);
}

int number_from_environment(const char *variable, int usual)
{
    const char *text = g_getenv(variable);
    gint64 number = usual;
    ck_assert_msg(text == NULL || g_ascii_string_to_signed(text, 10, 0, G_MAXINT, &number, NULL),
                  "%s is not a whole number", variable);
    return (int)number;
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
