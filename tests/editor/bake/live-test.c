#include "yard.h"

#include "editor/bake/live.h"
#include "editor/edits/commands.h"
#include "model/level/bake-fingerprint.h"
#include "model/level/level-query.h"

static ScDocument *document;
static ScLive *live;
static char *first_text;
static guint relights;

static void count_relights(ScDocument *source, const ScChange *change)
{
    relights += change->cause == SC_CAUSE_LIGHT;
}

static void watch(ScLevel *level)
{
    document = sc_document_new();
    live = sc_live_new(document);
    sc_live_set_enabled(live, true);
    g_signal_connect(document, "changed", G_CALLBACK(count_relights), NULL);
    first_text = level_text(level);
    sc_document_reset(document, level, NULL, false);
}

static void stop_watching(void)
{
    if (live != NULL)
        sc_live_set_enabled(live, false);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_clear_object(&live);
    g_clear_object(&document);
    g_clear_pointer(&first_text, g_free);
}

static const ScLevel *level_now(void)
{
    return sc_document_level(document);
}

static void settle(void)
{
    while (sc_live_is_unsettled(live))
        g_main_context_iteration(NULL, TRUE);
}

static void await_relight(void)
{
    for (const guint before = relights; relights == before && sc_live_is_unsettled(live);)
        g_main_context_iteration(NULL, TRUE);
}

static void run_for(int milliseconds)
{
    for (int i = 0; i < milliseconds; i++) {
        g_main_context_iteration(NULL, FALSE);
        g_usleep(1000);
    }
}

static void change(ScKey key, const char *assignments)
{
    ScEdit *edit = sc_document_edit(document, "Change");
    assign_in(sc_edit_change(edit, sc_level_find(level_now(), key)), assignments);
    ck_assert(sc_document_apply(document, edit, NULL));
}

static bool has_text(const char *text)
{
    g_autofree char *now = level_text(level_now());
    return g_str_equal(now, text);
}

static bool is_freshly_baked(void)
{
    g_autofree char *fresh = fresh_text(level_now());
    return has_text(fresh);
}

static guint steps(void)
{
    return sc_history_length(sc_document_history(document));
}

START_TEST(opening_and_edits_that_light_ignores_change_no_light)
{
    ScLevel *level = yard_new(methods[1]);
    assign(level, BAKE_KEY, "sun_azimuth=10");
    watch(level);
    run_for(400);
    ck_assert(has_text(first_text));
    ck_assert(!sc_document_is_modified(document));
    change(BOX_KEY, "name=Crate hidden=true");
    change(LAMP_KEY, "name=Torch");
    ck_assert(!sc_live_is_unsettled(live));
    ck_assert(sc_bake_is_stale(level_now()));
}
END_TEST

START_TEST(a_drag_is_relit_as_it_goes_and_is_one_step)
{
    watch(yard_new(methods[_i]));
    const ScTransaction drag = sc_document_begin(document, "Turn the Sun");
    /* An open floor gets 127.5 * (128 / 255 + 0.8 * sin elevation). */
    change(BAKE_KEY, "sun_elevation=30");
    await_relight();
    ck_assert_int_eq(light_at(level_now(), sc_vec3(8, 0, 8), UP).r, 115);
    change(BAKE_KEY, "sun_elevation=90");
    await_relight();
    ck_assert_int_eq(light_at(level_now(), sc_vec3(8, 0, 8), UP).r, 166);
    sc_document_commit(document, drag);
    settle();
    ck_assert(is_freshly_baked());
    ck_assert_uint_eq(steps(), 1);
    ck_assert_str_eq(sc_history_name(sc_document_history(document), 0), "Turn the Sun");

    sc_document_undo(document);
    ck_assert(!sc_document_is_modified(document));
    settle();
    ck_assert(has_text(first_text));
    sc_document_redo(document);
    settle();
    ck_assert(is_freshly_baked());
}
END_TEST

static const ScTile *tile_now(ScKey key)
{
    return sc_tile_or_brush(sc_level_find(level_now(), key));
}

