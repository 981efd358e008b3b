#include "support/support.h"

#include "editor/document/document.h"

#define LEVEL "'materials': [{}], 'brushes': [{'material': 1}], 'lights': [{}, {}]"

static const ScKey lamp = {SC_KIND_LIGHT, 1};
static const ScKey other_lamp = {SC_KIND_LIGHT, 2};

/* Each case runs in a process of its own, between set_up() and tear_down(). */
static ScDocument *document;
static ScHistory *history;
static struct {
    int changes, states;
    ScKinds kinds, resized;
    guint key_count;
    ScKey first_key;
} heard;

static void on_changed(ScDocument *sender, const ScChange *change)
{
    heard.changes++;
    heard.kinds = change->kinds;
    heard.resized = change->resized;
    heard.key_count = change->key_count;
    if (change->key_count > 0)
        heard.first_key = change->keys[0];
}

static void on_state_changed(ScDocument *sender)
{
    heard.states++;
}

static void set_up(void)
{
    document = sc_document_new();
    history = sc_document_history(document);
    sc_document_reset(document, level_from(LEVEL), "level.sconce", false);
    memset(&heard, 0, sizeof heard);
    g_signal_connect(document, "changed", G_CALLBACK(on_changed), NULL);
    g_signal_connect(document, "state-changed", G_CALLBACK(on_state_changed), NULL);
}

static void tear_down(void)
{
    g_clear_object(&document);
}

static const ScRecord *find(ScKey key)
{
    return sc_level_find(sc_document_level(document), key);
}

static float lamp_x(void)
{
    return sc_light_cast(find(lamp))->position.x;
}

static ScEdit *moving_lamp(float x)
{
    ScEdit *edit = sc_document_edit(document, "Move");
    SC_EDIT(ScLight, edit, find(lamp))->position.x = x;
    return edit;
}

static void apply(ScEdit *edit)
{
    g_autoptr(GError) error = NULL;
    sc_document_apply(document, edit, &error);
    assert_no_error(error);
}

static void save(void)
{
    ScRevision revision;
    sc_level_free(sc_document_snapshot(document, &revision));
    sc_document_mark_saved(document, "level.sconce", revision);
}

START_TEST(undo_and_redo_walk_the_steps_and_an_edit_drops_the_undone)
{
    sc_document_undo(document);
    for (int x = 1; x <= 3; x++)
        apply(moving_lamp(x));
    sc_document_redo(document);
    sc_document_undo(document);
    ck_assert_float_eq(lamp_x(), 2);
    sc_document_go_to(document, 0);
    ck_assert(lamp_x() == 0 && !sc_document_can_undo(document));
    sc_document_go_to(document, 99);
    ck_assert(lamp_x() == 3 && !sc_document_can_redo(document));

    sc_document_go_to(document, 1);
    apply(moving_lamp(7));
    ck_assert_uint_eq(sc_history_length(history), 2);
    ck_assert_str_eq(sc_history_name(history, 1), "Move");
}
END_TEST

START_TEST(an_edit_that_changes_nothing_is_no_step)
{
    apply(moving_lamp(1));
    sc_document_undo(document);
    heard.changes = 0;
    ScEdit *edit = moving_lamp(0);
    sc_edit_remove(edit, sc_edit_add(edit, sc_record_new(SC_KIND_ZONE)));
    sc_edit_remove(edit, (ScKey){SC_KIND_LIGHT, 99});
    apply(edit);
    ck_assert_int_eq(heard.changes, 0);
    ck_assert(sc_document_can_redo(document) && !sc_document_is_modified(document));
}
END_TEST

START_TEST(a_failed_edit_changes_nothing_and_says_why)
{
    static const char *const causes[] = {"lights[id 2].falloff_radius: -1 is outside",
                                         "brushes[id 1].material: nothing in",
                                         "tiles[id 1].mesh: nothing in"};
    g_autofree char *before = level_text(sc_document_level(document));
    ScEdit *edit = moving_lamp(5);
    if (_i == 0) {
        SC_EDIT(ScLight, edit, find(other_lamp))->falloff_radius = -1;
    } else if (_i == 1) {
        sc_edit_remove(edit, (ScKey){SC_KIND_MATERIAL, 1});
    } else {
        ScTile *tile = sc_tile_new();
        tile->mesh = 4;
        sc_edit_add(edit, SC_RECORD(tile));
    }
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_document_apply(document, edit, &error));
    assert_error_contains(error, causes[_i]);
    g_autofree char *after = level_text(sc_document_level(document));
    ck_assert(g_str_equal(before, after));
    ck_assert(heard.changes == 0 && !sc_document_can_undo(document));
}
END_TEST

