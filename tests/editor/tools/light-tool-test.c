/* The light tool, and lights under the other tools and commands. */
#include "editor/edits/commands.h"
#include "support/rig.h"

/* A floor at height 1, with a wall whose south face is at z = -5. */
static Rig *in_a_yard(const char *tool, const char *lights)
{
    g_autofree char *members = g_strdup_printf("'lights': [%s]", lights);
    ScLevel *level = level_from(members);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(30, 1, 30));
    put_box(level, sc_vec3(0, 1, -6), sc_vec3(30, 6, 2));
    Rig *rig = rig_new(level, tool);
    SET_OPTION(rig, markers, true);
    return rig;
}

#define RED_LAMP                                                                                   \
    "{'position': [2, 2, 3], 'color': '#ff0000', 'full_radius': 2, 'falloff_radius': 4}"

static const ScLight *light(const Rig *rig, ScId id)
{
    return sc_light_cast(sc_level_find(level_of(rig), (ScKey){SC_KIND_LIGHT, id}));
}

START_TEST(a_click_puts_a_preset_one_cell_off_the_surface)
{
    g_autoptr(Rig) rig = in_a_yard("light", "");
    click(rig, sc_vec3(2, 1, 3));
    assert_vec3(light(rig, 1)->position, 2, 2, 3);
    assert_rgb(light(rig, 1)->color, 0xff, 0x90, 0x40);
    ck_assert(light(rig, 1)->type == SC_LIGHT_POINT && light(rig, 1)->flicker);

    SET_OPTION(rig, lamp, SC_LAMP_MAGIC);
    click(rig, sc_vec3(-4, 3, -5));
    assert_vec3(light(rig, 2)->position, -4, 3, -4);
    ck_assert_str_eq(light(rig, 2)->record.name, "Magic");
    assert_selected(rig, "l2");
    assert_steps(rig, "Add Light|Add Light");
}
END_TEST

START_TEST(a_drag_sets_the_radius_while_it_goes_on)
{
    g_autoptr(Rig) rig = in_a_yard("light", "");
    press(rig, sc_vec3(2, 1, 3));
    slide(rig, sc_vec3(4, 1, 5)); /* 2 along, 2 across and 1 down */
    ck_assert_float_eq(light(rig, 1)->falloff_radius, 3);
    ck_assert_float_eq_tol(light(rig, 1)->full_radius, 0.6, 1e-6);
    assert_hint(rig, "Radius 3 cells");
    release(rig);

    drag(rig, sc_vec3(2, 2, 3), sc_vec3(10, 2, 3));
    ck_assert_uint_eq(count_of(rig, SC_KIND_LIGHT), 1);
    ck_assert_float_eq(light(rig, 1)->falloff_radius, 8);
    assert_steps(rig, "Add Light|Set Light Radius");
}
END_TEST

START_TEST(a_light_is_picked_moved_copied_and_deleted)
{
    g_autoptr(Rig) rig = in_a_yard("select", RED_LAMP);
    click(rig, sc_vec3(2, 2, 3));
    assert_selected(rig, "l1");
    assert_bounds(lines_bounds(rig, (ScRgba){255, 0, 0}), -2, -2, -1, 6, 6, 7);
    drag(rig, sc_vec3(2, 2, 3), sc_vec3(5, 2, 4));
    key(rig, SC_KEY_RAISE);
    assert_vec3(light(rig, 1)->position, 5, 3, 4);

    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    assert_vec3(light(rig, 2)->position, 6, 3, 4);
    g_autoptr(ScLevel) copied = sc_copy_selection(rig->document);
    ck_assert(sc_paste(rig->document, copied, &(vec3s){{-3, 2, 0}}, 1, NULL));
    assert_vec3(light(rig, 3)->position, -3, 2, 0);

    drag(rig, sc_vec3(3.5F, 3, 2), sc_vec3(9, 3, 6));
    assert_selected(rig, "l1 l2");
    ck_assert(sc_delete_selection(rig->document, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_LIGHT), 1);
}
END_TEST

START_TEST(a_marker_that_does_not_show_is_not_picked)
{
    g_autoptr(Rig) rig = in_a_yard("select", RED_LAMP ", {'position': [0, 2, -8]}");
    click(rig, sc_vec3(0, 2, -8));
    assert_selected(rig, "b2");
    SET_OPTION(rig, markers, false);
    click(rig, sc_vec3(2, 2, 3));
    assert_selected(rig, "b1");
}
END_TEST

START_TEST(a_directional_light_is_an_arrow_over_the_middle)
{
    g_autoptr(Rig) rig = in_a_yard(
        "select", "{'type': 'directional', 'azimuth': 90, 'elevation': 0, 'color': '#00ff00'}");
    /* The level's diagonal is 43 cells. */
    assert_bounds(lines_bounds(rig, (ScRgba){0, 255, 0}), 0.516F, 7, 0, 3.096F, 7, 0);
    click(rig, sc_vec3(2, 7, 0));
    assert_selected(rig, "l1");
}
END_TEST

START_TEST(the_first_directional_light_is_the_sun_of_the_bake)
{
    g_autoptr(Rig) rig = rig_new(level_from("'bake': {'sun_azimuth': 300, 'sun_elevation': 20,"
                                            " 'sun_strength': 0.8, 'sun_color': '#ff6400'}"),
                                 "select");
    ck_assert(sc_add_directional_light(rig->document, NULL));
    ck_assert(light(rig, 1)->azimuth == 300 && light(rig, 1)->elevation == 20);
    assert_rgb(light(rig, 1)->color, 102, 40, 0);
    ck_assert(sc_add_directional_light(rig->document, NULL));
    ck_assert_float_eq(light(rig, 2)->azimuth, 60);
}
END_TEST

