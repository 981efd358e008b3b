#include "app/window/screen.h"

#include <gio/gio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#define PATIENCE_SECONDS 40
#define MOMENT_MICROSECONDS 2000

static void end_with_test(gpointer data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* Starts a program that runs until the test ends, and returns the first line that it prints. */
static char *start(const char *const *argv)
{
    int output = -1;
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_pipes(NULL, (char **)argv, NULL,
                             G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                 G_SPAWN_STDERR_TO_DEV_NULL,
                             end_with_test, NULL, NULL, NULL, &output, NULL, &error);
    assert_no_error(error);
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(output);
    char *line = NULL;
    g_io_channel_read_line(channel, &line, NULL, NULL, NULL);
    ck_assert_msg(line != NULL, "%s did not start", argv[0]);
    return g_strchomp(line);
}

static void isolate(void)
{
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *home = scratch_path(unique);
    ck_assert_int_eq(g_mkdir_with_parents(home, 0700), 0);
    ck_assert_int_eq(chdir(home), 0);
    const char *const folders[] = {"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        g_setenv(folders[i], home, TRUE);
    /* Compiled shaders are shared by the tests of a program. */
    g_autofree char *cache = scratch_path("cache");
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_setenv("GDK_BACKEND", "x11", TRUE);
    /* Drawing the panels with software GL would triple the time. The viewport uses GL anyway. */
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    g_setenv("GTK_A11Y", "none", TRUE);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_setenv("ADW_DISABLE_PORTAL", "1", TRUE);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    g_setenv("G_DEBUG", "fatal-warnings", TRUE);
}

static void start_screen(void)
{
    isolate();
    g_autofree char *number = start((const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0",
                                                     "1400x1000x24", "-noreset", NULL});
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_free(start((const char *[]){"openbox", "--sm-disable", "--startup", "echo ready", NULL}));
}

void use_own_screen(TCase *tests)
{
    tcase_add_checked_fixture(tests, start_screen, NULL);
}

void wait_a_moment(gint64 began, const char *condition)
{
    if (g_get_monotonic_time() - began > (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC)
        ck_abort_msg("waited in vain for %s", condition);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(MOMENT_MICROSECONDS);
}

void xdotool(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *commands = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("xdotool ", commands, NULL);
    g_auto(GStrv) argv = NULL;
    ck_assert(g_shell_parse_argv(line, NULL, &argv, NULL));
    g_autoptr(GError) error = NULL;
    /* With no files to close, GLib need not fork, which takes long under ASan. */
    const GSubprocessFlags flags =
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_INHERIT_FDS;
    g_autoptr(GSubprocess) program = g_subprocess_newv((const char *const *)argv, flags, &error);
    assert_no_error(error);
    wait_until(g_subprocess_get_identifier(program) == NULL);
    ck_assert_msg(g_subprocess_get_successful(program), "%s failed", line);
}
