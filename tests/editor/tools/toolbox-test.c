/* What holds for every gesture. */
#include "editor/edits/merge.h"
#include "editor/tools/gizmo.h"
#include "support/kit.h"
#include "support/rig.h"

/* The Polygon, Shape, Clip, Scatter, Path and terrain tools take other gestures: see their own
 * tests. */
#define OTHER_TOOLS 7

static const struct {
    const char *id, *step;
} tools[] = {
    {"select", "Move"},
    {"move", "Move"},
    {"turn", "Turn"},
    {"scale", "Scale"},
    {"place", "Place floor"},
    {"erase", "Erase"},
    {"brush", "Resize Brush"},
    {"texture", "Move Texture"},
    {"object", "Place Player start"},
    {"zone", "Add Teleport"},
    {"light", "Add Light"},
    {"paint", "Paint"},
    {"region", "Paint Regions"},
};

enum {
    TOOL_COUNT = G_N_ELEMENTS(tools),
    /* The tools before this one change the level as they drag, and not only on release. */
    OBJECT_TOOL = 8,
};

/* Leaves `tool` in the middle of a drag that will change the level. */
static Rig *mid_gesture(const char *tool, char **before)
{
    ScLevel *level = kit_level(1);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(2, 1, 2));
    *before = level_text(level);
    Rig *rig = rig_new(level, tool);
    SET_OPTION(rig, piece, KIT_FLOOR);
    select_one(rig, SC_KIND_BRUSH, 1);
    const bool has_gizmo = g_strv_contains((const char *[]){"move", "turn", "scale", NULL}, tool);
    press(rig, has_gizmo ? sc_vec3(sc_gizmo_radius(&rig->pointer.view, sc_vec3(0, 0, 0)), 0, 0)
                         : sc_vec3(0, 0.5F, 1));
    slide(rig, sc_vec3(7, 0, 7));
    ck_assert(sc_toolbox_is_dragging(rig->toolbox));
    return rig;
}

static void finish_drag(Rig *rig)
{
    slide(rig, sc_vec3(9, 0, 8));
    sc_overlay_free(overlay_of(rig));
    release(rig);
}

START_TEST(a_gesture_is_one_step)
{
    ck_assert_ptr_null(sc_tools[TOOL_COUNT + OTHER_TOOLS]);
    g_autofree char *before = NULL;
    g_autoptr(Rig) rig = mid_gesture(tools[_i].id, &before);
    finish_drag(rig);
    assert_steps(rig, tools[_i].step);
    sc_document_undo(rig->document);
    assert_level_text(rig, before);
}
END_TEST

START_TEST(escape_or_another_tool_rolls_it_back)
{
    g_autofree char *before = NULL;
    g_autoptr(Rig) rig = mid_gesture(tools[_i / 2].id, &before);
    if (_i % 2 == 0)
        key(rig, SC_KEY_ESCAPE);
    else
        sc_toolbox_set_tool(rig->toolbox, tools[(_i / 2 + 1) % TOOL_COUNT].id);
    ck_assert(!sc_toolbox_is_dragging(rig->toolbox));
    finish_drag(rig);
    assert_level_text(rig, before);
    assert_steps(rig, "");
    ck_assert(!sc_document_is_modified(rig->document));
}
END_TEST

/* The object tool has changed nothing before the release, so there is nothing to undo. */
START_TEST(undo_in_a_gesture_ends_it)
{
    g_autofree char *before = NULL;
    g_autoptr(Rig) rig = mid_gesture(tools[_i].id, &before);
    sc_document_undo(rig->document);
    ck_assert(!sc_toolbox_is_dragging(rig->toolbox));
    finish_drag(rig);
    assert_level_text(rig, before);
}
END_TEST

START_TEST(a_reset_in_a_gesture_ends_it)
{
    g_autofree char *before = NULL;
    g_autoptr(Rig) rig = mid_gesture(tools[_i].id, &before);
    ScLevel *other = kit_level(2);
    g_autofree char *text = level_text(other);
    sc_document_reset(rig->document, other, NULL, false);
    finish_drag(rig);
    assert_level_text(rig, text);
    ck_assert_uint_eq(sc_toolbox_options(rig->toolbox).piece, SC_NO_ID);
}
END_TEST

