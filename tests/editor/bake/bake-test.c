#include "scenes.h"

#include "editor/bake/bake.h"
#include "editor/bake/user-presets.h"
#include "editor/document/document.h"
#include "model/level/level-query.h"

static const ScTile *brush_at(const ScLevel *level, guint index)
{
    return sc_tile_or_brush(sc_level_at(level, SC_KIND_BRUSH, index));
}

static const char *const methods[] = {"", "quality=final", "quality=final bounces=2"};

START_TEST(any_number_of_threads_gives_the_same_bytes)
{
    g_autoptr(ScLevel) level = scattered_level();
    assign(level, (ScKey){SC_KIND_BAKE}, methods[_i]);
    g_autoptr(ScLevel) alone = baked_copy(level, (ScBakeOptions){.threads = 1});
    g_autofree char *expected = level_text(alone);
    assert_contains(expected, "\"light\": ");
    for (int threads = 0; threads < 9; threads += 2) {
        g_autoptr(ScLevel) together = baked_copy(level, (ScBakeOptions){.threads = threads});
        g_autofree char *text = level_text(together);
        ck_assert(g_str_equal(text, expected));
    }
}
END_TEST

/* Baking a few leaves out casters that are out of reach, which must not show. */
START_TEST(one_brush_alone_bakes_as_it_does_among_all)
{
    g_autoptr(ScLevel) level = scattered_level();
    assign(level, (ScKey){SC_KIND_BAKE}, methods[_i]);
    g_autoptr(ScLevel) whole = baked_copy(level, (ScBakeOptions){0});
    for (guint i = 0; i < SCATTERED_BRUSHES; i += 1 + 2 * _i) {
        const ScKey keys[] = {{SC_KIND_BRUSH, i + 1}, {SC_KIND_LIGHT, 1}, {SC_KIND_TILE, 99}};
        g_autoptr(ScLevel) part = baked_copy(level, (ScBakeOptions){1, keys, G_N_ELEMENTS(keys)});
        ck_assert(g_bytes_equal(brush_at(part, i)->light, brush_at(whole, i)->light));
        ck_assert_ptr_null(brush_at(part, (i + 1) % SCATTERED_BRUSHES)->light);
    }
}
END_TEST

START_TEST(counts_vertices_and_rays_and_reports_progress)
{
    g_autoptr(ScLevel) level = level_from("'bake': {'ao_rays': 10}, 'lights': [{'position': "
                                          "[0, 1, 0]}, {'position': [0, 50, 0]}]");
    put_tile(level, put_square_mesh(level, 1, SC_NO_ID), glms_vec3_zero());
    g_autoptr(ScProgress) progress = sc_progress_new();
    ScBakeStats stats;
    ck_assert(sc_bake_in_place(level, NULL, progress, &stats, NULL));
    ck_assert_uint_eq(stats.vertices, 4);
    /* Occlusion, the sun, and the one lamp that is in range. */
    ck_assert_uint_eq(stats.rays, 4 * (10 + 1 + 1));
    ck_assert_double_eq(sc_progress_fraction(progress), 1);
}
END_TEST

START_TEST(an_empty_level_bakes)
{
    g_autoptr(ScLevel) level = sc_level_new();
    ScBakeStats stats;
    ck_assert(sc_bake_in_place(level, NULL, NULL, &stats, NULL));
    ck_assert_uint_eq(stats.vertices, 0);
}
END_TEST

START_TEST(a_cancelled_bake_changes_nothing)
{
    g_autoptr(ScLevel) level = scattered_level();
    assign(level, (ScKey){SC_KIND_BAKE}, methods[_i]);
    g_autoptr(ScProgress) progress = sc_progress_new();
    g_autoptr(GError) error = NULL;
    sc_progress_cancel(progress);
    ck_assert(!sc_bake_in_place(level, NULL, progress, NULL, &error));
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    ck_assert_ptr_null(brush_at(level, 0)->light);
}
END_TEST