START_TEST(light_outlasts_a_rewind_and_follows_a_rollback)
{
    watch(yard_new(methods[0]));
    const ScTransaction drag = sc_document_begin(document, "Move");
    change(BOX_KEY, "position=-4,-0.1,-3");
    settle();
    g_autofree char *moved = level_text(level_now());
    sc_document_rewind(document, drag);
    change(BOX_KEY, "position=-4,-0.1,-3");
    ck_assert(has_text(moved));

    sc_document_rollback(document, drag);
    settle();
    ck_assert(has_text(first_text));
    ck_assert_uint_eq(steps(), 0);
}
END_TEST

/* The floor's light alone is 867 bytes. */
START_TEST(the_history_of_a_move_holds_no_light)
{
    size_t bytes[2];
    watch(yard_new(methods[0]));
    for (int lit = 0; lit < 2; lit++) {
        sc_live_set_enabled(live, lit);
        ScLevel *level = yard_new(methods[0]);
        ScTile *floor = (ScTile *)sc_record_copy(sc_level_find(level, FLOOR_KEY));
        sc_bytes_take(&floor->light, lit ? g_bytes_ref(floor->light) : NULL);
        put(level, SC_RECORD(floor));
        sc_document_reset(document, level, NULL, false);
        change(FLOOR_KEY, "position=0,-0.5,0");
        if (lit)
            settle();
        sc_document_undo(document);
        bytes[lit] = sc_history_bytes(sc_document_history(document));
    }
    ck_assert_uint_eq(bytes[1], bytes[0]);
}
END_TEST

/* The level's light is from another sun than its settings have. The lamp reaches 3 cells. */
START_TEST(an_edit_changes_only_the_light_that_it_reaches)
{
    ScLevel *level = yard_new(methods[_i]);
    assign(level, BAKE_KEY, "sun_elevation=90");
    watch(level);
    change(LAMP_KEY, "position=4,1,4");
    g_autoptr(ScLevel) saved = sc_level_copy(level_now());
    g_autoptr(ScLightBaseline) baseline = sc_live_unsettled_baseline(live);
    for (; sc_live_is_unsettled(live); g_main_context_iteration(NULL, TRUE))
        ck_assert_int_eq(light_at(level_now(), sc_vec3(8, 0, -8), UP).r, 136);
    ck_assert_int_eq(light_at(level_now(), sc_vec3(8, 0, -8), UP).r, 136);
    ck_assert_int_gt(light_at(level_now(), sc_vec3(4, 0, 4), UP).r, 166);
    ck_assert(sc_bake_is_stale(level_now()));

    ck_assert(sc_settle_light(saved, baseline, NULL, NULL));
    g_autofree char *text = level_text(saved);
    ck_assert(has_text(text));
    sc_document_undo(document);
    settle();
    ck_assert(has_text(first_text));
}
END_TEST

START_TEST(frozen_light_stays_until_it_is_thawed)
{
    watch(yard_new(methods[1]));
    g_autoptr(ScLevel) trial = sc_level_copy(level_now());
    assign(trial, BAKE_KEY, "sun_strength=0");
    g_autoptr(ScBakeResult) result =
        sc_bake(trial, &(ScBakeOptions){.keys = &FLOOR_KEY, .key_count = 1}, NULL, NULL);
    ScEdit *edit = sc_document_edit(document, "Bake Selection");
    sc_edit_set_frozen_light(edit, result);
    ck_assert(sc_document_apply(document, edit, NULL));
    change(BAKE_KEY, "sun_elevation=90");
    settle();
    ck_assert(is_freshly_baked());
    ck_assert_int_eq(light_at(level_now(), sc_vec3(8, 0, 8), UP).r, 64);
    change(FLOOR_KEY, "light_frozen=false");
    settle();
    ck_assert_int_eq(light_at(level_now(), sc_vec3(8, 0, 8), UP).r, 166);
    sc_document_undo(document);
    settle();
    ck_assert_int_eq(light_at(level_now(), sc_vec3(8, 0, 8), UP).r, 64);
    sc_document_go_to(document, 0);
    settle();
    ck_assert(has_text(first_text));
}
END_TEST