START_TEST(a_change_record_names_what_changed)
{
    ScEdit *edit = moving_lamp(1);
    SC_EDIT(ScLight, edit, find(other_lamp))->flicker = false;
    apply(edit);
    ck_assert(heard.changes == 1 && heard.states == 1 && heard.key_count == 1);
    ck_assert(heard.kinds == SC_KIND_BIT(SC_KIND_LIGHT) && heard.resized == 0);
    ck_assert(sc_key_equal(heard.first_key, lamp));

    edit = moving_lamp(2);
    sc_edit_add(edit, sc_record_new(SC_KIND_ZONE));
    apply(edit);
    sc_document_undo(document);
    ck_assert(heard.changes == 3 && heard.key_count == 2);
    ck_assert_uint_eq(heard.kinds, SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_ZONE));
    ck_assert_uint_eq(heard.resized, SC_KIND_BIT(SC_KIND_ZONE));

    sc_document_reset(document, sc_level_new(), NULL, true);
    ck_assert(heard.kinds == SC_ALL_KINDS && heard.key_count == 0);
    ck_assert(sc_document_is_modified(document) && !sc_document_can_undo(document));
    ck_assert_ptr_null(sc_document_path(document));
}
END_TEST

START_TEST(a_transaction_shows_at_once_and_is_one_step)
{
    const ScTransaction drag = sc_document_begin(document, "Drag");
    for (int x = 1; x <= 3; x++)
        apply(moving_lamp(x));
    ck_assert(lamp_x() == 3 && heard.changes == 3 && sc_document_is_modified(document));
    sc_document_commit(document, drag);
    ck_assert_uint_eq(sc_history_length(history), 1);
    ck_assert_str_eq(sc_history_name(history, 0), "Drag");
    sc_document_undo(document);
    ck_assert_float_eq(lamp_x(), 0);
}
END_TEST

START_TEST(a_transaction_that_comes_to_nothing_leaves_no_trace)
{
    apply(moving_lamp(1));
    sc_document_undo(document);
    const ScTransaction drag = sc_document_begin(document, "Drag");
    apply(moving_lamp(5));
    if (_i == 0)
        sc_document_rollback(document, drag);
    else if (_i == 1)
        sc_document_rewind(document, drag);
    else
        apply(moving_lamp(0));
    ck_assert_uint_eq(sc_document_transaction(document), _i == 0 ? 0 : drag);
    sc_document_commit(document, drag);
    ck_assert(lamp_x() == 0 && !sc_document_is_modified(document));
    ck_assert(sc_document_can_redo(document) && !sc_document_can_undo(document));
}
END_TEST

START_TEST(an_ended_transaction_cannot_touch_a_later_one)
{
    const ScTransaction first = sc_document_begin(document, "First");
    apply(moving_lamp(1));
    const ScTransaction second = sc_document_begin(document, "Second");
    apply(moving_lamp(2));
    sc_document_rollback(document, first);
    ck_assert(lamp_x() == 2 && sc_document_transaction(document) == second);
    sc_document_undo(document);
    sc_document_rollback(document, second);
    ck_assert(lamp_x() == 1 && sc_history_length(history) == 2);
}
END_TEST

START_TEST(save_undo_edit_is_modified)
{
    apply(moving_lamp(1));
    save();
    ck_assert(!sc_document_is_modified(document));
    sc_document_undo(document);
    ck_assert(sc_document_is_modified(document));
    sc_document_redo(document);
    ck_assert(!sc_document_is_modified(document));
    sc_document_undo(document);
    apply(moving_lamp(2));
    ck_assert(sc_document_is_modified(document));
}
END_TEST

START_TEST(an_edit_during_a_save_stays_unsaved)
{
    ScRevision revision;
    g_autoptr(ScLevel) snapshot = sc_document_snapshot(document, &revision);
    apply(moving_lamp(1));
    sc_document_mark_saved(document, "/elsewhere/../new.sconce", revision);
    ck_assert(sc_document_is_modified(document));
    ck_assert_str_eq(sc_document_path(document), "/new.sconce");
    ck_assert_float_eq(sc_light_cast(sc_level_find(snapshot, lamp))->position.x, 0);
}
END_TEST

