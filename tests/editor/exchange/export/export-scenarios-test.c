/* Scenarios and probes in exports, and `--scenario`. An open floor's red byte is 136 by day, 82 at
 * night, and 64 in the dark. */
#include "editor/exchange/exported.h"
#include "editor/files/level-file.h"
#include "model/level/scenarios.h"
#include "support/program.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define METADATA "/nodes/0/extras/sconce"

static ScLevel *yard_new(void)
{
    ScLevel *level = level_from(
        "'settings': {'probes': true}, 'grid': {'metres_per_cell': 2}, 'layers': [{}], "
        "'zones': [{'start': true}], 'bake': {'flicker_frames': true, 'ao_amount': 0}, "
        "'scenarios': [{'name': 'night', 'bake': {'sun_strength': 0.2}, 'fog_colors': [{'zone': 1, "
        "'color': '#000010'}]}, {'name': 'dark', 'bake': {'sun_strength': 0}, 'layers_off': [1]}], "
        "'lights': [{'layer': 1, 'position': [8, 1, 8], 'falloff_radius': 2, 'flicker': true}]");
    put_tile(level, put_square_mesh(level, 8, SC_NO_ID), glms_vec3_zero());
    return level;
}

static void save_yard(void)
{
    g_autoptr(ScLevel) level = yard_new();
    g_autofree char *path = scratch_path("yard.sconce");
    ck_assert(sc_level_save(level, path, NULL));
}

static void succeed(const char *arguments)
{
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 0);
}

static ScLevel *open_yard(void)
{
    g_autofree char *path = scratch_path("yard.sconce");
    return sc_level_open(path, NULL);
}

/* Of the first vertex, without the gain. */
static double red_of(const Exported *file, const char *attribute)
{
    json_object *index = at(file->json, "/meshes/0/primitives/0/attributes/%s", attribute);
    ck_assert_msg(index != NULL, "there is no %s", attribute);
    const ScRgba *colors = data_of(file, follow(file, "accessors", index));
    return colors[0].r *
           json_object_get_double(at(file->json, "/materials/0/extras/sconce/light_gain"));
}

START_TEST(an_export_shows_one_scenario_and_carries_the_others)
{
    save_yard();
    succeed("bake yard.sconce");
    g_auto(Exported) file = export_level(open_yard(), (ScExportOptions){_i, .scenario = 1});
    ck_assert_double_eq_tol(red_of(&file, "_LIGHT"), 82, 1.1);
    ck_assert_double_eq_tol(red_of(&file, "_LIGHT_8"), 82, 1.1);
    ck_assert_double_eq_tol(red_of(&file, "_SCENARIO_1"), 136, 1.1);
    ck_assert_double_eq_tol(red_of(&file, "_SCENARIO_2"), 64, 1.1);
    ck_assert_ptr_null(at(file.json, "/meshes/0/primitives/0/attributes/_LIGHT_9"));
    assert_contains(sc_json_text(at(file.json, "/nodes")), "\"light_frames\":9");
    assert_json(at(file.json, METADATA "/zones/0/fog_color"), "'#000010'");
    assert_json(at(file.json, METADATA "/scenarios/0/name"), "'night'");
    assert_json(at(file.json, METADATA "/scenarios/1/name"), "'default'");
    assert_json(at(file.json, METADATA "/scenarios/1/zones/0/fog_color"), "'#303850'");
    assert_json(at(file.json, METADATA "/scenarios/2/attribute"), "'_SCENARIO_2'");
    assert_json(at(file.json, METADATA "/scenarios/2/lights"), "[]");
}
END_TEST

START_TEST(probes_are_exported_in_metres_with_a_cube_for_each_scenario)
{
    g_auto(Exported) file = export_level(yard_new(), (ScExportOptions){0});
    ck_assert_double_eq(json_object_get_double(at(file.json, METADATA "/probes/reach")), 5);
    ck_assert_double_eq_tol(
        json_object_get_double(at(file.json, METADATA "/probes/list/0/position/1")), 2, 1e-3);
    assert_json(at(file.json, METADATA "/probes/list/0/planes"), "[[0,1,0,2]]");
    assert_json(at(file.json, METADATA "/scenarios/2/cubes/0/2"), "'#404858'");
    assert_json(at(file.json, METADATA "/probes/list/0/cube/3"), "'#201c18'");
    /* It was never baked. */
    ck_assert_double_eq_tol(red_of(&file, "_SCENARIO_1"), 82, 1.1);
}
END_TEST

START_TEST(a_bake_of_one_scenario_changes_only_that_one)
{
    save_yard();
    succeed("bake yard.sconce --scenario night --set sky_color=#000000");
    g_autoptr(ScLevel) level = open_yard();
    const ScTile *tile = sc_tile_cast(sc_level_at(level, SC_KIND_TILE, 0));
    ck_assert_ptr_null(tile->light);
    ck_assert_uint_eq(tile->scenario_light->len, 1);
    ck_assert_int_eq(*(const uint8_t *)g_bytes_get_data(sc_tile_in_scenario(tile, 1).light, NULL),
                     18);
    assert_rgb(sc_level_bake(level)->sky_color, 0x80, 0x90, 0xb0);
    g_auto(Outcome) check = run_program("check yard.sconce");
    assert_contains(check.out, "“dark”");
    ck_assert_ptr_null(strstr(check.out, "“night”"));
}
END_TEST

START_TEST(a_render_shows_the_scenario)
{
    save_yard();
    succeed("render yard.sconce -o night.png --size 16x16 --eye 1,1,0.2 --target 1,1,9 "
            "--scenario night");
    g_autofree char *path = scratch_path("night.png");
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_file(path, NULL);
    const guint8 *top = gdk_pixbuf_read_pixels(picture);
    const guint8 *bottom = top + (size_t)15 * gdk_pixbuf_get_rowstride(picture) +
                           (size_t)8 * gdk_pixbuf_get_n_channels(picture);
    ck_assert(top[0] == 0 && top[2] == 0x10);
    /* The lamp's corner adds a little. */
    ck_assert(bottom[0] >= 2 * 82 - 1 && bottom[0] < 230);
}
END_TEST

START_TEST(an_unknown_scenario_is_refused_with_the_names)
{
    static const char *const commands[] = {"bake", "export -o out.glb", "render -o out.png"};
    save_yard();
    g_autofree char *arguments = g_strconcat(commands[_i], " yard.sconce --scenario noon", NULL);
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 1);
    assert_contains(outcome.err, "yard.sconce: there is no scenario “noon”");
    assert_contains(outcome.err, "default, night, dark");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_export_shows_one_scenario_and_carries_the_others, 0, 2);
    tcase_add_test(tests, probes_are_exported_in_metres_with_a_cube_for_each_scenario);
    tcase_add_test(tests, a_bake_of_one_scenario_changes_only_that_one);
    tcase_add_test(tests, a_render_shows_the_scenario);
    tcase_add_loop_test(tests, an_unknown_scenario_is_refused_with_the_names, 0, 3);
}
