/* Panes, their views, the height cut, and framing indoors. */
#include "app/window/driver.h"
#include "model/level/level-query.h"

static ScView view(void)
{
    return sc_viewport_view(the_viewport());
}

static bool is_on(const char *action)
{
    g_autoptr(GVariant) state =
        g_action_group_get_action_state(G_ACTION_GROUP(the_window()), action);
    return g_variant_get_boolean(state);
}

/* Of four, in reading order. */
static void enter_pane(int index)
{
    GtkWidget *viewport = widget("viewport");
    move_to(viewport, gtk_widget_get_width(viewport) * (index % 2 == 0 ? 0.25 : 0.75),
            gtk_widget_get_height(viewport) * (index < 2 ? 0.25 : 0.75));
    settle();
}

static ScId selected_id(void)
{
    const ScSelection *selection = sc_workspace_selection(the_workspace());
    ck_assert_uint_eq(sc_selection_count(selection), 1);
    return sc_selection_keys(selection)[0].id;
}

/* Brushes: the floor, a crate in the middle, and a roof from 3 up. */
static void open_hut(void)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(10, -1, 10), sc_vec3(12, 1, 12));
    put_box(level, sc_vec3(10, 0, 10), sc_vec3(2, 2, 2));
    put_box(level, sc_vec3(10, 3, 10), sc_vec3(12, 1, 12));
    open_window_on(level, "hut.sconce");
}

START_TEST(each_pane_has_its_own_camera_and_options)
{
    open_hut();
    press("alt+4");
    enter_pane(1);
    assert_vec3(view().forward, 0, -1, 0);
    ck_assert(is_on("top-view"));
    press("z");
    enter_pane(3);
    assert_vec3(view().forward, -1, 0, 0);
    ck_assert(is_on("side-view") && is_on("x-ray") && !is_on("top-view") && !is_on("wireframe"));
    const vec3s pivot = view().pivot;
    xdotool("mousedown 3 mousemove_relative 0 40 mouseup 3");
    settle();
    assert_vec3(view().forward, -1, 0, 0);
    ck_assert_float_gt(view().pivot.y, pivot.y);
    enter_pane(0);
    ck_assert(!view().orthographic && !is_on("x-ray"));
    press("shift+t");
    assert_vec3(view().forward, 0, 0, -1);
    press("shift+t");
    ck_assert(!view().orthographic);
    enter_pane(1);
    ck_assert(is_on("wireframe"));

    press("ctrl+q");
    wait_until(the_window() == NULL);
    open_window(NULL);
    ck_assert_ptr_nonnull(find_widget("pane-menu#3"));
}
END_TEST

START_TEST(a_thing_is_dragged_in_the_front_pane)
{
    open_hut();
    press("alt+4");
    enter_pane(2);
    click_at(sc_vec3(10, 1, 10));
    ck_assert_uint_eq(selected_id(), 2);
    drag(sc_vec3(10.5F, 0.5F, 10), sc_vec3(13.5F, 1.5F, 10));
    const ScRecord *crate = sc_level_at(the_level(), SC_KIND_BRUSH, 1);
    assert_vec3(sc_placed_cast(crate)->transform.position, 13, 1, 10);
}
END_TEST

START_TEST(the_height_cut_lets_a_click_through_the_roof)
{
    open_hut();
    press("t alt+c");
    ck_assert_str_eq(gtk_editable_get_text(GTK_EDITABLE(widget("cut-height"))), "2");
    press("alt+Page_Up");
    click_at(sc_vec3(10, 2, 10));
    ck_assert_uint_eq(selected_id(), 2);
    enter("cut-height", "5");
    click_at(sc_vec3(7, 4, 7));
    ck_assert_uint_eq(selected_id(), 3);
    click("cut-bar/GtkButton");
    ck_assert(!view().cut);
    ck_assert_uint_eq(undo_steps(), 0);
}
END_TEST

START_TEST(framing_goes_under_the_roof)
{
    open_hut();
    sc_selection_change(sc_workspace_selection(the_workspace()), SC_SELECT_REPLACE,
                        &(ScKey){SC_KIND_BRUSH, 2}, 1);
    press("f");
    ck_assert_float_lt(view().eye.y, 3);
    ck_assert_float_gt(view().eye.y, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, each_pane_has_its_own_camera_and_options);
    tcase_add_test(tests, a_thing_is_dragged_in_the_front_pane);
    tcase_add_test(tests, the_height_cut_lets_a_click_through_the_roof);
    tcase_add_test(tests, framing_goes_under_the_roof);
}
