/* Adding a kit, and finding its pieces in the palette and their materials in the inspector. */
#include "app/window/driver.h"

#include <glib/gstdio.h>

#define WALL_OBJ                                                                                   \
    "mtllib kit.mtl\nusemtl Granite\nv -0.5 0 0\nv 0.5 0 0\nv 0.5 1 0\nv -0.5 1 0\nf 1 2 3 4\n"

/* Of walls that are 1 high. */
static void offer_kit(void)
{
    static const char *const paths[] = {"kit/a_wall.obj", "kit/wall_end.obj", "kit/wall.obj"};
    ck_assert_int_eq(g_mkdir("kit", 0700), 0);
    ck_assert(g_file_set_contents("kit/kit.mtl", "newmtl Granite\nKd 0.5 0.5 0.5\n", -1, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        ck_assert(g_file_set_contents(paths[i], WALL_OBJ, -1, NULL));
    open_window(NULL);
    press("ctrl+shift+p");
    choose_file("kit");
}

static float height_of_piece(guint index)
{
    return sc_mesh_cast(sc_level_at(the_level(), SC_KIND_MESH, index))->data.bounds.max.y;
}

START_TEST(a_kit_takes_the_chosen_scale_and_so_does_a_later_piece)
{
    offer_kit();
    ck_assert_str_eq(gtk_editable_get_text(GTK_EDITABLE(widget("kit-scale"))), "2");
    enter("kit-scale", "4");
    wait_until(count_of(SC_KIND_MESH) == 3);
    ck_assert_float_eq(height_of_piece(0), 4);

    ck_assert(
        g_file_set_contents("kit/post.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n", -1, NULL));
    gtk_widget_activate_action(GTK_WIDGET(the_window()), "win.add-pieces", NULL);
    choose_file("kit/post.obj");
    wait_until(count_of(SC_KIND_MESH) == 4);
    ck_assert_float_eq(height_of_piece(3), 8);
}
END_TEST

START_TEST(a_cancelled_kit_adds_nothing)
{
    offer_kit();
    answer("Add 3 Pieces", "Cancel");
    ck_assert_uint_eq(undo_steps(), 0);
}
END_TEST

START_TEST(the_exact_match_is_first_and_the_inspector_names_its_material)
{
    offer_kit();
    answer("Add 3 Pieces", "Add");
    click("palette-search");
    type_text("WALL");
    wait_until(g_str_equal(gtk_label_get_text(GTK_LABEL(widget("pieces/GtkLabel"))), "wall"));
    ck_assert_str_eq(gtk_label_get_text(GTK_LABEL(widget("pieces/GtkLabel#1"))), "wall end");
    click("pieces/wall");
    click_at(sc_vec3(7, 0, 7));
    press("ctrl+a");
    ck_assert_str_eq(gtk_label_get_text(GTK_LABEL(widget("piece-materials"))), "Granite");
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_kit_takes_the_chosen_scale_and_so_does_a_later_piece);
    tcase_add_test(tests, a_cancelled_kit_adds_nothing);
    tcase_add_test(tests, the_exact_match_is_first_and_the_inspector_names_its_material);
}
