/* Kills the program while it saves. SCONCE_KILLS says how many kills must land inside the write. */
#include "model/file/migrations.h"
#include "support/program.h"

#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEFAULT_KILLS 10
#define MAX_TRIES_A_KILL 20
#define PADDING_BYTES 4000000
#define LONGEST_DELAY_US 20000
#define PATIENCE_MS 60000

typedef struct {
    char *folder, *path;
    char *old_text, *new_text;
} Stage;

typedef struct {
    int tries, inside, partial;
} Tally;

static GPid start_saving(const Stage *stage)
{
    const char *argv[] = {g_getenv("SCONCE"), "bake", "a.sconce", "--threads", "1", NULL};
    GPid child = 0;
    ck_assert(g_spawn_async(stage->folder, (char **)argv, NULL,
                            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                            &child, NULL));
    return child;
}

static void kill_once_it_saves(const Stage *stage, GRand *random)
{
    struct pollfd watch = {inotify_init1(IN_CLOEXEC), POLLIN};
    ck_assert_int_ge(inotify_add_watch(watch.fd, stage->folder, IN_CREATE | IN_MODIFY), 0);
    const GPid child = start_saving(stage);
    ck_assert_int_eq(poll(&watch, 1, PATIENCE_MS), 1);
    /* Mostly short, since a quick disk is done in a moment. */
    g_usleep((gulong)(LONGEST_DELAY_US * pow(g_rand_double(random), 3)));
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    close(watch.fd);
}

/* The size of the one file beside the level, or -1 when there is none. */
static goffset size_of_litter(const Stage *stage)
{
    g_autoptr(GDir) entries = g_dir_open(stage->folder, 0, NULL);
    GStatBuf status = {.st_size = -1};
    for (const char *name; (name = g_dir_read_name(entries)) != NULL;) {
        if (g_str_equal(name, "a.sconce"))
            continue;
        ck_assert_msg(status.st_size < 0, "temporary files pile up");
        g_autofree char *path = g_build_filename(stage->folder, name, NULL);
        ck_assert_int_eq(g_stat(path, &status), 0);
    }
    return status.st_size;
}

static void save_undisturbed(const Stage *stage)
{
    int ending = 0;
    waitpid(start_saving(stage), &ending, 0);
    ck_assert_int_eq(ending, 0);
    ck_assert_int_eq(size_of_litter(stage), -1);
}

static void try_once(const Stage *stage, GRand *random, Tally *tally)
{
    ck_assert(g_file_set_contents(stage->path, stage->old_text, -1, NULL));
    kill_once_it_saves(stage, random);
    tally->tries++;
    g_autofree char *text = file_text(stage->path);
    const bool old = g_str_equal(text, stage->old_text);
    ck_assert_msg(old || g_str_equal(text, stage->new_text), "try %d broke it", tally->tries);
    /* The kill comes after the save has begun, and the old file shows that it had not ended. */
    const goffset litter = size_of_litter(stage);
    ck_assert_int_eq(old, litter >= 0);
    tally->inside += old;
    tally->partial += old && litter < (goffset)strlen(stage->new_text);
}

START_TEST(the_level_is_always_the_old_or_the_new_one)
{
    const int kills = number_from_environment("SCONCE_KILLS", DEFAULT_KILLS);
    g_autofree char *padding = g_strnfill(PADDING_BYTES, 'x');
    g_autofree char *old_text = g_strdup_printf(
        "{\"format\": \"sconce-level\", \"version\": %d, \"brushes\": [{}], \"mine\": \"%s\"}",
        SC_FORMAT_VERSION, padding);
    g_autofree char *path = scratch_file("killed/a.sconce", old_text);
    g_autofree char *folder = g_path_get_dirname(path);
    Stage stage = {folder, path, old_text};
    save_undisturbed(&stage);
    g_autofree char *new_text = stage.new_text = file_text(path);
    assert_contains(new_text, "\"light\": ");

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Tally tally = {0};
    while (tally.inside < kills && tally.tries < MAX_TRIES_A_KILL * kills)
        try_once(&stage, random, &tally);
    g_print("%d kills: %d inside the save, of which %d before the last byte was written\n",
            tally.tries, tally.inside, tally.partial);
    ck_assert_int_eq(tally.inside, kills);
    save_undisturbed(&stage);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_level_is_always_the_old_or_the_new_one);
}
