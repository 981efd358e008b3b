/* The Zones and Lights panels, their inspectors and the previews, by mouse and keyboard. */
#include "app/window/driver.h"

#include "app/lighting/solo.h"
#include "model/level/overrides.h"

#define QUIET_MS 400
#define MORE_ROWS_THAN_FIT 20

/* The start zone comes second in the file. A torch flickers on an object. */
static void open_cave(void)
{
    ScLevel *level = level_from(
        "'grid': {'width': 16, 'height': 16}, 'brushes': [{'position': [8, -1, 8], 'size': [16, 1, "
        "16]}],"
        "'lights': [{'id': 1, 'name': 'Torch', 'position': [3, 1, 3], 'color': '#ff6600', "
        "'flicker': true}],"
        "'zones': [{'id': 1, 'name': 'Cave', 'trigger': [12, 0, 4], 'target': [12, 0, 2],"
        "  'fog_mode': 'pixel', 'fog_min': [2, 8], 'fog_max': [4, 12]},"
        " {'id': 2, 'name': 'Yard', 'start': true}]");
    ScObject *crate = sc_object_new();
    crate->mesh = put_square_mesh(level, 1, SC_NO_ID);
    crate->placed.transform.position = sc_vec3(1, 0.1F, 1);
    put(level, SC_RECORD(crate));
    open_window_on(level, "cave.sconce");
}

static const ScZone *zone(ScId id)
{
    return sc_zone_cast(sc_level_find(the_level(), (ScKey){SC_KIND_ZONE, id}));
}

static const ScLight *light(ScId id)
{
    return sc_light_cast(sc_level_find(the_level(), (ScKey){SC_KIND_LIGHT, id}));
}

static bool says(const char *path, const char *text)
{
    return g_str_equal(gtk_label_get_text(GTK_LABEL(widget(path))), text);
}

static guint frames_while_waiting(void)
{
    const guint before = sc_viewport_frames_drawn(the_viewport());
    const gint64 end = g_get_monotonic_time() + QUIET_MS * G_TIME_SPAN_MILLISECOND;
    wait_until(g_get_monotonic_time() > end);
    return sc_viewport_frames_drawn(the_viewport()) - before;
}

START_TEST(the_status_follows_the_zone_the_detail_and_the_camera)
{
    open_cave();
    press("ctrl+k");
    wait_until(says("fog-status", "Showing Yard: no fog"));
    ck_assert_ptr_nonnull(find_widget("zone-list/ScRecordRow/Yard"));
    click("zone-list/Cave");
    click("zones/frame");
    wait_until(says("fog-status", "Showing Cave: fog 4 → 12 cells"));
    click("detail");
    click("Medium");
    wait_until(says("fog-status", "Showing Cave: fog 3 → 10 cells"));

    click("fog-source");
    click("fog-source/Camera");
    point_at(sc_vec3(12, 0, 3));
    press("Escape");
    wait_until(says("fog-status", "Showing Cave: fog 3 → 10 cells"));
    xdotool("click --repeat 12 5");
    wait_until(says("fog-status", "Zoom in to see the fog of Cave"));
    click("fog-preview");
    wait_until(says("fog-status", "Fog preview is off"));
    press("shift+f");
    ck_assert(gtk_switch_get_active(GTK_SWITCH(widget("fog-preview"))));
    ck_assert_uint_eq(undo_steps(), 0);
}
END_TEST

START_TEST(the_inspector_edits_a_zone)
{
    open_cave();
    raise_panel("zones");
    click("zone-list/Cave");
    drag_across("ramp-max", 0.4, 0.5);
    ck_assert(zone(1)->fog_max[0] == 4 && zone(1)->fog_max[1] == 16);
    ck_assert_uint_eq(undo_steps(), 1);
    press("Right shift+Left");
    ck_assert(zone(1)->fog_max[0] == 3.5F && zone(1)->fog_max[1] == 16.5F);
    drag_across("ramp-min", 0.05, 0.9);
    ck_assert(zone(1)->fog_min[0] == 7.5F && zone(1)->fog_min[1] == 8);
    ck_assert(says("draw-distances", "Draws 8 cells at Min, 12.3 at Medium, 16.5 at Max"));

    click("music");
    click("Boss");
    ck_assert_str_eq(zone(1)->music, "Boss");
    click("make-start-zone");
    ck_assert(zone(1)->start && !zone(2)->start);
    ck_assert_ptr_null(find_widget("inspector/trigger"));
    ck_assert(!gtk_widget_is_sensitive(widget("zones/delete")));
    click("duplicate-zone");
    ck_assert_str_eq(zone(3)->record.name, "Cave (2)");
    click("zones/delete");
    ck_assert_uint_eq(count_of(SC_KIND_ZONE), 2);
}
END_TEST

