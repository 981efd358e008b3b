#include "editor/edits/level-settings.h"
#include "editor/files/level-file.h"
#include "support/kit.h"
#include "support/support.h"

#define MAP                                                                                        \
    "'grid': {'origin': [10, 20], 'width': 4, 'height': 3},"                                       \
    "'regions': {'cells': ['1002', '0000', '3004'], 'masks': [5]}"

static void assert_cells(const ScLevel *level, const char *wanted)
{
    g_autofree const char **rows = g_variant_get_strv(sc_level_regions(level)->cells, NULL);
    g_autofree char *found = g_strjoinv(" ", (char **)rows);
    ck_assert_str_eq(found, wanted);
}

START_TEST(loss_counts_only_what_is_inside_now)
{
    g_autoptr(ScLevel) level = level_from(
        MAP ", 'brushes': [{'position': [10.5, 0, 20.5]}, {'position': [13.5, 0, 20.5]},"
            "              {'position': [50, 0, 20.5]}],"
            "'objects': [{'position': [10.5, 0, 22.5]}],"
            "'lights': [{'position': [13, 1, 21]},"
            "           {'type': 'directional', 'position': [13, 1, 21]}],"
            "'zones': [{'start': true, 'trigger': [13, 0, 20]}, {'trigger': [13, 0, 20]},"
            "          {'trigger': [10, 0, 20], 'target': [13, 0, 22]}]");
    const ScGridLoss loss = sc_grid_loss(level, 3, 2);
    ck_assert_uint_eq(loss.placed, 2);
    ck_assert_uint_eq(loss.lights, 1);
    ck_assert_uint_eq(loss.zones, 2);
    ck_assert_uint_eq(loss.region_cells, 3);
    const ScGridLoss none = sc_grid_loss(level, 4, 9);
    ck_assert_uint_eq(none.placed + none.lights + none.zones + none.region_cells, 0);
}
END_TEST

START_TEST(resizing_keeps_the_regions)
{
    g_autoptr(ScLevel) level = level_from(MAP);
    ScEdit *edit = sc_edit_new(level, NULL);
    sc_edit_resize_grid(edit, 5, 2);
    apply_edit(edit, level);
    assert_cells(level, "10020 00000");
    ck_assert_uint_eq(sc_level_regions(level)->masks[0], 5);
    assert_vec3(sc_grid_bounds(sc_level_grid(level)).max, 15, 0, 22);

    g_autoptr(ScEdit) absurd = sc_edit_new(level, NULL);
    sc_edit_resize_grid(absurd, -1, 2);
    ck_assert(!sc_edit_apply(absurd, level, NULL));
}
END_TEST

START_TEST(growing_leaves_the_regions_in_place)
{
    g_autoptr(ScLevel) level = level_from(MAP);
    ScEdit *edit = sc_edit_new(level, NULL);
    sc_edit_grow_grid(edit, (ScBounds){sc_vec3(10, 0, 20), sc_vec3(14.0001F, 9, 23)});
    ck_assert(sc_edit_is_empty(edit));
    sc_edit_grow_grid(edit, (ScBounds){sc_vec3(8.5F, 0, 21), sc_vec3(9, 0, 21)});
    sc_edit_grow_grid(edit, (ScBounds){sc_vec3(11, 0, 19), sc_vec3(14.5F, 0, 21)});
    apply_edit(edit, level);
    assert_cells(level, "0000000 0010020 0000000 0030040");
    assert_vec3(sc_grid_bounds(sc_level_grid(level)).min, 8, 0, 19);

    edit = sc_edit_new(level, NULL);
    sc_edit_grow_grid(edit, (ScBounds){sc_vec3(-9e5F, 0, 20), sc_vec3(11, 0, 20)});
    apply_edit(edit, level);
    ck_assert_int_eq(sc_level_grid(level)->width, SC_MAX_GRID_SIDE);
    assert_vec3(sc_grid_bounds(sc_level_grid(level)).max, 15, 0, 23);
}
END_TEST

static float height_of(const ScLevel *level, ScKind kind, ScId id)
{
    return sc_placed_cast(sc_level_find(level, (ScKey){kind, id}))->transform.position.y;
}

static void move_death_plane(ScLevel *level, float height)
{
    ScEdit *edit = sc_edit_new(level, NULL);
    ck_assert(sc_edit_set_death_plane(edit, height, NULL));
    apply_edit(edit, level);
}