START_TEST(with_live_off_light_is_kept_and_a_bake_can_be_undone)
{
    watch(yard_new(methods[0]));
    sc_live_set_enabled(live, false);
    GBytes *light = tile_now(BOX_KEY)->light;
    change(BOX_KEY, "position=3,-0.1,3");
    ScEdit *edit = sc_document_edit(document, "Add");
    const ScKey added = sc_edit_add(edit, sc_record_new(SC_KIND_BRUSH));
    ck_assert(sc_document_apply(document, edit, NULL));
    run_for(5);
    ck_assert_ptr_eq(tile_now(BOX_KEY)->light, light);
    ck_assert_int_eq(light_at(level_now(), sc_vec3(0.5F, 1, 0.5F), UP).r, 136);
    ck_assert_ptr_nonnull(tile_now(added)->light);

    g_autofree char *unbaked = level_text(level_now());
    g_autoptr(ScBakeResult) result = sc_bake(level_now(), NULL, NULL, NULL);
    edit = sc_document_edit(document, "Bake");
    sc_edit_set_light(edit, result);
    ck_assert(sc_document_apply(document, edit, NULL));
    ck_assert(is_freshly_baked());
    sc_document_undo(document);
    ck_assert(has_text(unbaked));
    sc_document_go_to(document, 0);
    ck_assert(has_text(first_text));
}
END_TEST

START_TEST(a_save_that_bakes_its_copy_stays_saved)
{
    watch(yard_new(methods[1]));
    change(BAKE_KEY, "sun_azimuth=20");
    ScRevision revision;
    g_autoptr(ScLevel) copy = sc_document_snapshot(document, &revision);
    ck_assert(sc_live_is_unsettled(live));
    g_autofree char *saved = fresh_text(copy);
    sc_document_mark_saved(document, "yard.sconce", revision);
    settle();
    ck_assert(has_text(saved));
    ck_assert(!sc_document_is_modified(document));
}
END_TEST

START_TEST(a_reset_or_switching_off_drops_what_is_under_way)
{
    watch(yard_new(methods[2]));
    change(BAKE_KEY, "sun_azimuth=20");
    g_main_context_iteration(NULL, FALSE);
    if (_i == 0)
        sc_document_reset(document, yard_new(methods[0]), NULL, false);
    else
        sc_live_set_enabled(live, false);
    g_autofree char *text = level_text(level_now());
    ck_assert(!sc_live_is_unsettled(live));
    run_for(300);
    ck_assert(has_text(text));
}
END_TEST

static void note_relit(bool *relit)
{
    *relit = true;
}

/* Until all of the next result is in the level. */
static void await_result(void)
{
    bool relit = false;
    const gulong handler = g_signal_connect_swapped(live, "relit", G_CALLBACK(note_relit), &relit);
    while (!relit)
        g_main_context_iteration(NULL, TRUE);
    g_signal_handler_disconnect(live, handler);
}

/* The light of an open floor is 136 at first, and 166 with the sun overhead. */
START_TEST(what_is_in_view_is_relit_first_and_the_rest_follows)
{
    ScLevel *level = yard_new(methods[1]);
    put_sheet(level, sc_vec3(100, 0, 0), SOUTH, EAST, 1, SC_NO_ID);
    bake(level);
    watch(level);
    const ScFrustum round_the_origin = {.fog_reach = 20};
    sc_live_set_views(live, &round_the_origin, 1);
    change(BAKE_KEY, "sun_elevation=90");
    await_result();
    ck_assert_int_eq(light_at(level_now(), sc_vec3(8, 0, 8), UP).r, 166);
    ck_assert_int_eq(light_at(level_now(), sc_vec3(100, 0, 0), UP).r, 136);
    await_result();
    ck_assert_int_eq(light_at(level_now(), sc_vec3(100, 0, 0), UP).r, 166);
    ck_assert(sc_live_is_unsettled(live));
    settle();
    ck_assert(is_freshly_baked());
}
END_TEST