START_TEST(an_edit_that_arrives_in_a_gesture_is_not_lost)
{
    g_autofree char *before = NULL;
    g_autoptr(Rig) rig = mid_gesture(tools[_i].id, &before);
    ScEdit *edit = sc_document_edit(rig->document, "Edit");
    SC_EDIT(ScSettings, edit, sc_level_settings(level_of(rig)))->object_pool = 7;
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    finish_drag(rig);
    ck_assert_int_eq(sc_level_settings(level_of(rig))->object_pool, 7);
    ck_assert_uint_eq(sc_document_transaction(rig->document), 0);
}
END_TEST

START_TEST(a_listener_may_cancel_a_gesture)
{
    g_autofree char *before = NULL;
    g_autoptr(Rig) rig = mid_gesture("place", &before);
    g_signal_connect_object(rig->document, "changed", G_CALLBACK(sc_toolbox_cancel), rig->toolbox,
                            G_CONNECT_SWAPPED);
    slide(rig, sc_vec3(-15, 0, 0));
    release(rig);
    assert_level_text(rig, before);
}
END_TEST

START_TEST(a_toolbox_that_goes_takes_its_gesture_with_it)
{
    g_autofree char *before = NULL;
    Rig *rig = mid_gesture("place", &before);
    g_autoptr(ScDocument) document = g_object_ref(rig->document);
    rig_free(rig);
    g_autofree char *after = level_text(sc_document_level(document));
    ck_assert(g_str_equal(after, before));
}
END_TEST

START_TEST(a_move_that_shows_nothing_new_asks_for_no_redraw)
{
    g_autoptr(Rig) rig = rig_new(kit_level(1), "place");
    SET_OPTION(rig, piece, KIT_FLOOR);
    hover(rig, sc_vec3(1, 0, 1));
    const guint redraws = rig->redraws;
    slide(rig, sc_vec3(3, 0, 3));
    ck_assert_uint_eq(rig->redraws, redraws);
    slide(rig, sc_vec3(5, 0, 3));
    ck_assert_uint_eq(rig->redraws, redraws + 1);
    sc_toolbox_leave(rig->toolbox);
    ck_assert_uint_eq(rig->redraws, redraws + 2);
    g_autoptr(ScOverlay) overlay = overlay_of(rig);
    ck_assert_uint_eq(overlay->ghosts->len + overlay->lines->len, 0);
}
END_TEST

START_TEST(options_are_kept_usable)
{
    g_autoptr(Rig) rig = rig_new(kit_level(1), "place");
    SET_OPTION(rig, snap, true);
    ck_assert_uint_eq(rig->option_changes, 0);
    SET_OPTION(rig, grid_step, 0);
    SET_OPTION(rig, quarter_turns, -1);
    SET_OPTION(rig, piece, KIT_WALL);
    ScEdit *edit = sc_document_edit(rig->document, "Remove");
    sc_edit_remove_piece(edit, KIT_WALL);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    const ScToolOptions options = sc_toolbox_options(rig->toolbox);
    ck_assert_float_gt(options.grid_step, 0);
    ck_assert_int_eq(options.quarter_turns, 3);
    ck_assert_uint_eq(options.piece, SC_NO_ID);
    ck_assert_uint_eq(rig->option_changes, 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_gesture_is_one_step, 0, TOOL_COUNT);
    tcase_add_loop_test(tests, escape_or_another_tool_rolls_it_back, 0, 2 * TOOL_COUNT);
    tcase_add_loop_test(tests, undo_in_a_gesture_ends_it, 0, OBJECT_TOOL);
    tcase_add_loop_test(tests, a_reset_in_a_gesture_ends_it, 0, TOOL_COUNT);
    tcase_add_loop_test(tests, an_edit_that_arrives_in_a_gesture_is_not_lost, 0, TOOL_COUNT);
    tcase_add_test(tests, a_listener_may_cancel_a_gesture);
    tcase_add_test(tests, a_toolbox_that_goes_takes_its_gesture_with_it);
    tcase_add_test(tests, a_move_that_shows_nothing_new_asks_for_no_redraw);
    tcase_add_test(tests, options_are_kept_usable);
}
