/* Lists, pictures and dialogs do not outlast what they were made from. */
#include "app/panels/thumbnails.h"
#include "app/window/driver.h"
#include "editor/files/image.h"

START_TEST(a_search_follows_a_new_name)
{
    open_window_on(level_from("'brushes': [{'name': 'Crate'}, {'name': 'Tower'}]"), "yard.sconce");
    raise_panel("inspector");
    click("outliner/Crate");
    click("outliner-search");
    type_text("tow");
    wait_until(find_widget("outliner/Crate") == NULL);
    enter("inspector/name/ScEntry", "Town Hall");
    ck_assert_ptr_nonnull(find_widget("outliner/Town Hall"));
}
END_TEST

static void open_another_level(void)
{
    sc_workspace_reset(the_workspace(), sc_level_new(), NULL, false);
    settle();
}

START_TEST(questions_about_a_level_close_with_it)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(12, 0, 2), sc_vec3(1, 1, 1));
    open_window_on(level, "yard.sconce");
    press("ctrl+comma");
    click("grid-width");
    type_text("8");
    press("ctrl+n");
    ck_assert_uint_eq(count_of(SC_KIND_BRUSH), 0);
    ck_assert_str_eq(dialog_heading(), "");

    const char *const actions[] = {"win.generate-regions", "win.subdivide"};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        gtk_widget_activate_action(GTK_WIDGET(the_window()), actions[i], NULL);
        settle();
        ck_assert_str_ne(dialog_heading(), "");
        open_another_level();
        ck_assert_str_eq(dialog_heading(), "");
    }
    ck_assert_uint_eq(undo_steps(), 0);
}
END_TEST

static ScRecord *texture_of_grey(guint8 grey)
{
    const guint8 pixel[] = {grey, grey, grey, 255};
    g_autoptr(GBytes) pixels = g_bytes_new(pixel, sizeof pixel);
    return &sc_texture_from_pixels(pixels, 1, 1, NULL)->record;
}

/* As reloading does when one image has changed and another is new. */
START_TEST(a_thumbnail_follows_its_texture)
{
    ScLevel *level = sc_level_new();
    ScMaterial *material = sc_material_new();
    material->texture = put(level, texture_of_grey(40));
    const ScId mesh = put_square_mesh(level, 1, put(level, &material->record));
    open_window_on(level, "square.sconce");
    g_autoptr(ScThumbnails) thumbnails = sc_thumbnails_new(sc_workspace_document(the_workspace()));
    wait_until(sc_thumbnails_get(thumbnails, (ScKey){SC_KIND_MESH, mesh}) != NULL);

    ScEdit *edit = sc_workspace_edit(the_workspace(), "Reload");
    sc_text_set(&sc_edit_change(edit, sc_level_at(the_level(), SC_KIND_TEXTURE, 0))->name, "new");
    sc_edit_add(edit, texture_of_grey(200));
    ck_assert(sc_workspace_apply(the_workspace(), edit));
    ck_assert_ptr_null(sc_thumbnails_get(thumbnails, (ScKey){SC_KIND_MESH, mesh}));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_search_follows_a_new_name);
    tcase_add_test(tests, questions_about_a_level_close_with_it);
    tcase_add_test(tests, a_thumbnail_follows_its_texture);
}
