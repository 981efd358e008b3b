/* Terrain in the window: its tools' options, its part of the Inspector, and height maps. */
#include "app/window/driver.h"
#include "model/terrain/field.h"

static const ScTerrain *last_terrain(void)
{
    return sc_terrain_cast(
        sc_level_at(the_level(), SC_KIND_TERRAIN, count_of(SC_KIND_TERRAIN) - 1));
}

START_TEST(the_tool_bar_and_the_inspector_shape_it)
{
    open_window_on(level_from("'materials': [{'id': 1}], 'terrains': [{'columns': 9, 'rows': 9,"
                              "'materials': [{'material': 1}]}]"),
                   "ground.sconce");
    click("tool-terrain");
    ck_assert_ptr_null(find_widget("terrain-spacing"));
    click("sculpt-lower");
    enter("sculpt-strength", "1");
    click_at(sc_vec3(4, 0, 4));
    ck_assert_float_eq_tol(sc_terrain_height(last_terrain(), 4, 4), -0.4F, 0.01F);

    click("tool-select");
    click_at(sc_vec3(7, 0, 7));
    enter("columns", "11");
    click("double-detail");
    sc_document_wait(sc_workspace_document(the_workspace()));
    ck_assert(last_terrain()->columns == 21 && last_terrain()->rows == 17);
    ck_assert_float_eq_tol(sc_terrain_height(last_terrain(), 8, 8), -0.4F, 0.01F);
    enter("terrain-texture-size", "8");
    ck_assert_float_eq(sc_terrain_slot(last_terrain(), 0)->texture_size, 8);
    ck_assert_uint_eq(undo_steps(), 4);
}
END_TEST

START_TEST(a_height_map_becomes_a_level_or_joins_one)
{
    static const uint16_t heights[] = {0, 0, 0, UINT16_MAX};
    ck_assert(g_file_set_contents("hill.r16", (const char *)heights, sizeof heights, NULL));
    open_window(NULL);
    for (guint count = 1; count <= 2; count++) {
        press("ctrl+i");
        choose_file("hill.r16");
        widget("height-of-white");
        if (count == 2)
            click("add");
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(widget("height-of-white")), 3 * count);
        answer("Import “hill.r16”", "Import");
        settle();
        sc_document_wait(sc_workspace_document(the_workspace()));
        ck_assert_uint_eq(count_of(SC_KIND_TERRAIN), count);
        assert_vec3(sc_terrain_vertex(last_terrain(), 1, 1), 1, 3 * count, 1);
    }
    ck_assert_uint_eq(count_of(SC_KIND_MATERIAL), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, the_tool_bar_and_the_inspector_shape_it);
    tcase_add_test(tests, a_height_map_becomes_a_level_or_joins_one);
}