START_TEST(deadly_things_move_together)
{
    g_autoptr(ScLevel) level =
        level_from("'brushes': [{'surface': 'Sea', 'position': [0, -2, 0]}, {},"
                   "            {'surface': 'Death plane', 'position': [0, -6, 0]}]");
    put_tile(level, put_square_mesh(level, 1, SC_NO_ID), sc_vec3(0, -3, 0));
    set_property(level, SC_KIND_TILE, 1, "surface", "No floor");
    float height = 0;
    ck_assert(sc_death_plane_height(level, &height));
    ck_assert_float_eq(height, -5);
    move_death_plane(level, -9);
    ck_assert_float_eq(height_of(level, SC_KIND_BRUSH, 1), -6);
    ck_assert_float_eq(height_of(level, SC_KIND_BRUSH, 2), 0);
    ck_assert_float_eq(height_of(level, SC_KIND_BRUSH, 3), -10);
    ck_assert_float_eq(height_of(level, SC_KIND_TILE, 1), -7);
}
END_TEST

START_TEST(a_missing_death_plane_is_added)
{
    g_autoptr(ScLevel) level = level_from(MAP);
    float height = 0;
    ck_assert(!sc_death_plane_height(level, &height));
    move_death_plane(level, -4);
    ck_assert(sc_death_plane_height(level, &height));
    ck_assert_float_eq(height, -4);
    const ScTile *plane = sc_tile_or_brush(sc_level_at(level, SC_KIND_BRUSH, 0));
    assert_vec3(plane->placed.transform.position, 12, -4.25F, 21.5F);
    assert_vec3(plane->placed.transform.scale, 4, 0.25F, 3);
    ck_assert(!plane->visible && !plane->casts_shadow);

    g_autoptr(ScLevel) harmless = level_from("'profile': {'surfaces': []}");
    g_autoptr(ScEdit) refused = sc_edit_new(harmless, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_edit_set_death_plane(refused, -4, &error));
    assert_error_contains(error, "death_plane");
}
END_TEST

START_TEST(a_profile_is_loaded_and_names_flags)
{
    g_autoptr(ScLevel) level = level_from("'settings': {'flags': 2147483665}");
    ck_assert_uint_eq(sc_unknown_flags(level), 0x80000010U);
    g_autofree char *path =
        scratch_file("game.json", "{\"flags\": [{\"name\": \"Last\", \"bit\": 31}], \"odd\": 7}");
    ScEdit *edit = sc_edit_new(level, NULL);
    ck_assert(sc_edit_load_profile(edit, path, NULL));
    apply_edit(edit, level);
    ck_assert_uint_eq(sc_unknown_flags(level), 0x11);
    g_autofree char *text = level_text(level);
    assert_contains(text, "\"odd\": 7");
}
END_TEST

static const char *const bad_profiles[][2] = {
    {"{\"name\": \"some package\"}", "not a game profile"},
    {"{\"flags\": [{\"bit\": 32}]}", "profile.flags[0].bit"},
    {"{\"profile\": 3}", "not a game profile"},
    {"{\"music\": ", "line 1"},
};

START_TEST(a_bad_profile_is_refused)
{
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    g_autofree char *path = scratch_file("bad.json", bad_profiles[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_edit_load_profile(edit, path, &error));
    ck_assert(g_str_has_prefix(error->message, path));
    assert_error_contains(error, bad_profiles[_i][1]);
    ck_assert(sc_edit_is_empty(edit));
}
END_TEST

START_TEST(a_saved_level_gives_its_chapter_and_a_copy)
{
    g_autoptr(ScLevel) level = kit_level(1);
    g_autofree char *path = scratch_path("crypt.sconce");
    ck_assert_ptr_null(sc_level_peek_chapter(path));
    ck_assert(sc_level_save(level, path, NULL));
    ck_assert_ptr_null(sc_level_peek_chapter(path));
    set_property(level, SC_KIND_SETTINGS, SC_NO_ID, "description", "a } and \"chapter\": \"No\"");
    set_property(level, SC_KIND_SETTINGS, SC_NO_ID, "chapter", "Finale");
    ck_assert(sc_level_save(level, path, NULL));
    g_autofree char *chapter = sc_level_peek_chapter(path);
    ck_assert_str_eq(chapter, "Finale");

    g_autoptr(ScLevel) copy = sc_level_new_from_base(path, NULL);
    ck_assert_str_eq(sc_level_settings(copy)->base_level, "crypt");
    ck_assert_uint_eq(sc_level_count(copy, SC_KIND_MESH), KIT_END - 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, loss_counts_only_what_is_inside_now);
    tcase_add_test(tests, resizing_keeps_the_regions);
    tcase_add_test(tests, growing_leaves_the_regions_in_place);
    tcase_add_test(tests, deadly_things_move_together);
    tcase_add_test(tests, a_missing_death_plane_is_added);
    tcase_add_test(tests, a_profile_is_loaded_and_names_flags);
    tcase_add_loop_test(tests, a_bad_profile_is_refused, 0, G_N_ELEMENTS(bad_profiles));
    tcase_add_test(tests, a_saved_level_gives_its_chapter_and_a_copy);
}