/* Half of what the wall sees is a white floor, and the sun is behind the wall. So it gets half of
 * the floor's 100 * sin elevation, less a little for its own shadow and the floor's end. */
START_TEST(bounced_light_follows_before_it_settles_and_does_not_swing)
{
    ScLevel *level = final_level("sun_color=#c8c8c8 sun_strength=1 sun_azimuth=270 "
                                 "sun_elevation=15 bounces=1 ao_rays=256",
                                 NULL);
    put_sheet(level, sc_vec3(-100, 0, -100), sc_vec3(0, 0, 200), sc_vec3(200, 0, 0), 10, SC_NO_ID);
    put_sheet(level, sc_vec3(10, 2, 10), sc_vec3(0, 0.5F, 0), sc_vec3(0, 0, 0.5F), 1, SC_NO_ID);
    watch(level);
    change(BAKE_KEY, "sun_elevation=20");
    settle();
    const vec3s corner = sc_vec3(10, 2, 10);
    const int before = light_at(level_now(), corner, EAST).r;
    ck_assert_float_eq_tol(before, 17, 1.5F);
    change(BAKE_KEY, "sun_elevation=60");
    await_result();
    ck_assert_int_eq(light_at(level_now(), corner, EAST).r, before);
    await_result();
    ck_assert(sc_live_is_unsettled(live));
    /* The floor's light rises by 52, and the estimate may be off by one of its 8 rays. */
    ck_assert_float_eq_tol(light_at(level_now(), corner, EAST).r, 43, 1 + 52.0F / 8);
    settle();
    ck_assert_float_eq_tol(light_at(level_now(), corner, EAST).r, 43, 2.5F);
}
END_TEST

START_TEST(no_quick_result_changes_what_an_edit_does_not_reach)
{
    ScLevel *level = yard_new("quality=final bounces=2");
    const ScKey far_box = {SC_KIND_BRUSH, put_box(level, sc_vec3(900, 0, 0), glms_vec3_one())};
    watch(level);
    change(BAKE_KEY, "sun_azimuth=20");
    settle();
    g_autoptr(GBytes) light = g_bytes_ref(tile_now(FLOOR_KEY)->light);
    change(far_box, "position=901,0,0");
    for (; sc_live_is_unsettled(live); g_main_context_iteration(NULL, TRUE))
        ck_assert_ptr_eq(tile_now(FLOOR_KEY)->light, light);
}
END_TEST

static void change_at_random(GRand *random)
{
    static const char *const settings[] = {
        "sun_azimuth=20",   "sun_azimuth=200",     "sun_strength=0",      "sun_strength=1",
        "ao_amount=0",      "ao_amount=0.5",       "ao_radius=2",         "ao_rays=5",
        "shadow_light=0.3", "point_lights=false",  "point_lights=true",   "bounces=1",
        "bounces=0",        "quality=final",       "quality=classic",     "sky_color=#a04040",
        "sun_elevation=15", "flicker_frames=true", "ground_color=#00ff00"};
    const vec3s at = random_point(random, -5, 5);
    g_autofree char *place = g_strdup_printf("position=%g,%g,%g", at.x, fabsf(at.y) / 4, at.z);
    const guint boxes = sc_level_count(level_now(), SC_KIND_BRUSH);
    const ScKey box = sc_record_key(
        sc_level_at(level_now(), SC_KIND_BRUSH, g_rand_int_range(random, 0, (int)boxes)));
    const bool toss = g_rand_boolean(random);
    const int choice = g_rand_int_range(random, 0, 9);
    if (choice == 0) {
        ScEdit *edit = sc_document_edit(document, "Add or Remove");
        if (toss && boxes > 1)
            sc_edit_remove(edit, box);
        else
            assign_in(
                (ScRecord *)sc_edit_find(edit, sc_edit_add(edit, sc_record_new(SC_KIND_BRUSH))),
                place);
        ck_assert(sc_document_apply(document, edit, NULL));
    } else if (choice == 1) {
        change((ScKey){SC_KIND_MATERIAL, 1},
               toss ? "color=#ff0000 alpha_mode=cutout" : "alpha_mode=blend");
    } else if (choice == 2) {
        change(box, toss ? "size=2.5,1,1" : "name=Renamed");
    } else if (choice <= 4) {
        change(toss ? box : LAMP_KEY, place);
    } else if (choice == 5) {
        change(LAMP_KEY, toss ? "flicker=true color=#ff8000" : "falloff_radius=6");
    } else {
        change(BAKE_KEY, settings[g_rand_int_range(random, 0, G_N_ELEMENTS(settings))]);
    }
}

