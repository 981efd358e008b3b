#include "editor/play/game-process.h"

#include "model/base/error.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <pty.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRACE_US (2 * G_TIME_SPAN_SECOND)
#define CLOSING_GRACE_US (500 * G_TIME_SPAN_MILLISECOND)
#define POLL_MS 50
#define READ_BYTES 4096
#define READS_A_POLL 8
/* A terminal holds less than this many reads. */
#define MAX_LAST_READS 32
/* Longer lines are broken, since text views are slow with them. */
#define MAX_LINE_BYTES 1000

struct _ScGameProcess {
    GObject parent;
    pid_t group; /* 0 once it has ended, when the number may become another's */
    bool leader_ended;
    int status; /* the leader's, as waitpid() gives it */
    int terminal;
    guint watcher;
    GString *line; /* the unfinished one */
    GRegex *escapes;
    gint64 stopped; /* when; 0 unless it was */
    bool killed;
};

G_DEFINE_FINAL_TYPE(ScGameProcess, sc_game_process, G_TYPE_OBJECT)

static bool is_alive(ScGameProcess *game)
{
    if (!game->leader_ended)
        game->leader_ended = waitpid(game->group, &game->status, WNOHANG) != 0;
    return !game->leader_ended || (!game->killed && kill(-game->group, 0) == 0);
}

static void force(ScGameProcess *game)
{
    kill(-game->group, SIGKILL);
    game->killed = true;
}

void sc_game_process_stop(ScGameProcess *game)
{
    if (game->group == 0 || game->stopped != 0)
        return;
    game->stopped = g_get_monotonic_time();
    kill(-game->group, SIGTERM);
}

static void end_line(const ScGameProcess *game, GString *lines)
{
    g_autofree char *valid = g_utf8_make_valid(game->line->str, (gssize)game->line->len);
    g_autofree char *plain = g_regex_replace_literal(game->escapes, valid, -1, 0, "", 0, NULL);
    g_string_append_printf(lines, "%s\n", plain);
    g_string_truncate(game->line, 0);
}

static void take_bytes(const ScGameProcess *game, const char *bytes, size_t count, GString *lines)
{
    for (size_t i = 0; i < count; i++) {
        /* Not within a character, of which bytes after the first are 10xxxxxx. */
        const size_t limit = MAX_LINE_BYTES + ((bytes[i] & 0xc0) == 0x80 ? 3 : 0);
        if (bytes[i] == '\n' || game->line->len >= limit)
            end_line(game, lines);
        if (bytes[i] != '\n')
            g_string_append_c(game->line, bytes[i]);
    }
}

/* `last` also ends an unfinished line. */
static void read_output(ScGameProcess *game, bool last)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    char bytes[READ_BYTES];
    for (int left = last ? MAX_LAST_READS : READS_A_POLL; left > 0; left--) {
        const ssize_t count = read(game->terminal, bytes, sizeof bytes);
        if (count <= 0)
            break;
        take_bytes(game, bytes, count, lines);
    }
    if (last && game->line->len > 0)
        end_line(game, lines);
    if (lines->len > 0)
        g_signal_emit_by_name(game, "output", lines->str);
}

/* Nothing tells when a group is empty, and a script may end before the game that it started. Output
 * is polled too, so that a flood of it comes in few pieces and leaves the window time to draw. */
static gboolean on_poll(gpointer data)
{
    g_autoptr(ScGameProcess) game = g_object_ref(data);
    if (is_alive(game)) {
        if (game->stopped != 0 && g_get_monotonic_time() - game->stopped > GRACE_US)
            force(game);
        read_output(game, false);
        return G_SOURCE_CONTINUE;
    }
    game->group = 0;
    game->watcher = 0;
    read_output(game, true);
    g_signal_emit_by_name(game, "ended");
    return G_SOURCE_REMOVE;
}

static void on_reaped(GPid pid, int status, gpointer unused)
{
    g_spawn_close_pid(pid);
}

static void end_now(ScGameProcess *game)
{
    sc_game_process_stop(game);
    const gint64 deadline = g_get_monotonic_time() + CLOSING_GRACE_US;
    while (is_alive(game) && g_get_monotonic_time() < deadline)
        g_usleep(G_TIME_SPAN_MILLISECOND);
    if (is_alive(game))
        force(game);
    if (!game->leader_ended)
        g_child_watch_add(game->group, on_reaped, NULL);
}

static void finalize(GObject *object)
{
    ScGameProcess *game = SC_GAME_PROCESS(object);
    g_clear_handle_id(&game->watcher, g_source_remove);
    if (game->group != 0)
        end_now(game);
    if (game->terminal >= 0)
        close(game->terminal);
    g_string_free(game->line, TRUE);
    g_regex_unref(game->escapes);
    G_OBJECT_CLASS(sc_game_process_parent_class)->finalize(object);
}

static void sc_game_process_class_init(ScGameProcessClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("output", SC_TYPE_GAME_PROCESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
    g_signal_new("ended", SC_TYPE_GAME_PROCESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void sc_game_process_init(ScGameProcess *game)
{
    game->terminal = -1;
    game->line = g_string_new(NULL);
    /* What a carriage return writes over, the codes for colours, and other control characters. */
    game->escapes = g_regex_new("^.*\\r(?=[^\\r])|\\e\\[[0-?]*[ -/]*[@-~]|[\\x01-\\x08\\x0b-\\x1f]",
                                G_REGEX_DOTALL, 0, NULL);
}

static void set_up_child(gpointer unused)
{
    setsid();
    /* For when Sconce is killed, and cannot stop it. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    /* Sconce ignores these, and a new program would go on doing so. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
}

/* Into a pipe, most programs would hold their output back until kilobytes had come together.
 * Returns the game's end, or -1. */
static int open_terminal(ScGameProcess *game, GError **error)
{
    int other = -1;
    if (openpty(&game->terminal, &other, NULL, NULL, NULL) != 0) {
        g_set_error(error, SC_ERROR, SC_ERROR_FAILED,
                    _("There is no terminal for the game’s output: %s"), g_strerror(errno));
        return -1;
    }
    struct termios modes = {0};
    tcgetattr(other, &modes);
    cfmakeraw(&modes);
    tcsetattr(other, TCSANOW, &modes);
    g_unix_set_fd_nonblocking(game->terminal, TRUE, NULL);
    return other;
}

ScGameProcess *sc_game_process_new(const char *const *words, const char *folder, GError **error)
{
    g_autoptr(ScGameProcess) game = g_object_new(SC_TYPE_GAME_PROCESS, NULL);
    const int output = open_terminal(game, error);
    if (output < 0)
        return NULL;
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TERM", "dumb", TRUE);
    GPid leader = 0;
    const bool started = g_spawn_async_with_pipes_and_fds(
        folder, words, (const char *const *)environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_up_child, NULL, -1, output, output,
        NULL, NULL, 0, &leader, NULL, NULL, NULL, error);
    close(output);
    if (!started)
        return NULL;
    game->group = leader;
    game->watcher = g_timeout_add(POLL_MS, on_poll, game);
    return g_steal_pointer(&game);
}

char *sc_game_process_outcome(const ScGameProcess *game, bool *failed)
{
    *failed = game->stopped == 0 && game->status != 0;
    if (!*failed)
        return g_strdup(game->stopped != 0 ? _("The game was stopped") : _("The game has ended"));
    if (WIFSIGNALED(game->status))
        return g_strdup_printf(_("The game was ended by a signal: %s"),
                               g_strsignal(WTERMSIG(game->status)));
    return g_strdup_printf(_("The game ended with status %d"), WEXITSTATUS(game->status));
}
