/* Prefabs, and splitting a piece, in the real window. */
#include "app/window/driver.h"
#include "model/level/level-query.h"

#define DOORWAY_OBJ "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\no Frame\nf 1 2 3\no Door\nf 1 3 4\n"

static void choose_from_menu(vec3s place, const char *item)
{
    point_at(place);
    xdotool("click 3");
    click(item);
}

static void open_lamp(void)
{
    open_window_on(level_from("'grid': {'width': 16, 'height': 16},"
                              "'groups': [{'id': 1, 'name': 'Lamp', 'position': [4, 0, 4]}],"
                              "'brushes': [{'parent': 1}],"
                              "'lights': [{'parent': 1, 'position': [0, 2, 0]}]"),
                   "home.sconce");
}

static void add_to_palette(const char *name)
{
    raise_panel("palette");
    gtk_widget_activate_action(GTK_WIDGET(the_window()), "win.add-pieces", NULL);
    choose_file(name);
}

START_TEST(a_group_is_saved_and_placed_in_another_level)
{
    open_lamp();
    choose_from_menu(sc_vec3(4, 1, 4), "context-menu/Save as Prefab…");
    choose_file("Post.sconce");
    press("ctrl+n");
    add_to_palette("Post.sconce");
    click("pieces/Post");
    click_at(sc_vec3(6, 0, 6));
    click_at(sc_vec3(9, 0, 6));
    const ScLevelCounts counts = sc_level_counts(the_level());
    ck_assert(counts.groups == 2 && counts.brushes == 2 && counts.lights == 2);
    ck_assert_uint_eq(undo_steps(), 3);
}
END_TEST

START_TEST(a_group_joins_the_palette_with_a_picture_and_leaves_on_undo)
{
    open_lamp();
    choose_from_menu(sc_vec3(4, 1, 4), "context-menu/Add to Palette");
    GtkImage *image = GTK_IMAGE(gtk_widget_get_prev_sibling(widget("pieces/Lamp")));
    wait_until(gtk_image_get_storage_type(image) == GTK_IMAGE_PAINTABLE);
    widget("inspector/Linked copy of Lamp");
    press("ctrl+z");
    wait_until(find_widget("pieces/Lamp") == NULL);
}
END_TEST

START_TEST(a_doorway_loses_its_door)
{
    open_window(NULL);
    ck_assert(g_file_set_contents("doorway.obj", DOORWAY_OBJ, -1, NULL));
    add_to_palette("doorway.obj");
    click("pieces/doorway");
    click_at(sc_vec3(7, 0, 7));
    press("1");
    const vec3s on_door = sc_vec3(7.6F, 0, 6.4F);
    choose_from_menu(on_door, "context-menu/Split into Parts");
    choose_from_menu(on_door, "context-menu/Enter Group");
    choose_from_menu(on_door, "context-menu/Delete");
    ck_assert_uint_eq(count_of(SC_KIND_TILE), 1);
    ck_assert_str_eq(sc_level_at(the_level(), SC_KIND_TILE, 0)->name, "Frame");
}
END_TEST

START_TEST(a_new_prefab_ends_a_search_and_is_renamed)
{
    open_lamp();
    click("palette-search");
    type_text("door");
    ck_assert_ptr_null(find_widget("prefab-name"));
    choose_from_menu(sc_vec3(4, 1, 4), "context-menu/Add to Palette");
    widget("pieces/Lamp");
    enter("prefab-name", "Post");
    widget("inspector/Linked copy of Post");
    widget("pieces/Post");
    press("ctrl+z");
    widget("pieces/Lamp");
    ck_assert_str_eq(gtk_editable_get_text(GTK_EDITABLE(widget("prefab-name"))), "Lamp");
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_group_is_saved_and_placed_in_another_level);
    tcase_add_test(tests, a_group_joins_the_palette_with_a_picture_and_leaves_on_undo);
    tcase_add_test(tests, a_doorway_loses_its_door);
    tcase_add_test(tests, a_new_prefab_ends_a_search_and_is_renamed);
}
