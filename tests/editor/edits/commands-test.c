#include "editor/edits/commands.h"
#include "model/display/marker.h"
#include "model/file/level-json.h"
#include "support/kit.h"
#include "support/rig.h"

/* Tiles 1 and 2 are floors, 3 is a wall and 4 a locked floor. */
static Rig *small_room(void)
{
    ScLevel *level = kit_level(1);
    put_tile(level, KIT_FLOOR, sc_vec3(2, 0, 2));
    put_tile(level, KIT_FLOOR, sc_vec3(6, 0, 2));
    put_tile(level, KIT_WALL, sc_vec3(2, 0, 4));
    put_tile(level, KIT_FLOOR, sc_vec3(10, 0, 2));
    set_property(level, SC_KIND_TILE, 4, "locked", "true");
    return rig_new(level, "select");
}

START_TEST(selecting_all_takes_lamps_and_leaves_the_sun)
{
    g_autoptr(Rig) rig = rig_new(
        level_from("'lights': [{'id': 1, 'type': 'directional'}, {'id': 2, 'type': 'point'}]"),
        "select");
    sc_select_all(rig->document);
    const ScSelection *selection = sc_document_selection(rig->document);
    ck_assert_uint_eq(sc_selection_count(selection), 1);
    ck_assert(sc_selection_contains(selection, (ScKey){SC_KIND_LIGHT, 2}));
}
END_TEST

START_TEST(selecting_leaves_out_what_is_locked)
{
    g_autoptr(Rig) rig = small_room();
    select_one(rig, SC_KIND_TILE, 2);
    sc_select_alike(rig->document);
    assert_selected(rig, "t1 t2");
    sc_select_inverse(rig->document);
    assert_selected(rig, "t3");
    sc_select_all(rig->document);
    assert_selected(rig, "t1 t2 t3");
    assert_steps(rig, "");
}
END_TEST

START_TEST(brushes_and_objects_are_alike_by_form_and_class)
{
    ScLevel *level = sc_level_new();
    put(level, sc_record_new(SC_KIND_MATERIAL));
    for (int i = 1; i <= 4; i++)
        put_box(level, sc_vec3(i, 0, 0), sc_vec3(1, i, 1));
    set_property(level, SC_KIND_BRUSH, 2, "shape", "ramp");
    set_property(level, SC_KIND_BRUSH, 3, "material", "1");
    put_object(level, "Door", sc_vec3(0, 0, 0));
    put_object(level, "Prop", sc_vec3(0, 0, 1));
    put_object(level, "Door", sc_vec3(0, 0, 2));
    g_autoptr(Rig) rig = rig_new(level, "select");
    select_one(rig, SC_KIND_BRUSH, 1);
    select_one(rig, SC_KIND_OBJECT, 3);
    sc_select_alike(rig->document);
    assert_selected(rig, "b1 b4 o1 o3");
}
END_TEST

START_TEST(hiding_and_locking_are_steps)
{
    g_autoptr(Rig) rig = small_room();
    ck_assert(sc_isolate_selection(rig->document, NULL));
    assert_steps(rig, "");
    select_one(rig, SC_KIND_TILE, 1);
    ck_assert(sc_isolate_selection(rig->document, NULL));
    ck_assert(!tile_of(rig, 1)->placed.hidden && tile_of(rig, 4)->placed.hidden);
    assert_selected(rig, "t1");
    ck_assert(sc_hide_selection(rig->document, NULL));
    ck_assert(tile_of(rig, 1)->placed.hidden);
    assert_selected(rig, "");
    ck_assert(sc_show_all(rig->document, NULL));
    select_one(rig, SC_KIND_TILE, 2);
    ck_assert(sc_lock_selection(rig->document, NULL));
    sc_select_all(rig->document);
    assert_selected(rig, "t1 t3");
    ck_assert(sc_unlock_all(rig->document, NULL));
    sc_select_all(rig->document);
    assert_selected(rig, "t1 t2 t3 t4");
    assert_steps(rig, "Isolate|Hide|Show All|Lock|Unlock All");
}
END_TEST

START_TEST(the_start_zone_is_not_deleted_or_copied)
{
    g_autoptr(Rig) rig = small_room();
    select_one(rig, SC_KIND_ZONE, 1);
    ck_assert_ptr_null(sc_copy_selection(rig->document));
    select_one(rig, SC_KIND_TILE, 3);
    ck_assert(sc_delete_selection(rig->document, NULL));
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 3);
    ck_assert_uint_eq(count_of(rig, SC_KIND_ZONE), 1);
    assert_steps(rig, "Delete");
}
END_TEST

START_TEST(duplicates_lie_beside_in_whole_steps)
{
    g_autoptr(Rig) rig = small_room();
    select_one(rig, SC_KIND_TILE, 1);
    select_one(rig, SC_KIND_TILE, 2);
    ck_assert(sc_duplicate_selection(rig->document, 3, NULL));
    assert_selected(rig, "t5 t6");
    assert_vec3(tile_of(rig, 5)->placed.transform.position, 11, 0, 2);
    assert_vec3(tile_of(rig, 6)->placed.transform.position, 15, 0, 2);
    assert_steps(rig, "Duplicate");
}
END_TEST

START_TEST(the_copy_of_a_wall_continues_it)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(0.5F, 0, 60), sc_vec3(1, 3, 6));
    g_autoptr(Rig) rig = rig_new(level, "select");
    select_one(rig, SC_KIND_BRUSH, 1);
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    assert_bounds(bounds_of(rig, &brush_of(rig, 2)->tile), 0, 0, 63, 1, 3, 69);
    ck_assert_int_eq(sc_level_grid(level_of(rig))->height, 69);
    assert_steps(rig, "Duplicate");
}
END_TEST

