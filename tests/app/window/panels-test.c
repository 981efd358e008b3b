/* The inspector, outliner, history and level settings, by mouse and keyboard. */
#include "app/window/driver.h"
#include "editor/edits/level-settings.h"

/* Two boxes that differ in height and in being solid, and a door. */
static void open_yard(void)
{
    open_window_on(level_from("'grid': {'width': 16, 'height': 16}, 'settings': {'flags': 1280},"
                              "'brushes': [{'id': 1, 'name': 'Crate', 'position': [2, 0, 2]},"
                              " {'id': 2, 'name': 'Tower', 'position': [12, 0, 2],"
                              "  'size': [1, 4, 1], 'solid': false}],"
                              "'objects': [{'id': 1, 'class': 'Door', 'position': [6, 0, 6]}]"),
                   "yard.sconce");
}

static const ScBrush *brush(ScId id)
{
    return sc_brush_cast(sc_level_find(the_level(), (ScKey){SC_KIND_BRUSH, id}));
}

static const char *text_of(const char *path)
{
    return gtk_editable_get_text(GTK_EDITABLE(widget(path)));
}

START_TEST(the_inspector_edits_several_records_with_a_mixed_state)
{
    open_yard();
    raise_panel("inspector");
    click("outliner/Crate");
    xdotool("keydown shift");
    click("outliner/Tower");
    xdotool("keyup shift");
    ck_assert_str_eq(text_of("size/ScEntry#0"), "1");
    ck_assert_str_eq(text_of("size/ScEntry#1"), "");
    ck_assert(gtk_check_button_get_inconsistent(GTK_CHECK_BUTTON(widget("solid/GtkCheckButton"))));

    enter("size/ScEntry#2", "2,5");
    assert_vec3(brush(1)->tile.placed.transform.scale, 1, 1, 2.5F);
    assert_vec3(brush(2)->tile.placed.transform.scale, 1, 4, 2.5F);
    click("solid/GtkCheckButton");
    ck_assert(brush(1)->tile.solid && brush(2)->tile.solid);
    click("surface/GtkDropDown");
    click("surface/Sea");
    ck_assert_str_eq(brush(2)->tile.surface, "Sea");
    ck_assert_uint_eq(undo_steps(), 3);

    raise_panel("history");
    click("history/Change Size");
    ck_assert(!brush(2)->tile.solid);
    ck_assert_uint_eq(undo_steps(), 1);

    click("shape/GtkDropDown");
    click("shape/Convex");
    ck_assert_uint_eq(g_bytes_get_size(brush(2)->points), 8 * sizeof(vec3s));
}
END_TEST

START_TEST(single_keys_type_in_a_field_and_act_outside_it)
{
    open_yard();
    click("outliner/Crate");
    press("F2");
    type_text("h7 glow");
    press("Home Delete Return");
    ck_assert_str_eq(brush(1)->tile.placed.record.name, "7 glow");
    ck_assert(!brush(1)->tile.placed.hidden && !brush(1)->tile.placed.locked);
    ck_assert_str_eq(sc_toolbox_tool(sc_workspace_toolbox(the_workspace()))->id, "select");
    press("h");
    ck_assert(brush(1)->tile.placed.hidden);
    /* Hiding cleared the selection. The list, and not the viewport, has the arrow keys. */
    press("Down");
    ck_assert_uint_eq(sc_selection_count(sc_workspace_selection(the_workspace())), 1);

    click("outliner-search");
    type_text("TOW");
    wait_until(find_widget("outliner/7 glow") == NULL);
    click("outliner/eye");
    ck_assert(brush(2)->tile.placed.hidden);
}
END_TEST

START_TEST(an_object_takes_free_properties)
{
    open_yard();
    raise_panel("inspector");
    click("outliner/Door 1");
    click("add-property");
    type_text("needs\tred key");
    press("Return");
    const char *value = NULL;
    const ScObject *door = sc_object_cast(sc_level_at(the_level(), SC_KIND_OBJECT, 0));
    ck_assert(g_variant_lookup(door->properties, "needs", "&s", &value));
    ck_assert_str_eq(value, "red key");
}
END_TEST

START_TEST(a_slider_drag_and_a_colour_pick_are_one_step_each)
{
    open_yard();
    raise_panel("lighting");
    drag_across("sun_strength/GtkScale", 0.4, 1.05);
    ck_assert_float_eq(sc_level_bake(the_level())->sun_strength, 2);
    ck_assert_uint_eq(undo_steps(), 1);

    click("sun_color/GtkMenuButton");
    drag_across("GtkColorPlane", 0.2, 0.8);
    ck_assert_uint_lt(sc_level_bake(the_level())->sun_color.b, 0xdd);
    press("Escape");
    assert_rgb(sc_level_bake(the_level())->sun_color, 0xff, 0xf2, 0xdd);

    click("sun_color/GtkMenuButton");
    drag_across("GtkColorPlane", 0.2, 0.8);
    drag_across("GtkColorPlane", 0.8, 0.6);
    click("hint");
    ck_assert_uint_eq(undo_steps(), 2);
}
END_TEST

START_TEST(level_settings_warn_and_keep_what_they_do_not_know)
{
    open_yard();
    press("ctrl+comma");
    enter("grid-width", "8");
    answer("Shrink the Grid?", "Cancel");
    ck_assert_str_eq(text_of("grid-width"), "16");
    enter("grid-height", "20");
    ck_assert_int_eq(sc_level_grid(the_level())->height, 20);

    float height = 0;
    click("add-plane");
    enter("death-height", "-3");
    ck_assert(sc_death_plane_height(the_level(), &height));
    ck_assert_float_eq(height, -3);

    click("flag#1");
    click("flag#4");
    /* Bit 8 is read-only, and bit 10 is not in the profile. */
    ck_assert_uint_eq(sc_level_settings(the_level())->flags, 1024 + 256 + 2);
    ck_assert_ptr_nonnull(
        find_widget("Set bits that the profile does not name, and that are kept: 10"));

    click("chapters");
    click("Finale");
    ck_assert_str_eq(sc_level_settings(the_level())->chapter, "Finale");

    click("author/ScEntry");
    type_text("Us");
    press("ctrl+s");
    g_autofree char *saved = file_text("yard.sconce");
    assert_contains(saved, "\"author\": \"Us\"");
}
END_TEST

START_TEST(escape_and_undo_work_while_typing)
{
    open_yard();
    press("ctrl+comma");
    click("description/GtkTextView");
    type_text("draft");
    press("Escape");
    click("colors/GtkMenuButton");
    type_text("#0000ff");
    press("Escape");
    ck_assert_uint_eq(undo_steps(), 0);

    click("colors/GtkMenuButton");
    type_text("#0000ff");
    click("hint");
    assert_rgb(sc_level_palette(the_level())->colors[0], 0, 0, 255);
    ck_assert_uint_eq(undo_steps(), 1);

    click("object_pool/ScEntry");
    press("Up");
    ck_assert_int_eq(sc_level_settings(the_level())->object_pool, 257);
    press("ctrl+z");
    ck_assert_int_eq(sc_level_settings(the_level())->object_pool, 256);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, the_inspector_edits_several_records_with_a_mixed_state);
    tcase_add_test(tests, single_keys_type_in_a_field_and_act_outside_it);
    tcase_add_test(tests, an_object_takes_free_properties);
    tcase_add_test(tests, escape_and_undo_work_while_typing);
    tcase_add_test(tests, a_slider_drag_and_a_colour_pick_are_one_step_each);
    tcase_add_test(tests, level_settings_warn_and_keep_what_they_do_not_know);
}