START_TEST(a_spot_is_put_and_aimed_in_one_drag)
{
    g_autoptr(Rig) rig = in_a_yard("light", "");
    SET_OPTION(rig, light_mode, SC_LIGHT_TOOL_SPOT);
    click(rig, sc_vec3(-6, 1, 3));
    assert_vec3(light(rig, 1)->position, -6, 3.5F, 3);
    ck_assert(light(rig, 1)->type == SC_LIGHT_SPOT && light(rig, 1)->elevation == 90);
    drag(rig, sc_vec3(2, 1, 3), sc_vec3(4.5F, 1, 3));
    assert_vec3(sc_light_source(light(rig, 2)).to_light, -GLM_SQRT1_2f, GLM_SQRT1_2f, 0);
    assert_steps(rig, "Add Light|Add Light");
}
END_TEST

START_TEST(a_spots_handles_aim_it_and_set_its_cone)
{
    g_autoptr(Rig) rig = in_a_yard("select", "{'type': 'spot', 'position': [0, 5, 0], 'elevation': "
                                             "90, 'cone': [30, 45], 'falloff_radius': 8}");
    select_one(rig, SC_KIND_LIGHT, 1);
    rig->pointer.view = view_from(sc_vec3(0, 24, 20), glms_vec3_zero());
    /* The outer rim is 4 cells from the target, and takes the inner one with it. */
    hover(rig, sc_vec3(4, 1, 0));
    assert_hint(rig, "how wide the spot is");
    drag(rig, sc_vec3(4, 1, 0), sc_vec3(4 * tanf(glm_rad(25)), 1, 0));
    ck_assert(light(rig, 1)->cone[0] == 25 && light(rig, 1)->cone[1] == 25);

    drag(rig, sc_vec3(0, 1, 0), sc_vec3(0, 5, -5));
    assert_vec3(sc_light_source(light(rig, 1)).to_light, 0, 0, 1);
    ck_assert_float_eq(light(rig, 1)->falloff_radius, 8);
    drag(rig, sc_vec3(0, 5, -5), sc_vec3(9, 5, -5));
    ck_assert_float_eq(light(rig, 1)->falloff_radius, 16);
    assert_steps(rig, "Change Cone|Aim Spot|Aim Spot");
}
END_TEST

static const ScTransform *area_box(const Rig *rig, ScId id)
{
    const ScRecord *area = sc_level_find(level_of(rig), (ScKey){SC_KIND_LIGHT_AREA, id});
    return &sc_light_area_cast(area)->placed.transform;
}

START_TEST(an_area_is_drawn_resized_moved_and_copied)
{
    g_autoptr(Rig) rig = in_a_yard("light", "");
    SET_OPTION(rig, light_mode, SC_LIGHT_TOOL_AREA);
    drag(rig, sc_vec3(0.5F, 1, 0.5F), sc_vec3(5.5F, 1, 3.5F));
    assert_vec3(area_box(rig, 1)->position, 3, 1, 2);
    assert_vec3(area_box(rig, 1)->scale, 6, 4, 4);
    drag(rig, sc_vec3(6, 3, 2), sc_vec3(8, 3, 2));
    drag(rig, sc_vec3(4, 1, 2), sc_vec3(4, 0, 2));
    assert_vec3(area_box(rig, 1)->position, 4, 0, 2);
    assert_vec3(area_box(rig, 1)->scale, 8, 5, 4);

    sc_toolbox_set_tool(rig->toolbox, "select");
    sc_selection_clear(sc_document_selection(rig->document));
    click(rig, sc_vec3(2, 5, 4));
    drag(rig, sc_vec3(2, 5, 4), sc_vec3(-1, 5, 4));
    assert_vec3(area_box(rig, 1)->position, 1, 0, 2);
    g_autoptr(ScLevel) copied = sc_copy_selection(rig->document);
    ck_assert(sc_paste(rig->document, copied, &(vec3s){{-8, 1, 0}}, 1, NULL));
    assert_vec3(area_box(rig, 2)->position, -8, 1, 0);
}
END_TEST

START_TEST(an_area_is_added_around_the_selection)
{
    g_autoptr(Rig) rig = in_a_yard("select", "");
    select_one(rig, SC_KIND_BRUSH, 2);
    ck_assert(sc_add_light_area(rig->document, glms_vec3_zero(), NULL));
    assert_vec3(area_box(rig, 1)->position, 0, 1, -6);
    assert_vec3(area_box(rig, 1)->scale, 30, 6, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_spot_is_put_and_aimed_in_one_drag);
    tcase_add_test(tests, a_spots_handles_aim_it_and_set_its_cone);
    tcase_add_test(tests, an_area_is_drawn_resized_moved_and_copied);
    tcase_add_test(tests, an_area_is_added_around_the_selection);
    tcase_add_test(tests, a_click_puts_a_preset_one_cell_off_the_surface);
    tcase_add_test(tests, a_drag_sets_the_radius_while_it_goes_on);
    tcase_add_test(tests, a_light_is_picked_moved_copied_and_deleted);
    tcase_add_test(tests, a_marker_that_does_not_show_is_not_picked);
    tcase_add_test(tests, a_directional_light_is_an_arrow_over_the_middle);
    tcase_add_test(tests, the_first_directional_light_is_the_sun_of_the_bake);
}