static void drag_at_random(GRand *random)
{
    const ScTransaction drag = sc_document_begin(document, "Drag");
    for (int i = 0; i < 3; i++) {
        if (g_rand_boolean(random))
            sc_document_rewind(document, drag);
        change_at_random(random);
        if (g_rand_boolean(random))
            await_relight();
    }
    if (g_rand_int_range(random, 0, 3) == 0)
        sc_document_rollback(document, drag);
    else
        sc_document_commit(document, drag);
}

START_TEST(whatever_happens_it_settles_to_a_fresh_bake)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    watch(yard_new(methods[_i % METHOD_COUNT]));
    for (int i = 0; i < RANDOM_STEPS; i++) {
        const guint before = sc_history_position(sc_document_history(document));
        const int choice = g_rand_int_range(random, 0, 8);
        if (choice == 0)
            sc_document_undo(document);
        else if (choice == 1)
            sc_document_go_to(document, g_rand_int_range(random, 0, (int)steps() + 1));
        else if (choice == 2)
            drag_at_random(random);
        else
            change_at_random(random);
        const int wait = g_rand_int_range(random, 0, 3);
        if (wait == 1)
            await_relight();
        if (wait == 2) {
            settle();
            ck_assert_msg(is_freshly_baked(), "step %d, of kind %d", i, choice);
        }
        if (choice >= 2)
            ck_assert_uint_le(sc_history_position(sc_document_history(document)), before + 1);
    }
    sc_document_go_to(document, 0);
    settle();
    ck_assert(has_text(first_text));
    sc_document_go_to(document, steps());
    settle();
    ck_assert(is_freshly_baked());
}
END_TEST

void add_tests(TCase *tests)
{
    const int count = METHOD_COUNT;
    tcase_add_checked_fixture(tests, NULL, stop_watching);
    tcase_add_test(tests, opening_and_edits_that_light_ignores_change_no_light);
    tcase_add_loop_test(tests, a_drag_is_relit_as_it_goes_and_is_one_step, 0, 2);
    tcase_add_test(tests, light_outlasts_a_rewind_and_follows_a_rollback);
    tcase_add_test(tests, the_history_of_a_move_holds_no_light);
    tcase_add_loop_test(tests, an_edit_changes_only_the_light_that_it_reaches, 0, 2);
    tcase_add_test(tests, frozen_light_stays_until_it_is_thawed);
    tcase_add_test(tests, with_live_off_light_is_kept_and_a_bake_can_be_undone);
    tcase_add_test(tests, a_save_that_bakes_its_copy_stays_saved);
    tcase_add_loop_test(tests, a_reset_or_switching_off_drops_what_is_under_way, 0, 2);
    tcase_add_test(tests, what_is_in_view_is_relit_first_and_the_rest_follows);
    tcase_add_test(tests, bounced_light_follows_before_it_settles_and_does_not_swing);
    tcase_add_test(tests, no_quick_result_changes_what_an_edit_does_not_reach);
    tcase_add_loop_test(tests, whatever_happens_it_settles_to_a_fresh_bake, 0, 2 * count);
}