START_TEST(pasting_brings_only_what_is_needed)
{
    g_autoptr(Rig) from = small_room();
    select_one(from, SC_KIND_TILE, 1);
    select_one(from, SC_KIND_TILE, 2);
    g_autoptr(ScLevel) copied = sc_copy_selection(from->document);
    g_autoptr(GBytes) text = sc_level_to_json(copied);
    g_autoptr(ScLevel) read = sc_read_copied(text, NULL);

    g_autoptr(Rig) to = rig_new(sc_level_new(), "select");
    ck_assert(sc_paste(to->document, read, NULL, 1, NULL));
    ck_assert_ptr_nonnull(tile_at(to, 6, 0, 2));
    /* The base's middle was (4, -0.1, 2), and the pointer is on the top of a floor. */
    const vec3s place = sc_vec3(20.3F, 0.05F, 9.8F);
    ck_assert(sc_paste(to->document, read, &place, 1, NULL));
    ck_assert_ptr_nonnull(tile_at(to, 18, 0, 10));
    ck_assert_ptr_nonnull(tile_at(to, 22, 0, 10));
    assert_selected(to, "t3 t4");
    ck_assert_uint_eq(count_of(to, SC_KIND_MESH), 1);
    assert_steps(to, "Paste|Paste");
}
END_TEST

START_TEST(a_failed_paste_changes_nothing)
{
    g_autoptr(Rig) rig = small_room();
    g_autofree char *before = level_text(level_of(rig));
    g_autoptr(GBytes) prose = g_bytes_new_static("hello", 5);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_read_copied(prose, &error));
    assert_error_contains(error, "clipboard");
    g_clear_error(&error);

    select_one(rig, SC_KIND_TILE, 1);
    g_autoptr(ScLevel) copied = sc_copy_selection(rig->document);
    const vec3s too_far = sc_vec3(3e6F, 0, 0);
    ck_assert(!sc_paste(rig->document, copied, &too_far, 1, &error));
    assert_error_contains(error, "position");
    assert_level_text(rig, before);
    assert_selected(rig, "t1");
    assert_steps(rig, "");
}
END_TEST

START_TEST(lights_and_zones_are_hidden_and_locked_too)
{
    ScLevel *level =
        level_from("'lights': [{}, {'position': [3, 0, 0]}], 'zones': [{'target': [6, 0, 0]}]");
    g_autoptr(Rig) rig = rig_new(level, "select");
    SET_OPTION(rig, markers, true);
    select_one(rig, SC_KIND_LIGHT, 1);
    ck_assert(sc_lock_selection(rig->document, NULL));
    sc_select_all(rig->document);
    assert_selected(rig, "l2");
    key(rig, SC_KEY_ESCAPE);
    select_one(rig, SC_KIND_LIGHT, 1);
    key(rig, SC_KEY_RIGHT);
    assert_contains(rig->notice, "locked");

    ck_assert(sc_isolate_selection(rig->document, NULL));
    const ScRecord *zone = sc_level_at(level, SC_KIND_ZONE, 0);
    ScMarker marker;
    ck_assert(!sc_marker_of(level, zone, &rig->pointer.view, &marker));
    click(rig, sc_vec3(3, 0, 0));
    assert_selected(rig, "");
    ck_assert(sc_show_all(rig->document, NULL));
    click(rig, sc_vec3(3, 0, 0));
    assert_selected(rig, "l2");
}
END_TEST

START_TEST(copies_get_names_of_their_own)
{
    ScLevel *level = level_from(
        "'lights': [{'name': 'Torch'}, {'name': 'Torch (3)'}, {'name': 'Lamp (old)'}, {}]");
    g_autoptr(Rig) rig = rig_new(level, "select");
    sc_select_all(rig->document);
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    static const char *const names[] = {"Torch (2)", "Torch (4)", "Lamp (old) (2)", ""};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        ck_assert_str_eq(sc_text(sc_level_at(level, SC_KIND_LIGHT, 4 + i)->name), names[i]);
}
END_TEST

START_TEST(only_an_unused_material_is_deleted)
{
    ScLevel *level =
        level_from("'materials': [{'name': 'Stone'}, {}], 'brushes': [{'material': 1}]");
    g_autoptr(Rig) rig = rig_new(level, "select");
    g_autoptr(GError) error = NULL;
    select_one(rig, SC_KIND_MATERIAL, 1);
    ck_assert(!sc_delete_selection(rig->document, &error));
    assert_error_contains(error, "“Stone” cannot be deleted while “Box 1” uses it");
    key(rig, SC_KEY_ESCAPE);
    select_one(rig, SC_KIND_MATERIAL, 2);
    ck_assert(sc_delete_selection(rig->document, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_MATERIAL), 1);
    assert_steps(rig, "Delete");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, selecting_all_takes_lamps_and_leaves_the_sun);
    tcase_add_test(tests, selecting_leaves_out_what_is_locked);
    tcase_add_test(tests, brushes_and_objects_are_alike_by_form_and_class);
    tcase_add_test(tests, hiding_and_locking_are_steps);
    tcase_add_test(tests, the_start_zone_is_not_deleted_or_copied);
    tcase_add_test(tests, duplicates_lie_beside_in_whole_steps);
    tcase_add_test(tests, the_copy_of_a_wall_continues_it);
    tcase_add_test(tests, pasting_brings_only_what_is_needed);
    tcase_add_test(tests, a_failed_paste_changes_nothing);
    tcase_add_test(tests, lights_and_zones_are_hidden_and_locked_too);
    tcase_add_test(tests, copies_get_names_of_their_own);
    tcase_add_test(tests, only_an_unused_material_is_deleted);
}