START_TEST(a_bake_keeps_paint_and_other_frames_and_is_one_undo_step)
{
    static const float gains[] = {0.5F, 1, 2, 3};
    static const uint8_t bytes[24] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    ScLevel *level = scattered_level();
    ScTile *tile = sc_tile_new();
    tile->mesh = put_square_mesh(level, 1, SC_NO_ID);
    tile->light = g_bytes_new(bytes, 4 * sizeof(ScColor));
    tile->light_frames = g_bytes_new(bytes, 8 * sizeof(ScColor));
    tile->paint_gain = g_bytes_new(gains, sizeof gains);
    tile->paint_color = g_bytes_new(bytes, 4 * sizeof(ScRgba));
    const ScKey key = {SC_KIND_TILE, put(level, SC_RECORD(tile))};
    g_autofree char *before = level_text(level);
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, level, NULL, false);

    g_autoptr(ScBakeResult) result = sc_bake(level, NULL, NULL, NULL);
    ScEdit *edit = sc_document_edit(document, "Bake");
    sc_edit_set_light(edit, result);
    ck_assert(sc_document_apply(document, edit, NULL));
    g_autoptr(ScTile) baked = (ScTile *)sc_record_copy(sc_level_find(level, key));
    ck_assert(!g_bytes_equal(baked->light, tile->light));
    sc_bytes_take(&baked->light, g_bytes_ref(tile->light));
    ck_assert(sc_record_equal(SC_RECORD(baked), SC_RECORD(tile)));

    sc_document_undo(document);
    g_autofree char *undone = level_text(level);
    ck_assert(g_str_equal(undone, before));
}
END_TEST

START_TEST(what_changed_during_a_bake_is_skipped)
{
    g_autoptr(ScLevel) level =
        level_from("'brushes': [{}, {'position': [0, 0, 2]}, {'position': [0, 0, 4]}]");
    g_autoptr(ScBakeResult) result = sc_bake(level, NULL, NULL, NULL);
    g_autoptr(ScEdit) meanwhile = sc_edit_new(level, NULL);
    SC_EDIT(ScPlaced, meanwhile, brush_at(level, 0))->transform.scale.x = 5;
    sc_text_set(&SC_EDIT(ScRecord, meanwhile, brush_at(level, 1))->name, "Renamed");
    sc_edit_remove(meanwhile, (ScKey){SC_KIND_BRUSH, 3});
    ck_assert(sc_edit_apply(meanwhile, level, NULL));

    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_set_light(edit, result);
    ck_assert(sc_edit_apply(edit, level, NULL));
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_BRUSH), 2);
    ck_assert_ptr_null(brush_at(level, 0)->light);
    ck_assert_ptr_nonnull(brush_at(level, 1)->light);
    ck_assert_str_eq(brush_at(level, 1)->placed.record.name, "Renamed");
}
END_TEST

/* The sky gives 20 and the lamp 100, which flickers to 150 and 50. */
START_TEST(flickering_lamps_are_baked_into_frames_where_they_reach)
{
    g_autoptr(ScLevel) level =
        final_level("sky_color=#282828 flicker_frames=true",
                    "'lights': [{'position': [0, 1, 0], 'color': '#c8c8c8', 'flicker': true}]");
    assign(level, (ScKey){SC_KIND_BAKE}, _i == 0 ? "quality=classic" : "");
    const ScId mesh = put_square_mesh(level, 1, SC_NO_ID);
    put_tile(level, mesh, glms_vec3_zero());
    put_tile(level, mesh, sc_vec3(20, 0, 0));
    bake(level);
    ck_assert_int_eq(light_at(level, glms_vec3_zero(), UP).r, 120);
    const ScTile *near = sc_tile_cast(sc_level_at(level, SC_KIND_TILE, 0));
    ck_assert_uint_eq(sc_bytes_size(near->light_frames), 8 * 4 * sizeof(ScColor));
    const ScColor *frames = g_bytes_get_data(near->light_frames, NULL);
    int bright = 0;
    for (size_t frame = 0; frame < 8; frame++) {
        ck_assert_int_eq(abs(frames[4 * frame].r - 120), 50);
        bright += frames[4 * frame].r > 120;
    }
    ck_assert_int_eq(bright, 4);
    ck_assert_ptr_null(sc_tile_cast(sc_level_at(level, SC_KIND_TILE, 1))->light_frames);
}
END_TEST