START_TEST(the_history_keeps_what_fits_its_bytes)
{
    const size_t note_size = 100000;
    sc_history_set_limit(history, 3 * note_size + note_size / 2);
    for (int letter = 'a'; letter <= 'j'; letter++) {
        g_autofree char *note = g_strnfill(note_size, (char)letter);
        ScEdit *edit = sc_document_edit(document, "Rename");
        sc_text_set(&sc_edit_change(edit, find(lamp))->name, note);
        apply(edit);
    }
    ck_assert_uint_eq(sc_history_length(history), 3);
    /* What a step shares with the level costs nothing. */
    apply(moving_lamp(1));
    ck_assert_uint_eq(sc_history_length(history), 4);
    sc_document_go_to(document, 0);
    ck_assert_int_eq(find(lamp)->name[0], 'g');
    ck_assert(sc_document_is_modified(document));

    sc_document_go_to(document, 4);
    sc_history_set_limit(history, 0);
    ck_assert_uint_eq(sc_history_length(history), 1);
}
END_TEST

START_TEST(the_selection_is_a_sorted_set_of_what_exists)
{
    ScSelection *selection = sc_document_selection(document);
    const ScKey brush = {SC_KIND_BRUSH, 1};
    sc_selection_change(selection, SC_SELECT_REPLACE, (ScKey[]){lamp, brush, lamp}, 3);
    ck_assert_uint_eq(sc_selection_count(selection), 2);
    ck_assert(sc_key_equal(sc_selection_keys(selection)[0], brush));
    assert_vec3(sc_selection_bounds(selection, sc_document_level(document)).max, 0.5F, 1, 0.5F);
    sc_selection_change(selection, SC_SELECT_TOGGLE, (ScKey[]){brush, other_lamp, other_lamp}, 3);
    ck_assert(!sc_selection_contains(selection, brush));
    ck_assert(sc_selection_contains(selection, other_lamp));

    ScEdit *edit = sc_document_edit(document, "Delete");
    sc_edit_remove(edit, lamp);
    apply(edit);
    ck_assert_uint_eq(sc_selection_count(selection), 1);
    sc_selection_change(selection, SC_SELECT_REMOVE, sc_selection_keys(selection), 1);
    ck_assert_uint_eq(sc_selection_count(selection), 0);
}
END_TEST

static ScId add_lamp(void)
{
    ScEdit *edit = sc_document_edit(document, "Add");
    const ScKey key = sc_edit_add(edit, sc_record_new(SC_KIND_LIGHT));
    ck_assert(sc_document_apply(document, edit, NULL));
    return key.id;
}

START_TEST(an_id_is_used_again_only_after_a_rewind)
{
    ScEdit *edit = sc_document_edit(document, "Delete");
    sc_edit_remove(edit, other_lamp);
    ck_assert(sc_document_apply(document, edit, NULL));
    ck_assert_uint_eq(add_lamp(), 3);
    sc_document_undo(document);
    const ScTransaction drag = sc_document_begin(document, "Drag");
    ck_assert_uint_eq(add_lamp(), 4);
    sc_document_rewind(document, drag);
    ck_assert_uint_eq(add_lamp(), 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, undo_and_redo_walk_the_steps_and_an_edit_drops_the_undone);
    tcase_add_test(tests, an_edit_that_changes_nothing_is_no_step);
    tcase_add_loop_test(tests, a_failed_edit_changes_nothing_and_says_why, 0, 3);
    tcase_add_test(tests, a_change_record_names_what_changed);
    tcase_add_test(tests, a_transaction_shows_at_once_and_is_one_step);
    tcase_add_loop_test(tests, a_transaction_that_comes_to_nothing_leaves_no_trace, 0, 3);
    tcase_add_test(tests, an_ended_transaction_cannot_touch_a_later_one);
    tcase_add_test(tests, save_undo_edit_is_modified);
    tcase_add_test(tests, an_edit_during_a_save_stays_unsaved);
    tcase_add_test(tests, the_history_keeps_what_fits_its_bytes);
    tcase_add_test(tests, the_selection_is_a_sorted_set_of_what_exists);
    tcase_add_test(tests, an_id_is_used_again_only_after_a_rewind);
}
