/* Play's command, its process and its start. The games are shell scripts. */
#include "support/support.h"

#include "editor/play/game-command.h"
#include "editor/play/game-process.h"
#include "editor/play/play-start.h"

#define AWKWARD "/a b/$(c) `d`;'e\" {x} *.glb"

static const ScPlaceholder placeholders[] = {
    {"export", AWKWARD}, {"x", "-1.5"}, {"level", NULL, "it is not saved"}, {0}};

static const struct {
    const char *command, *words, *error; /* the words are joined by "|" */
} commands[] = {
    {"game {export}", "game|" AWKWARD},
    {" 'my game'  --at={x},{x} \"in {export}\" ''", "my game|--at=-1.5,-1.5|in " AWKWARD "|"},
    {"game $HOME * a~/b '{\"k\": {x}}' {} {x", "game|$HOME|*|a~/b|{\"k\": -1.5}|{}|{x"},
    {"game {exprot}", .error = "{exprot} is not one of the placeholders: {export} {x} {level}"},
    {"game {level}", .error = "{level}: it is not saved"},
    {"make && ./game", .error = "without a shell, so “&&”"},
    {"game 'open", .error = "quote"},
    {"  ", .error = "no command"},
};

START_TEST(a_command_is_split_before_it_is_filled_in)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = sc_game_command_words(commands[_i].command, placeholders, &error);
    if (commands[_i].error != NULL) {
        ck_assert_ptr_null(words);
        assert_error_contains(error, commands[_i].error);
        return;
    }
    g_autofree char *joined = g_strjoinv("|", words);
    ck_assert_str_eq(joined, commands[_i].words);
}
END_TEST

START_TEST(a_word_may_start_in_the_home_folder)
{
    g_auto(GStrv) words = sc_game_command_words("~/bin/game", placeholders, NULL);
    g_autofree char *wanted = g_build_filename(g_get_home_dir(), "bin/game", NULL);
    ck_assert_str_eq(words[0], wanted);
}
END_TEST

typedef struct {
    ScGameProcess *game;
    GString *output;
    bool ended;
} Run;

