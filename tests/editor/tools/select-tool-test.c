#include "editor/edits/commands.h"
#include "editor/tools/marks.h"
#include "support/kit.h"
#include "support/rig.h"

/* Floors 1 to 3 in a row from the west, and barrel 4 on the last. */
static Rig *row(void)
{
    ScLevel *level = kit_level(1);
    for (int x = 2; x < 12; x += 4)
        put_tile(level, KIT_FLOOR, sc_vec3(x, 0, 2));
    put_tile(level, KIT_BARREL, sc_vec3(10, 0, 2));
    return rig_new(level, "select");
}

START_TEST(clicks_select_toggle_and_clear)
{
    g_autoptr(Rig) rig = row();
    click(rig, sc_vec3(2, 0, 2));
    assert_selected(rig, "t1");
    rig->pointer.shift = true;
    click(rig, sc_vec3(10, 2, 2));
    click(rig, sc_vec3(6, 0, 2));
    click(rig, sc_vec3(-5, 0, 2));
    assert_selected(rig, "t1 t2 t4");
    click(rig, sc_vec3(2, 0, 2));
    assert_selected(rig, "t2 t4");
    rig->pointer.shift = false;
    click(rig, sc_vec3(6, 0, 2));
    assert_selected(rig, "t2");
    click(rig, sc_vec3(-5, 0, 2));
    assert_selected(rig, "");
    assert_steps(rig, "");
}
END_TEST

START_TEST(a_double_click_selects_all_alike)
{
    g_autoptr(Rig) rig = row();
    select_one(rig, SC_KIND_TILE, 4);
    double_click(rig, sc_vec3(6, 0, 2));
    assert_selected(rig, "t1 t2 t3");
}
END_TEST

START_TEST(a_box_replaces_adds_and_takes_away)
{
    g_autoptr(Rig) rig = row();
    rig->pointer.view = view_from_above(0, 0);
    press(rig, sc_vec3(0.5F, 0, 0.5F));
    slide(rig, sc_vec3(7, 0, 5));
    const ScBounds box = lines_bounds(rig, SC_BUILD_COLOR);
    assert_bounds(box, 0.5F, box.min.y, 0.5F, 7, box.min.y, 5);
    release(rig);
    assert_selected(rig, "t1 t2");
    rig->pointer.shift = true;
    drag(rig, sc_vec3(13, 0, 5), sc_vec3(9, 0, -1));
    assert_selected(rig, "t1 t2 t3 t4");
    rig->pointer.shift = false;
    rig->pointer.control = true;
    drag(rig, sc_vec3(5, 0, 5), sc_vec3(7, 0, -1));
    assert_selected(rig, "t1 t3 t4");
}
END_TEST

START_TEST(what_is_selected_slides_over_the_ground)
{
    g_autoptr(Rig) rig = row();
    select_one(rig, SC_KIND_TILE, 3);
    select_one(rig, SC_KIND_TILE, 4);
    press(rig, sc_vec3(10, 2, 2));
    slide(rig, sc_vec3(7.8F, 2, 7.3F));
    assert_hint(rig, "X -2, Y 0, Z 5");
    assert_vec3(tile_of(rig, 3)->placed.transform.position, 8, 0, 7);
    rig->pointer.control = true;
    release(rig);
    assert_vec3(tile_of(rig, 4)->placed.transform.position, 7.8F, 0, 7.3F);
    ck_assert_float_eq(tile_of(rig, 4)->placed.transform.position.y, 0);
    assert_selected(rig, "t3 t4");
    assert_steps(rig, "Move");
}
END_TEST

START_TEST(a_trembling_click_moves_nothing)
{
    g_autoptr(Rig) rig = row();
    SET_OPTION(rig, snap, false);
    select_one(rig, SC_KIND_TILE, 1);
    press(rig, sc_vec3(2, 0, 2));
    hover_by(rig, 2, 2);
    release(rig);
    assert_steps(rig, "");
}
END_TEST

START_TEST(locked_things_are_not_picked_or_moved)
{
    ScLevel *level = kit_level(1);
    put_tile(level, KIT_FLOOR, sc_vec3(2, 0, 2));
    put_tile(level, KIT_FLOOR, sc_vec3(6, 0, 2));
    set_property(level, SC_KIND_TILE, 1, "locked", "true");
    g_autoptr(Rig) rig = rig_new(level, "select");
    click(rig, sc_vec3(2, 0, 2));
    assert_selected(rig, "");
    select_one(rig, SC_KIND_TILE, 1);
    key(rig, SC_KEY_RIGHT);
    assert_contains(rig->notice, "locked");
    select_one(rig, SC_KIND_TILE, 2);
    drag(rig, sc_vec3(6, 0, 2), sc_vec3(6, 0, 6));
    ck_assert(tile_at(rig, 2, 0, 2) != NULL && tile_at(rig, 6, 0, 6) != NULL);
}
END_TEST

START_TEST(a_large_selection_follows_at_the_release)
{
    ScLevel *level = kit_level(1);
    for (int i = 0; i <= SC_LIVE_WORK; i++)
        put_tile(level, KIT_FLOOR, sc_vec3(2, -i, 2));
    g_autoptr(Rig) rig = rig_new(level, "select");
    double_click(rig, sc_vec3(2, 0, 2));
    press(rig, sc_vec3(2, 0, 2));
    slide(rig, sc_vec3(5, 0, 2));
    ck_assert_ptr_nonnull(tile_at(rig, 2, 0, 2));
    ck_assert_float_eq(lines_bounds(rig, SC_ACTIVE_COLOR).max.x, 7);
    release(rig);
    ck_assert(tile_at(rig, 5, 0, 2) != NULL && tile_at(rig, 5, -SC_LIVE_WORK, 2) != NULL);
    assert_steps(rig, "Move");
}
END_TEST

START_TEST(a_large_nudge_is_applied_in_the_background_and_never_lost)
{
    ScLevel *level = kit_level(1);
    for (int i = 0; i <= SC_LIVE_WORK; i++)
        put_tile(level, KIT_FLOOR, sc_vec3(1, (float)-i, 1));
    g_autoptr(Rig) rig = rig_new(level, "select");
    sc_select_all(rig->document);
    for (int i = 0; i < 2; i++)
        sc_toolbox_key(rig->toolbox, SC_KEY_RAISE, &rig->pointer.view);
    ck_assert(sc_document_is_applying(rig->document) && sc_document_is_modified(rig->document));
    ck_assert_float_eq(tile_of(rig, 1)->placed.transform.position.y, 1);
    ScRevision revision;
    while (_i == 0 && sc_document_is_applying(rig->document))
        g_main_context_iteration(NULL, TRUE);
    if (_i == 1)
        sc_level_free(sc_document_snapshot(rig->document, &revision));
    if (_i == 2)
        sc_document_undo(rig->document);
    ck_assert_float_eq(tile_of(rig, 1)->placed.transform.position.y, _i == 2 ? 0 : 2);
    assert_steps(rig, _i == 2 ? "" : "Nudge");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_large_nudge_is_applied_in_the_background_and_never_lost, 0, 3);
    tcase_add_test(tests, clicks_select_toggle_and_clear);
    tcase_add_test(tests, a_double_click_selects_all_alike);
    tcase_add_test(tests, a_box_replaces_adds_and_takes_away);
    tcase_add_test(tests, what_is_selected_slides_over_the_ground);
    tcase_add_test(tests, a_trembling_click_moves_nothing);
    tcase_add_test(tests, locked_things_are_not_picked_or_moved);
    tcase_add_test(tests, a_large_selection_follows_at_the_release);
}
