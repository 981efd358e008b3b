/* The Effects panel and walk mode in the real window. */
#include "app/window/driver.h"

static const char *readout(void)
{
    return gtk_label_get_text(GTK_LABEL(widget("walk-readout")));
}

static guint64 triangles_shown(void)
{
    const char *line = strstr(readout(), "Triangles: ");
    guint64 count = 0;
    for (const char *each = line != NULL ? line : ""; *each != '\0' && *each != '\n'; each++)
        count = g_ascii_isdigit(*each) ? 10 * count + g_ascii_digit_value(*each) : count;
    return count;
}

START_TEST(previews_an_actor_and_walks_through_a_door)
{
    ScLevel *level =
        level_from("'zones': [{'name': 'Yard', 'start': true, 'target': [4.5, 0, 4.5]},"
                   " {'name': 'Hall', 'trigger': [4, 0, 3], 'target': [1, 0, 7], 'music': 'Cave'}],"
                   "'objects': [{'class': 'Door', 'position': [4.5, 0, 3.5]}]");
    put_box(level, sc_vec3(4, -1, 4), sc_vec3(8, 1, 8));
    open_window_on(level, "yard.sconce");
    ScActorPreview *actor_preview = sc_workspace_actor_preview(the_workspace());
    raise_panel("effects");
    click("effects/place-actor");
    click_at(sc_vec3(6, 0, 6));
    const vec3s feet =
        sc_actor_surroundings(sc_playback_actor(sc_actor_preview_playback(actor_preview)))
            .stance.position;
    ck_assert_float_lt(glms_vec3_distance(feet, sc_vec3(6, 0, 6)), 0.2);
    click("effects/step");
    ck_assert_double_eq_tol(sc_playback_time(sc_actor_preview_playback(actor_preview)), 16.67,
                            0.01);
    enter("effects/trail/alpha/ScEntry", "99");
    ck_assert_int_eq(sc_effects_trail_for(sc_level_effects(the_level()), "light")->alpha, 99);

    point_at(sc_vec3(2, 0, 2));
    xdotool("key F5");
    wait_until(strstr(readout(), "Zone: Yard") != NULL);
    ck_assert_ptr_nonnull(strstr(readout(), "\nPress E for “Door 1”"));
    xdotool("key 7 e");
    wait_until(strstr(readout(), "Zone: Hall\nMusic: Cave") != NULL);
    ck_assert_ptr_null(strstr(readout(), "Press E"));
    press("Escape");
    ck_assert_ptr_null(find_widget("walk-readout"));
    ck_assert_str_eq(sc_toolbox_tool(sc_workspace_toolbox(the_workspace()))->id, "select");
    ck_assert_uint_eq(undo_steps(), 1);
}
END_TEST

START_TEST(a_walk_draws_the_regions_of_the_cameras_cell)
{
    /* Three boxes in a row, one in each region. The camera starts in region 0, and the player in 1.
     */
    ScLevel *level = level_from(
        "'grid': {'width': 1, 'height': 9}, 'effects': {'cloak': false},"
        "'regions': {'cells': ['2', '2', '2', '1', '1', '1', '0', '0', '0'], 'masks': [3, 7, 4]},"
        "'zones': [{'start': true, 'target': [0.5, 0, 4.5], 'fog_mode': 'none'},"
        " {'trigger': [0, 0, 3], 'target': [0.5, 0, 1], 'fog_mode': 'none'}],"
        "'objects': [{'class': 'Door', 'position': [0.5, 0, 3.5]}],"
        "'brushes': [{'position': [0.5, -1, 1.5], 'size': [1, 1, 3], 'max_edge': 9},"
        " {'position': [0.5, -1, 4.5], 'size': [1, 1, 3], 'max_edge': 9},"
        " {'position': [0.5, -1, 7.5], 'size': [1, 1, 3], 'max_edge': 9}]");
    open_window_on(level, "row.sconce");
    point_at(sc_vec3(0.5, 0, 4.5));
    xdotool("key F5");
    wait_until(strstr(readout(), "Region: 0") != NULL && triangles_shown() > 0);
    const guint64 actor_and_two_boxes = triangles_shown();
    xdotool("key e");
    /* The third box has no face against the second. */
    wait_until(strstr(readout(), "Region: 1") != NULL &&
               triangles_shown() == actor_and_two_boxes + 10);
    press("Escape");
}
END_TEST

START_TEST(the_levels_actor_is_read_when_it_opens)
{
    g_free(scratch_file("club.obj", "v 0 0 0\nv 0 1 0\nv 0.1 0 0\nf 1 2 3\n"));
    g_autofree char *club = scratch_path("club.obj");
    g_autofree char *members = g_strdup_printf("'effects': {'parts': [{'source': '%s'}]}", club);
    open_window_on(level_from(members), "armed.sconce");
    ScActorPreview *actor_preview = sc_workspace_actor_preview(the_workspace());
    const guint own_parts = sc_actor_preview_assets(actor_preview)->plain->parts->len;
    ck_assert_uint_eq(sc_actor_preview_character(actor_preview)->parts->len, own_parts + 1);
    raise_panel("effects");
    click("effects/detach");
    ck_assert_uint_eq(sc_actor_preview_character(actor_preview)->parts->len, own_parts);
    press("ctrl+z");
    ck_assert_uint_eq(sc_actor_preview_character(actor_preview)->parts->len, own_parts + 1);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, previews_an_actor_and_walks_through_a_door);
    tcase_add_test(tests, a_walk_draws_the_regions_of_the_cameras_cell);
    tcase_add_test(tests, the_levels_actor_is_read_when_it_opens);
}
