/* Painting and subdividing in the real window. */
#include "app/problems/checker.h"
#include "app/window/driver.h"
#include "model/level/level-query.h"

static ScPaintOptions paint_options(void)
{
    return sc_toolbox_options(sc_workspace_toolbox(the_workspace())).paint;
}

static const ScTile *first_of(ScKind kind)
{
    return sc_tile_or_brush(sc_level_at(the_level(), kind, 0));
}

static bool shows_paint(void)
{
    gboolean shown = FALSE;
    g_object_get(the_viewport(), "paint", &shown, NULL);
    return shown;
}

START_TEST(paints_with_the_panels_options)
{
    ScLevel *level = level_from("'zones': [{'start': true}, {'id': 9, 'facing': 0}]");
    put_box(level, sc_vec3(4, -1, 4), sc_vec3(8, 1, 8));
    open_window_on(level, "floor.sconce");
    point_at(sc_vec3(4, 0, 4));
    press("v bracketright");
    ck_assert_float_eq(paint_options().radius, 2.5F);
    click("paint/swatch#5");
    ck_assert(sc_color_equal(paint_options().color, sc_level_palette(the_level())->colors[5]));
    enter("paint/strength/ScEntry", "0.75");
    ck_assert_float_eq(paint_options().strength, 0.75F);

    click("paint/show-paint");
    ck_assert(!shows_paint());
    drag(sc_vec3(2, 0, 4), sc_vec3(6, 0, 4));
    ck_assert(shows_paint());
    ck_assert_ptr_nonnull(first_of(SC_KIND_BRUSH)->paint_color);
    click("paint/mode-darken");
    click_at(sc_vec3(4, 0, 4));
    ck_assert_ptr_nonnull(first_of(SC_KIND_BRUSH)->paint_gain);
    click("paint/clear-all");
    ck_assert(!sc_tile_is_painted(first_of(SC_KIND_BRUSH)));
    ck_assert_uint_eq(undo_steps(), 3);

    point_at(sc_vec3(4, 0, 4));
    press("1");
    ck_assert_ptr_nonnull(find_widget("palette"));

    /* With another tool, the brackets turn a zone again. */
    const ScKey key = {SC_KIND_ZONE, 9};
    sc_selection_change(sc_workspace_selection(the_workspace()), SC_SELECT_REPLACE, &key, 1);
    press("bracketright");
    ck_assert_float_eq(paint_options().radius, 2.5F);
    ck_assert_float_gt(sc_zone_cast(sc_level_find(the_level(), key))->facing, 0);
}
END_TEST

START_TEST(a_pick_that_is_taken_back_leaves_the_mode)
{
    open_window(NULL);
    press("v");
    click("paint/mode-darken");
    const ScColor before = paint_options().color;
    click("paint/GtkMenuButton");
    drag_across("GtkColorPlane", 0.2, 0.8);
    ck_assert_int_eq(paint_options().mode, SC_PAINT_COLOR);
    press("Escape");
    ck_assert(sc_color_equal(paint_options().color, before));
    ck_assert_int_eq(paint_options().mode, SC_PAINT_DARKEN);
}
END_TEST

static void open_coarse_floor(void)
{
    ScLevel *level = level_from("'bake': {'quality': 'classic'}, 'zones': [{'start': true}], "
                                "'lights': [{'position': [4, 1, 4], 'falloff_radius': 3}]");
    put_tile(level, put_square_mesh(level, 8, SC_NO_ID), sc_vec3(0, 0, 0));
    open_window_on(level, "coarse.sconce");
}

START_TEST(subdivides_from_the_dialog_and_as_a_fix)
{
    open_coarse_floor();
    gtk_widget_activate_action(GTK_WIDGET(the_window()), "win.subdivide", NULL);
    wait_until(gtk_window_is_active(GTK_WINDOW(gtk_widget_get_root(widget("budget")))));
    type_text("50");
    press("Return");
    wait_until(undo_steps() > 0);
    settle();
    const size_t triangles = sc_level_counts(the_level()).triangles;
    ck_assert(triangles == 2 + 50 || triangles == 2 + 49);
    ck_assert_ptr_nonnull(first_of(SC_KIND_TILE)->light);
    ck_assert_uint_eq(undo_steps(), 1);

    press("ctrl+z");
    raise_panel("problems");
    wait_until(sc_checker_is_current(the_workspace()));
    click("mesh-coarse/fix");
    wait_until(find_widget("mesh-coarse") == NULL);
    ck_assert_uint_gt(sc_level_counts(the_level()).triangles, triangles);
    ck_assert_uint_eq(undo_steps(), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, paints_with_the_panels_options);
    tcase_add_test(tests, a_pick_that_is_taken_back_leaves_the_mode);
    tcase_add_test(tests, subdivides_from_the_dialog_and_as_a_fix);
}