START_TEST(a_colour_pick_shows_at_once_and_is_one_step)
{
    open_cave();
    raise_panel("zones");
    click("zone-list/Cave");
    click("fog_color/GtkMenuButton");
    drag_across("GtkColorPlane", 0.2, 0.9);
    ck_assert_uint_gt(zone(1)->fog_color.b, 200);
    click("hint");
    wait_until(undo_steps() == 1);

    raise_panel("lights");
    click("light-list/Torch");
    click("inspector/color/GtkMenuButton");
    drag_across("GtkColorPlane", 0.2, 0.5);
    ck_assert_uint_gt(light(1)->color.b, 0);
    press("Escape");
    assert_rgb(light(1)->color, 255, 102, 0);
    ck_assert_uint_eq(undo_steps(), 1);
}
END_TEST

START_TEST(zones_are_added_and_aimed)
{
    open_cave();
    raise_panel("zones");
    click("add-environment-zone");
    ck_assert(!zone(3)->moves_player);
    click("add-teleport");
    click_at(sc_vec3(4.5F, 0, 10.5F));
    click_at(sc_vec3(12, 0, 12));
    press("bracketright bracketright bracketleft");
    click("moves-trigger");
    click_at(sc_vec3(2.5F, 0, 7.5F));
    ck_assert(zone(4)->trigger[0] == 2 && zone(4)->trigger[2] == 7);
    assert_vec3(zone(4)->target, 12, 0, 12);
    ck_assert_float_eq(zone(4)->facing, 22.5F);
}
END_TEST

START_TEST(lights_are_added_and_changed)
{
    open_cave();
    press("ctrl+l");
    click("light-list/Torch");
    enter("inspector/strength/ScEntry", "4");
    enter("inspector/temperature/ScEntry", "2700");
    ck_assert(light(1)->strength == 4 && light(1)->temperature == 2700);
    ck_assert_ptr_null(find_widget("inspector/cone"));

    click("add-directional-light");
    enter("inspector/azimuth/ScEntry", "45");
    ck_assert_float_eq(light(2)->azimuth, 45);
    ck_assert_ptr_null(find_widget("inspector/position"));
    click("tool-light");
    click("lamp");
    click("Moon");
    click_at(sc_vec3(6, 0, 12));
    ck_assert_str_eq(light(3)->record.name, "Moon");
    click("add-point-light");
    ck_assert_float_eq(light(4)->position.y, 1);
    click("lights/delete");
    ck_assert_uint_eq(count_of(SC_KIND_LIGHT), 3);
}
END_TEST

static const ScRecord *area_overrides(void)
{
    return sc_light_area_cast(sc_level_at(the_level(), SC_KIND_LIGHT_AREA, 0))->bake;
}

START_TEST(a_light_area_overrides_what_is_changed_or_ticked)
{
    const ScProperty *azimuth = sc_record_property(SC_KIND_BAKE, "sun_azimuth");
    open_cave();
    press("ctrl+l");
    click("add-light-area");
    ck_assert(!sc_record_overrides_name(area_overrides(), azimuth));
    enter("inspector/sun_azimuth/ScEntry", "20");
    ck_assert(sc_record_overrides_name(area_overrides(), azimuth));
    ck_assert_float_eq(sc_bake_settings_cast(area_overrides())->sun_azimuth, 20);
    ck_assert_float_eq(sc_level_bake(the_level())->sun_azimuth, 135);
    click("override-sun_azimuth/GtkCheckButton");
    ck_assert(!sc_record_overrides_name(area_overrides(), azimuth));
    click("override-sun_azimuth/GtkCheckButton");
    ck_assert_float_eq(sc_bake_settings_cast(area_overrides())->sun_azimuth, 135);
    ck_assert_uint_eq(undo_steps(), 4);
}
END_TEST

