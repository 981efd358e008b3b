/* Works the window at random. SCONCE_SEED and SCONCE_STEPS choose another run than the usual ones.
 * A seed fixes the choices, but not when a job in the background ends. */
#include "app/window/driver.h"
#include "app/window/random-steps.h"
#include "app/workspace/job.h"
#include "editor/files/level-file.h"
#include "model/file/level-json.h"
#include "support/kit.h"
#include "support/program.h"

#define DEFAULT_SEEDS 2
#define DEFAULT_STEPS 25
#define SECONDS_A_STEP 3
#define MIN_SECONDS 240

/* The open level as it arrived, without light. */
static char *arrived;
static int arrivals;

static ScLevel *busy_level(void)
{
    ScLevel *level = kit_level(1);
    put_box(level, sc_vec3(4, -1, 8), sc_vec3(8, 1, 16));
    const ScId terrain = put(level, sc_record_new(SC_KIND_TERRAIN));
    set_property(level, SC_KIND_TERRAIN, terrain, "position", "8, 0, 0");
    set_property(level, SC_KIND_TERRAIN, terrain, "columns", "9");
    set_property(level, SC_KIND_TERRAIN, terrain, "rows", "17");
    put_box(level, sc_vec3(4, 0, 11), sc_vec3(3, 2, 3));
    for (ScId piece = KIT_WALL; piece < KIT_END; piece += 2)
        put_tile(level, piece, sc_vec3(piece, 0, 5));
    put_object(level, "Player start", sc_vec3(8, 0, 8));
    set_property(level, SC_KIND_LIGHT, put(level, sc_record_new(SC_KIND_LIGHT)), "position",
                 "8, 2, 10");
    set_property(level, SC_KIND_ZONE, put(level, sc_record_new(SC_KIND_ZONE)), "trigger",
                 "9, 0, 9");
    set_property(level, SC_KIND_GRID, SC_NO_ID, "width", "16");
    set_property(level, SC_KIND_GRID, SC_NO_ID, "height", "16");
    return level;
}

/* Live relighting changes the light without a step of its own. */
static char *text_without_light(const ScLevel *level)
{
    g_autoptr(ScLevel) copy = sc_level_copy(level);
    const ScKinds kinds =
        SC_TILE_KINDS | SC_KIND_BIT(SC_KIND_SETTINGS) | SC_KIND_BIT(SC_KIND_SCENARIO);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        ScRecord *unlit = sc_record_copy(walk.record);
        sc_record_copy_properties(sc_record_defaults(unlit->kind), unlit, SC_PROPERTY_BAKED);
        put(copy, unlit);
    }
    return level_text(copy);
}

static void note_arrival(ScDocument *document, const ScChange *change)
{
    if (change != NULL && change->key_count > 0)
        return;
    g_free(arrived);
    arrived = text_without_light(sc_document_level(document));
    arrivals++;
}

static void open_and_watch(void)
{
    open_window(RANDOM_LEVEL);
    note_arrival(sc_workspace_document(the_workspace()), NULL);
    g_signal_connect(sc_workspace_document(the_workspace()), "changed", G_CALLBACK(note_arrival),
                     NULL);
}

static void assert_sound(void)
{
    ScDocument *document = sc_workspace_document(the_workspace());
    const ScSelection *selection = sc_document_selection(document);
    for (guint i = 0; i < sc_selection_count(selection); i++)
        ck_assert_ptr_nonnull(sc_level_find(the_level(), sc_selection_keys(selection)[i]));
    g_autoptr(GBytes) saved = sc_level_to_json(the_level());
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) reopened = sc_level_from_json(saved, &error);
    assert_no_error(error);
}

/* No turn of the main loop comes between these, so the steps that follow find all as it was. */
static void assert_all_can_be_undone_and_redone(void)
{
    ScDocument *document = sc_workspace_document(the_workspace());
    const guint position = undo_steps();
    g_autofree char *latest = text_without_light(the_level());
    sc_document_go_to(document, 0);
    g_autofree char *undone = text_without_light(the_level());
    ck_assert_msg(g_str_equal(undone, arrived), "undoing everything gives another level");
    sc_document_go_to(document, position);
    g_autofree char *redone = text_without_light(the_level());
    ck_assert_msg(g_str_equal(redone, latest), "redoing everything gives another level");
}

static bool is_at_rest(void)
{
    return sc_document_transaction(sc_workspace_document(the_workspace())) == 0 &&
           sc_jobs(the_workspace())->len == 0 &&
           !sc_live_is_unsettled(sc_workspace_live(the_workspace()));
}

START_TEST(the_level_stays_sound_and_every_edit_can_be_undone)
{
    const int steps = number_from_environment("SCONCE_STEPS", DEFAULT_STEPS);
    g_autoptr(GRand) random = g_rand_new_with_seed(number_from_environment("SCONCE_SEED", _i));
    g_autoptr(ScLevel) level = busy_level();
    ck_assert(sc_level_save(level, RANDOM_LEVEL, NULL));
    open_and_watch();
    int edited = 0;
    for (int step = 0; step < steps; step++) {
        g_print("%d: ", step);
        take_random_step(random);
        if (the_window() == NULL || sc_workspace_window(the_workspace()) == NULL) {
            wait_until(the_window() == NULL);
            open_and_watch();
        }
        assert_sound();
        if (is_at_rest() && step % 4 == 0)
            assert_all_can_be_undone_and_redone();
        edited += undo_steps() > 0;
    }
    settle_random_steps();
    assert_all_can_be_undone_and_redone();
    g_print("Levels opened: %d. Steps on an edited level: %d.\n", arrivals, edited);
    ck_assert_int_gt(edited, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *steps = g_getenv("SCONCE_STEPS");
    tcase_set_timeout(tests,
                      MIN_SECONDS + SECONDS_A_STEP * g_ascii_strtod(steps ? steps : "0", NULL));
    use_own_screen(tests);
    tcase_add_loop_test(tests, the_level_stays_sound_and_every_edit_can_be_undone, 0,
                        g_getenv("SCONCE_SEED") != NULL ? 1 : DEFAULT_SEEDS);
}