static void clear_run(Run *run)
{
    g_clear_object(&run->game);
    g_string_free(run->output, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static void on_output(Run *run, const char *lines)
{
    g_string_append(run->output, lines);
}

static void on_ended(Run *run)
{
    run->ended = true;
}

static void start(Run *run, const char *script)
{
    *run = (Run){sc_game_process_new((const char *[]){"sh", "-c", script, NULL}, "/", NULL),
                 g_string_new(NULL)};
    g_signal_connect_swapped(run->game, "output", G_CALLBACK(on_output), run);
    g_signal_connect_swapped(run->game, "ended", G_CALLBACK(on_ended), run);
}

static void assert_ends(Run *run, const char *wanted, bool fails)
{
    while (!run->ended)
        g_main_context_iteration(NULL, TRUE);
    bool failed = false;
    g_autofree char *outcome = sc_game_process_outcome(run->game, &failed);
    assert_contains(outcome, wanted);
    ck_assert(failed == fails);
}

START_TEST(output_comes_as_plain_lines_and_then_the_status)
{
    g_auto(Run) run;
    start(&run,
          "pwd; echo two >&2; printf '\\033[1;31mred\\033[0m\\r\\n1%%\\r99%%\\na\\377\\0b\\n';"
          "read -r nothing; printf last; exit 3");
    assert_ends(&run, "status 3", true);
    ck_assert_str_eq(run.output->str, "/\ntwo\nred\n99%\na\uFFFD\uFFFDb\nlast\n");
}
END_TEST

START_TEST(none_of_a_flood_is_lost_and_long_lines_are_broken)
{
    g_auto(Run) run;
    start(&run, "printf a; yes € | head -n 40000 | tr -d '\\n'");
    assert_ends(&run, "has ended", false);
    g_auto(GStrv) lines = g_strsplit(run.output->str, "\n", -1);
    long letters = 0;
    for (GStrv line = lines; *line != NULL; line++) {
        ck_assert_uint_le(strlen(*line), 1003);
        letters += g_utf8_strlen(*line, -1);
    }
    ck_assert_int_eq(letters, 40001);
}
END_TEST

START_TEST(a_crash_and_a_missing_program_are_told)
{
    g_auto(Run) run;
    start(&run, "kill -KILL $$");
    assert_ends(&run, "signal", true);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_game_process_new((const char *[]){"no-such-game", NULL}, "/", &error));
    assert_error_contains(error, "no-such-game");
}
END_TEST

/* One that nobody has waited for yet is gone too. */
static bool is_running(pid_t process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", process);
    g_autofree char *state = NULL;
    return g_file_get_contents(path, &state, NULL, NULL) && strstr(state, ") Z ") == NULL;
}

/* Each prints the number of a child. */
static const char *const families[] = {
    "sleep 100 & echo $!; wait",
    "sleep 100 >/dev/null 2>&1 & echo $!",
    "trap '' TERM; sleep 100 & echo $!; wait",
};

START_TEST(stopping_or_dropping_a_game_ends_its_children)
{
    g_auto(Run) run;
    start(&run, families[_i / 2]);
    while (run.output->len == 0)
        g_main_context_iteration(NULL, TRUE);
    const pid_t child = (pid_t)g_ascii_strtoll(run.output->str, NULL, 10);
    for (int polls = 0; polls < 3; polls++)
        g_main_context_iteration(NULL, TRUE);
    ck_assert(is_running(child) && !run.ended);
    if (_i % 2 == 0) {
        sc_game_process_stop(run.game);
        assert_ends(&run, "stopped", false);
    } else {
        g_clear_object(&run.game);
    }
    while (is_running(child))
        g_usleep(1000);
}
END_TEST

/* A floor from -10 to 10 at height 1, with a wall whose west side is at x = 5, and the sea to the
 * south. */
static ScLevel *yard(void)
{
    return level_from(
        "'brushes': [{'size': [20, 1, 20]}, {'position': [5.5, 1, 0], 'size': [1, 3, 4]},"
        " {'position': [0, 0, 20], 'size': [20, 0.5, 20], 'surface': 'Sea'}],"
        "'zones': [{'start': true, 'target': [-8, 1, -8]}, {'target': [4, 1, 0], 'music': 'Cave', "
        "'fog_mode': 'lantern'}],"
        "'objects': [{'class': 'Player start', 'position': [-9, 1, -9]}]");
}

static ScView looking_east(vec3s eye)
{
    return (ScView){eye, .right = {{0, 0, 1}}, .up = {{0, 1, 0}}, .forward = {{1, 0, 0}}};
}

START_TEST(the_camera_starts_the_player_on_the_ground)
{
    g_autoptr(ScLevel) level = yard();
    const vec3s wall = sc_vec3(5, 3, 0.25F);
    ScStance stance;
    ScView view = looking_east(sc_vec3(2, 3, 0.25F));
    ck_assert(sc_stance_at_camera(level, &view, &wall, &stance, NULL));
    assert_vec3(stance.position, 2, 1, 0.25);
    ck_assert_float_eq_tol(stance.facing, 90, 1e-3);

    view = looking_east(sc_vec3(-30, 3, 0.25F));
    ck_assert(sc_stance_at_camera(level, &view, &wall, &stance, NULL));
    assert_vec3(stance.position, 4.4, 1, 0.25);

    ck_assert(sc_level_start_at(level, stance, NULL));
    const ScZone *start = sc_level_start_zone(level);
    assert_vec3(sc_zone_arrival(level, start).position, 4.4, 1, 0.25);
    ck_assert_float_eq_tol(sc_zone_arrival(level, start).facing, 90, 1e-3);
    ck_assert_str_eq(start->music, "Cave");

    g_autoptr(GError) error = NULL;
    view = looking_east(sc_vec3(0, 3, 20));
    ck_assert(!sc_stance_at_camera(level, &view, NULL, &stance, &error));
    assert_error_contains(error, "no ground");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_command_is_split_before_it_is_filled_in, 0,
                        G_N_ELEMENTS(commands));
    tcase_add_test(tests, a_word_may_start_in_the_home_folder);
    tcase_add_test(tests, output_comes_as_plain_lines_and_then_the_status);
    tcase_add_test(tests, none_of_a_flood_is_lost_and_long_lines_are_broken);
    tcase_add_test(tests, a_crash_and_a_missing_program_are_told);
    tcase_add_loop_test(tests, stopping_or_dropping_a_game_ends_its_children, 0,
                        2 * G_N_ELEMENTS(families));
    tcase_add_test(tests, the_camera_starts_the_player_on_the_ground);
}