static bool is_in_effect(ScPreset preset, const ScLevel *level)
{
    g_autoptr(ScLevel) preset_level = sc_preset_to_level(preset, level, sc_level_bake(level), NULL);
    return sc_preset_level_is_in_effect(preset_level, sc_level_bake(level));
}

START_TEST(a_saved_look_brings_back_light_and_air_but_not_the_method)
{
    g_autofree char *folder = scratch_path("presets");
    g_autoptr(ScLevel) from =
        level_from("'bake': {'sun_azimuth': 12, 'ao_rays': 99, 'bounces': 3}, 'zones': "
                   "[{'start': true, 'fog_color': '#102030', 'music': 'Town'}]");
    g_autoptr(ScLevel) saved = sc_preset_level_new(sc_level_bake(from), sc_level_start_zone(from));
    ck_assert(sc_user_presets_save(folder, "../Night 100%", saved, NULL));
    ck_assert(!sc_user_presets_save(folder, "", saved, NULL));
    g_auto(GStrv) names = sc_user_presets_list(folder);
    ck_assert(g_strv_equal((const char *const *)names, (const char *[]){"../Night 100%", NULL}));

    g_autoptr(ScLevel) preset_level = sc_user_presets_open(folder, names[0], NULL);
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_preset_level_apply(preset_level, SC_EDIT(ScBakeSettings, edit, sc_level_bake(level)));
    sc_edit_apply_atmosphere(edit, preset_level);
    ck_assert(sc_edit_apply(edit, level, NULL));
    ck_assert_float_eq(sc_level_bake(level)->sun_azimuth, 12);
    ck_assert_int_eq(sc_level_bake(level)->ao_rays, 24);
    ck_assert_int_eq(sc_level_bake(level)->bounces, 0);
    assert_rgb(sc_level_start_zone(level)->fog_color, 0x10, 0x20, 0x30);
    ck_assert_ptr_null(sc_level_start_zone(level)->music);

    ck_assert(sc_user_presets_remove(folder, names[0], NULL));
    ck_assert_ptr_null(sc_user_presets_open(folder, names[0], NULL));
}
END_TEST

/* A file manager names a copy without the escapes that saving uses. */
START_TEST(a_look_that_was_copied_into_the_folder_works)
{
    const char *name = _i == 0 ? "Dusk (copy)" : "50% fog";
    g_autofree char *file = g_strconcat(name, ".sconce", NULL);
    g_autofree char *path = scratch_file(file, "{\"format\": \"sconce-level\"}");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(ScLevel) preset_level = sc_user_presets_open(folder, name, NULL);
    ck_assert_ptr_nonnull(preset_level);
    ck_assert(sc_user_presets_save(folder, name, preset_level, NULL));
    g_auto(GStrv) names = sc_user_presets_list(folder);
    ck_assert(g_strv_equal((const char *const *)names, (const char *[]){name, NULL}));
    ck_assert(sc_user_presets_remove(folder, name, NULL));
    ck_assert(!g_file_test(path, G_FILE_TEST_EXISTS));
}
END_TEST

static void apply_preset(ScLevel *level, ScPreset preset)
{
    ScRecord *settings = sc_record_copy(&sc_level_bake(level)->record);
    ck_assert(sc_preset_apply(preset, level, (ScBakeSettings *)settings, NULL));
    put(level, settings);
}

