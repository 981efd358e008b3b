/* The Effects panel and walk mode in the real window. */
#include "app/window/driver.h"

static const char *readout(void)
{
    return gtk_label_get_text(GTK_LABEL(widget("walk-readout")));
}

START_TEST(previews_an_actor_and_walks_through_a_door)
{
    ScLevel *level =
        level_from("'zones': [{'name': 'Yard', 'start': true, 'target': [4.5, 0, 4.5]},"
                   " {'name': 'Hall', 'trigger': [4, 0, 3], 'target': [1, 0, 7], 'music': 'Cave'}],"
                   "'objects': [{'class': 'Door', 'position': [4.5, 0, 3.5]}]");
    put_box(level, sc_vec3(4, -1, 4), sc_vec3(8, 1, 8));
    open_window_on(level, "yard.sconce");
    ScStage *stage = the_workspace()->stage;
    raise_panel("effects");
    click("effects/place-actor");
    click_at(sc_vec3(6, 0, 6));
    const vec3s feet = sc_actor_footing(sc_take_actor(sc_stage_take(stage))).stance.position;
    ck_assert_float_lt(glms_vec3_distance(feet, sc_vec3(6, 0, 6)), 0.2);
    click("effects/step");
    ck_assert_double_eq_tol(sc_take_time(sc_stage_take(stage)), 16.67, 0.01);
    enter("effects/trail/alpha/ScEntry", "99");
    ck_assert_int_eq(sc_effects_trail_for(sc_level_effects(the_level()), "light")->alpha, 99);

    point_at(sc_vec3(2, 0, 2));
    xdotool("key F5");
    wait_until(strstr(readout(), "Zone: Yard") != NULL);
    xdotool("key 7 e");
    wait_until(strstr(readout(), "Zone: Hall\nMusic: Cave") != NULL);
    press("Escape");
    ck_assert_ptr_null(find_widget("walk-readout"));
    ck_assert_int_eq(sc_toolbox_tool(the_workspace()->toolbox), SC_TOOL_SELECT);
    ck_assert_uint_eq(undo_steps(), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, previews_an_actor_and_walks_through_a_door);
}
