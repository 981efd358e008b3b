#include "app/window/screen.h"

#include <X11/XKBlib.h>
#include <X11/Xatom.h>
#include <gio/gio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#define SCREEN_WIDTH 1400
#define SCREEN_HEIGHT 1000
#define MOUSE_BUTTONS 3
#define WAIT_LIMIT_SECONDS 60
#define POLL_MS 10

/* With no bindings Openbox grabs nothing. A grab would hold a click back until Openbox has run,
 * which on a busy machine is after the test has looked at the result. */
static const char openbox_config[] = "<openbox_config xmlns='http://openbox.org/3.4/rc'>"
                                     "<keyboard/><mouse/></openbox_config>";

static void end_with_parent(gpointer data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* Starts a program that runs until this one ends, and returns the first line that it prints. */
static char *start(const char *const *argv)
{
    int output = -1;
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_pipes(NULL, (char **)argv, NULL,
                             G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                 G_SPAWN_STDERR_TO_DEV_NULL,
                             end_with_parent, NULL, NULL, NULL, &output, NULL, &error);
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

/* This runs before Check forks, so it must start no thread and leave GLib's folders unread. */
static void start_screen(void)
{
    const char *size = G_STRINGIFY(SCREEN_WIDTH) "x" G_STRINGIFY(SCREEN_HEIGHT) "x24";
    g_autofree char *number =
        start((const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", size, "-noreset", NULL});
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_autofree char *cache = scratch_path("cache");
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_autofree char *config = scratch_file("openbox.xml", openbox_config);
    g_free(start((const char *[]){"openbox", "--sm-disable", "--config-file", config, "--startup",
                                  "echo ready", NULL}));
}

static bool has_managed_windows(Display *display)
{
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long bytes_left = 0;
    unsigned char *windows = NULL;
    XGetWindowProperty(display, DefaultRootWindow(display),
                       XInternAtom(display, "_NET_CLIENT_LIST", False), 0, 1, False, XA_WINDOW,
                       &type, &format, &count, &bytes_left, &windows);
    XFree(windows);
    return count > 0;
}

static void release_keys_and_buttons(Display *display)
{
    char keys[32];
    XQueryKeymap(display, keys);
    for (int code = 0; code < (int)sizeof keys * CHAR_BIT; code++) {
        if ((keys[code / CHAR_BIT] & 1 << code % CHAR_BIT) != 0)
            xdotool("keyup %03d", code);
    }
    XkbStateRec state;
    XkbGetState(display, XkbUseCoreKbd, &state);
    for (int button = 0; button < MOUSE_BUTTONS; button++) {
        if ((state.ptr_buttons & Button1Mask << button) != 0)
            xdotool("mouseup %d", button + 1);
    }
    XkbLockModifiers(display, XkbUseCoreKbd, state.locked_mods, 0);
}

/* The windows and the clipboard of the last case went with its process. Input is the server's. */
static void reset_screen(void)
{
    Display *display = XOpenDisplay(NULL);
    ck_assert_ptr_nonnull(display);
    wait_until(!has_managed_windows(display));
    release_keys_and_buttons(display);
    XWarpPointer(display, None, DefaultRootWindow(display), 0, 0, 0, 0, SCREEN_WIDTH / 2,
                 SCREEN_HEIGHT / 2);
    XCloseDisplay(display);
}

void use_own_screen(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, start_screen, NULL);
    tcase_add_checked_fixture(tests, isolate, NULL);
    tcase_add_checked_fixture(tests, reset_screen, NULL);
}

static gboolean wake_up(gpointer data)
{
    return G_SOURCE_CONTINUE;
}

void wait_a_moment(gint64 began, const char *condition)
{
    if (g_get_monotonic_time() - began > (gint64)WAIT_LIMIT_SECONDS * G_USEC_PER_SEC)
        ck_abort_msg("waited in vain for %s", condition);
    /* For conditions that change without an event, such as a file's being there. */
    const guint poll = g_timeout_add(POLL_MS, wake_up, NULL);
    g_main_context_iteration(NULL, TRUE);
    g_source_remove(poll);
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
    /* Its end wakes the main loop. */
    g_subprocess_wait_async(program, NULL, NULL, NULL);
    wait_until(g_subprocess_get_identifier(program) == NULL);
    ck_assert_msg(g_subprocess_get_successful(program), "%s failed", line);
}