START_TEST(each_preset_is_found_by_name_and_is_a_look_of_its_own)
{
    g_autofree char *shouted = g_ascii_strup(sc_preset_word(_i), -1);
    ScPreset found;
    ck_assert(sc_preset_find(shouted, &found, NULL));
    ck_assert_int_eq(found, _i);

    g_autoptr(ScLevel) level =
        level_from("'bake': {'ao_rays': 77}, 'lights': [{'type': 'directional', 'azimuth': 3}]");
    apply_preset(level, _i);
    ck_assert_int_eq(sc_level_bake(level)->ao_rays, 77);
    for (int other = 0; other < SC_PRESET_COUNT; other++)
        ck_assert_int_eq(is_in_effect(other, level), other == _i);
}
END_TEST

START_TEST(a_new_level_is_lit_by_day)
{
    g_autoptr(ScLevel) level = sc_level_new();
    ck_assert(is_in_effect(SC_PRESET_DAY, level));
    ck_assert_int_eq(sc_level_bake(level)->quality, SC_QUALITY_FINAL);
}
END_TEST

START_TEST(the_flat_preset_leaves_textures_as_they_are)
{
    g_autoptr(ScLevel) level = scattered_level();
    apply_preset(level, SC_PRESET_FLAT);
    g_autoptr(ScLevel) baked = baked_copy(level, (ScBakeOptions){0});
    for (guint i = 0; i < SCATTERED_BRUSHES; i++) {
        size_t size = 0;
        const uint8_t *bytes = g_bytes_get_data(brush_at(baked, i)->light, &size);
        while (size > 0 && bytes[size - 1] == SC_NEUTRAL_BYTE)
            size--;
        ck_assert_uint_eq(size, 0);
    }
}
END_TEST

START_TEST(the_level_sun_preset_follows_the_directional_light)
{
    g_autoptr(ScLevel) level = level_from(
        "'lights': [{}, {'type': 'directional', 'azimuth': 20, 'elevation': 10, 'color': "
        "'#cc6633'}]");
    apply_preset(level, SC_PRESET_LEVEL_SUN);
    const ScBakeSettings *settings = sc_level_bake(level);
    ck_assert_float_eq(settings->sun_azimuth, 20);
    ck_assert_float_eq(settings->sun_elevation, 10);
    /* 2 * 204 / 255, with the colour scaled up to match. */
    ck_assert_float_eq_tol(settings->sun_strength, 1.6F, 1e-5F);
    assert_rgb(settings->sun_color, 255, 128, 64);

    g_autoptr(ScLevel) sunless = sc_level_new();
    g_autoptr(ScBakeSettings) scratch = sc_bake_settings_new();
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_preset_apply(SC_PRESET_LEVEL_SUN, sunless, scratch, &error));
    assert_error_contains(error, "no directional light");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_look_that_was_copied_into_the_folder_works, 0, 2);
    tcase_add_loop_test(tests, any_number_of_threads_gives_the_same_bytes, 0,
                        G_N_ELEMENTS(methods));
    tcase_add_loop_test(tests, one_brush_alone_bakes_as_it_does_among_all, 0,
                        G_N_ELEMENTS(methods));
    tcase_add_test(tests, counts_vertices_and_rays_and_reports_progress);
    tcase_add_test(tests, an_empty_level_bakes);
    tcase_add_loop_test(tests, a_cancelled_bake_changes_nothing, 0, G_N_ELEMENTS(methods));
    tcase_add_test(tests, a_bake_keeps_paint_and_other_frames_and_is_one_undo_step);
    tcase_add_test(tests, what_changed_during_a_bake_is_skipped);
    tcase_add_loop_test(tests, each_preset_is_found_by_name_and_is_a_look_of_its_own, 0,
                        SC_PRESET_COUNT);
    tcase_add_loop_test(tests, flickering_lamps_are_baked_into_frames_where_they_reach, 0, 2);
    tcase_add_test(tests, a_saved_look_brings_back_light_and_air_but_not_the_method);
    tcase_add_test(tests, a_new_level_is_lit_by_day);
    tcase_add_test(tests, the_flat_preset_leaves_textures_as_they_are);
    tcase_add_test(tests, the_level_sun_preset_follows_the_directional_light);
}