START_TEST(solo_follows_the_selection_and_is_no_edit)
{
    open_cave();
    press("ctrl+l");
    click("light-list/Torch");
    click("solo-light");
    wait_until(sc_solo_level(the_workspace()) != NULL);
    sc_selection_clear(sc_workspace_selection(the_workspace()));
    ck_assert_ptr_null(sc_solo_level(the_workspace()));
    ck_assert_uint_eq(undo_steps(), 0);
}
END_TEST

START_TEST(only_flicker_and_the_flash_keep_the_viewport_drawing)
{
    open_cave();
    raise_panel("lights");
    click("light-list/Torch");
    wait_until(frames_while_waiting() == 0);
    guint before = sc_viewport_frames_drawn(the_viewport());
    press("x");
    wait_until(sc_viewport_frames_drawn(the_viewport()) == before + 2);
    ck_assert_uint_eq(frames_while_waiting(), 0);

    before = sc_viewport_frames_drawn(the_viewport());
    xdotool("key shift+o");
    wait_until(sc_viewport_frames_drawn(the_viewport()) > before + 5);
    xdotool("key Delete");
    wait_until(frames_while_waiting() == 0);
    ck_assert(gtk_switch_get_active(GTK_SWITCH(widget("light-objects"))));
}
END_TEST

static bool shows_selected_row(const char *list)
{
    GtkWidget *view = widget(list);
    for (GtkWidget *row = gtk_widget_get_first_child(view); row != NULL;
         row = gtk_widget_get_next_sibling(row)) {
        graphene_rect_t box;
        if ((gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED) != 0 &&
            gtk_widget_get_mapped(row) && gtk_widget_compute_bounds(row, view, &box))
            return box.origin.y >= 0 &&
                   box.origin.y + box.size.height <= (float)gtk_widget_get_height(view);
    }
    return false;
}

START_TEST(full_lists_scroll_to_a_new_row)
{
    ScLevel *level = level_from("'zones': [{'start': true}]");
    for (int i = 0; i < MORE_ROWS_THAN_FIT; i++)
        put(level, sc_record_new(SC_KIND_LIGHT));
    open_window_on(level, "lamps.sconce");
    press("ctrl+l");
    click("add-point-light");
    wait_until(shows_selected_row("light-list") && shows_selected_row("outliner-list"));
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(widget("outliner-list")));
    ck_assert_double_gt(gtk_adjustment_get_value(scroll), 0);
    click("outliner/GtkDropDown");
    click("GtkPopover/Lights");
    wait_until(gtk_adjustment_get_value(scroll) == 0);
    raise_panel("history");
    for (int i = 0; i < MORE_ROWS_THAN_FIT; i++) {
        gtk_widget_activate(widget("add-point-light"));
        wait_until(undo_steps() == (guint)i + 2);
        catch_up();
        wait_until(shows_selected_row("history-list") && shows_selected_row("light-list"));
    }
}
END_TEST

START_TEST(a_volume_is_listed_by_a_size_that_a_double_click_replaces)
{
    open_window_on(level_from("'zones': [{'id': 1, 'start': true}, {'id': 2, 'name': 'Hall', "
                              "'moves_player': false, 'size': [4, 3, 5]}]"),
                   "hall.sconce");
    press("ctrl+k");
    click("zone-list/Hall");
    ck_assert(!gtk_widget_is_sensitive(widget("make-start-zone")));
    move_to(widget("size/ScEntry"), 20, 8);
    xdotool("click --repeat 2 --delay 40 1");
    type_text("6");
    press("Return");
    assert_vec3(zone(2)->size, 6, 3, 5);
    widget("zone-list/Volume · 6 × 3 × 5\nNo fog · No music");
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, the_status_follows_the_zone_the_detail_and_the_camera);
    tcase_add_test(tests, the_inspector_edits_a_zone);
    tcase_add_test(tests, a_colour_pick_shows_at_once_and_is_one_step);
    tcase_add_test(tests, zones_are_added_and_aimed);
    tcase_add_test(tests, lights_are_added_and_changed);
    tcase_add_test(tests, full_lists_scroll_to_a_new_row);
    tcase_add_test(tests, a_light_area_overrides_what_is_changed_or_ticked);
    tcase_add_test(tests, solo_follows_the_selection_and_is_no_edit);
    tcase_add_test(tests, only_flicker_and_the_flash_keep_the_viewport_drawing);
    tcase_add_test(tests, a_volume_is_listed_by_a_size_that_a_double_click_replaces);
}
