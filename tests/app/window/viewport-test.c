/* Building and looking around in the real viewport, on each kind of display, and the dock. */
#include "app/window/driver.h"
#include "model/level/level-query.h"

#include <glib/gstdio.h>

static ScView view(void)
{
    return sc_viewport_view(the_viewport());
}

static const char *const displays[][2] = {
    {"GDK_SCALE", "1"},
    {"GDK_DEBUG", "gl-gles"},
    {"GDK_SCALE", "2"},
};

START_TEST(a_brush_goes_where_it_is_dragged)
{
    g_unsetenv("GSK_RENDERER");
    g_setenv(displays[_i][0], displays[_i][1], TRUE);
    open_window(NULL);
    ck_assert_ptr_null(find_widget("no-gl"));
    /* At scale 2 the screen is small. */
    press("F9 ctrl+F9 7");
    drag(sc_vec3(29.3F, 0, 30.3F), sc_vec3(31.7F, 0, 31.7F));
    const ScBounds box = sc_level_bounds(the_level());
    assert_vec3(box.min, 29, 0, 30);
    ck_assert_float_eq(box.max.x, 32);
    ck_assert_float_eq(box.max.z, 32);
    ck_assert_uint_eq(undo_steps(), 1);
}
END_TEST

/* With and without a roof. */
START_TEST(the_camera_goes_to_the_start_on_request_and_under_a_roof)
{
    ScLevel *level = level_from("'zones': [{'start': true, 'target': [2, 1, 3], 'facing': 90}]");
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(12, 1, 12));
    if (_i == 1)
        put_box(level, sc_vec3(0, 4, 0), sc_vec3(12, 1, 12));
    open_window_on(level, "hall.sconce");
    const vec3s eye = sc_vec3(2, 2.5F, 3);
    ck_assert_int_eq(glms_vec3_distance(view().eye, eye) < 0.01F, _i == 1);
    press("Home");
    ck_assert_float_gt(glms_vec3_distance(view().eye, eye), 5);
    press("End");
    const ScView there = view();
    ck_assert_float_lt(glms_vec3_distance(there.eye, eye), 0.01F);
    const ScRay ahead = sc_view_ray(&there, (vec2s){{there.width / 2.0F, there.height / 2.0F}});
    ck_assert_float_gt(ahead.direction.x, 0.99F);
    /* Everything is framed from above the roof, and not edge-on. */
    press("Home");
    ck_assert_float_gt(view().eye.y, 5);
    sc_viewport_look(SC_VIEWPORT(widget("viewport")), eye, sc_vec3(6, 4, 6));
    press("Home");
    ck_assert_float_gt(view().eye.y, 5);
}
END_TEST

/* As in an imported scene with a house in its middle. */
START_TEST(a_start_that_was_never_placed_does_not_draw_the_camera_indoors)
{
    ScLevel *level = level_from("'zones': [{'start': true}]");
    put_box(level, sc_vec3(-3, -1, -3), sc_vec3(6, 1, 6));
    put_box(level, sc_vec3(-3, 3, -3), sc_vec3(6, 1, 6));
    open_window_on(level, "house.sconce");
    ck_assert_float_gt(view().eye.y, 4);
}
END_TEST

START_TEST(without_gl_there_is_a_message_and_the_rest_works)
{
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
    g_setenv("GDK_DISABLE", "gl", TRUE);
    g_autofree char *example = source_path("data/examples/village.sconce");
    open_window(example);
    ck_assert_ptr_nonnull(find_widget("no-gl"));
    press("ctrl+a Delete");
    ck_assert_uint_eq(sc_level_count_placed(the_level(), SC_KIND_TILE), 0);
}
END_TEST

START_TEST(pieces_are_laid_from_a_folder_and_pasted_into_another_level)
{
    ck_assert_int_eq(g_mkdir("kit", 0700), 0);
    ck_assert(g_file_set_contents("kit/slab.obj",
                                  "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n", -1, NULL));
    open_window(NULL);
    press("ctrl+shift+p");
    choose_file("kit");
    click("palette/slab");
    ck_assert_ptr_nonnull(gtk_image_get_paintable(GTK_IMAGE(widget("pieces/GtkImage"))));
    click("fill");
    drag(sc_vec3(29, 0, 29), sc_vec3(33, 0, 31));
    ck_assert_uint_eq(count_of(SC_KIND_TILE), 6);

    press("ctrl+a ctrl+c ctrl+n");
    answer("Save Changes?", "Discard");
    point_at(sc_vec3(34, 0, 34));
    press("ctrl+v");
    wait_until(count_of(SC_KIND_TILE) == 6);
    assert_vec3(sc_bounds_center(sc_level_bounds(the_level())), 34, 0, 34);
}
END_TEST

static void assert_stays_under(vec3s place, vec2s pixel)
{
    const ScView now = view();
    vec2s seen;
    ck_assert(sc_view_project(&now, place, &seen));
    ck_assert_float_lt(glms_vec2_distance(seen, pixel), 3);
}

START_TEST(the_camera_follows_the_mouse_and_rests_otherwise)
{
    open_window(NULL);
    press("2"); /* a tool sends the welcome away */
    const vec3s place = sc_vec3(36, 0, 30);
    const ScView first = view();
    vec2s pixel;
    sc_view_project(&first, place, &pixel);
    point_at(place);
    xdotool("click 4 click 4");
    settle();
    ck_assert_float_lt(glms_vec3_distance(view().eye, place), glms_vec3_distance(first.eye, place));
    assert_stays_under(place, pixel);

    xdotool("mousedown 2 mousemove_relative -- -80 40 mouseup 2");
    settle();
    assert_stays_under(place, (vec2s){{pixel.x - 80, pixel.y + 40}});

    xdotool("mousedown 3 mousemove_relative 0 60 mouseup 3");
    settle();
    ck_assert_float_lt(view().forward.y, first.forward.y);

    const float height = view().eye.y;
    xdotool("keydown e");
    wait_until(view().eye.y > height + 1);
    xdotool("keyup e");
    press("t");
    assert_vec3(view().forward, 0, -1, 0);

    point_at(sc_vec3(view().eye.x, 0, view().eye.z));
    const guint drawn = sc_viewport_frames_drawn(the_viewport());
    xdotool("mousemove_relative 30 30");
    settle();
    type_text("j,");
    ck_assert_uint_eq(sc_viewport_frames_drawn(the_viewport()), drawn);
}
END_TEST

START_TEST(the_layout_is_remembered)
{
    open_window(NULL);
    click("close-panel");
    raise_panel("history");
    g_object_set(widget("ScDock"), "start-width", 333, NULL);
    press("ctrl+q");
    wait_until(the_window() == NULL);

    open_window(NULL);
    ck_assert_ptr_null(find_widget("palette"));
    ck_assert_int_gt(gtk_widget_get_width(widget("history")), 320);
    click("View");
    click("Reset Layout");
    ck_assert_ptr_nonnull(find_widget("palette"));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_loop_test(tests, a_brush_goes_where_it_is_dragged, 0, G_N_ELEMENTS(displays));
    tcase_add_loop_test(tests, the_camera_goes_to_the_start_on_request_and_under_a_roof, 0, 2);
    tcase_add_test(tests, a_start_that_was_never_placed_does_not_draw_the_camera_indoors);
    tcase_add_test(tests, without_gl_there_is_a_message_and_the_rest_works);
    tcase_add_test(tests, pieces_are_laid_from_a_folder_and_pasted_into_another_level);
    tcase_add_test(tests, the_camera_follows_the_mouse_and_rests_otherwise);
    tcase_add_test(tests, the_layout_is_remembered);
}
