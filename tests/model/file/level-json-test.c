#include "support/support.h"

#include "model/file/level-json.h"
#include "model/level/level-query.h"

/* One triangle: (0,0,0), (0,0,1), (1,0,0), with the indices 0, 1, 2. */
#define POSITIONS "'positions': 'AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA'"
#define INDICES "'indices': 'AAAAAAEAAAACAAAA'"
#define TRIANGLE "'meshes': [{'id': 1, " POSITIONS ", " INDICES "}]"

static const char *const every_contract_key =
    "'grid': {'origin': [-3, 2], 'width': 64, 'height': 48, 'metres_per_cell': 0.5},"
    "'bake': {'sun_azimuth': 100, 'sun_color': '#FFF2dd', 'ao_rays': 12.0, 'quality': 'Classic'},"
    "'lights': [{'id': 7, 'type': 'point', 'position': [4, 2, 9], 'color': '#ff9040',"
    "            'full_radius': 1, 'falloff_radius': 5, 'flicker': true}],"
    "'zones': [{'id': 4, 'trigger': [10, 0, 12], 'target': [40.5, 7.25, 62.5], 'facing': 90},"
    "          {'id': 3, 'start': true, 'fog_mode': 'pixel', 'fog_min': [4, 10]}],"
    "'regions': {'cells': ['00112', '0v'], 'masks': [3, 7, 4294967295]}";

static ScLevel *parse(const char *text, size_t size, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, size);
    return sc_level_from_json(bytes, error);
}

START_TEST(reads_the_documented_keys)
{
    g_autoptr(ScLevel) level = level_from(every_contract_key);
    ck_assert_int_eq(sc_level_grid(level)->origin[0], -3);
    ck_assert_float_eq(sc_level_grid(level)->metres_per_cell, 0.5F);
    ck_assert_int_eq(sc_level_bake(level)->ao_rays, 12);
    assert_rgb(sc_level_bake(level)->sun_color, 0xff, 0xf2, 0xdd);

    const ScLight *light = sc_light_cast(sc_level_find(level, (ScKey){SC_KIND_LIGHT, 7}));
    assert_vec3(light->position, 4, 2, 9);
    ck_assert(light->flicker);
    ck_assert_uint_eq(sc_level_start_zone(level)->record.id, 3);
    const ScZone *teleport = sc_zone_cast(sc_level_at(level, SC_KIND_ZONE, 1));
    ck_assert_int_eq(teleport->trigger[2], 12);
    assert_vec3(teleport->target, 40.5F, 7.25F, 62.5F);

    const ScRegions *regions = sc_level_regions(level);
    ck_assert_int_eq(sc_regions_at(regions, 4, 0), 2);
    ck_assert_int_eq(sc_regions_at(regions, 1, 1), 31);
    ck_assert_int_eq(sc_regions_at(regions, 2, 1), 0);
    ck_assert_int_eq(sc_regions_at(regions, 0, 9), 0);
    ck_assert_uint_eq(regions->masks[2], UINT32_MAX);
}
END_TEST

START_TEST(missing_keys_and_ids_take_their_defaults)
{
    g_autoptr(ScLevel) level =
        level_from(TRIANGLE ", 'tiles': [{'mesh': 1}], 'lights': [{'name': 'a'}, {'id': 5}, {}]");
    ck_assert_float_eq(sc_level_bake(level)->sun_strength, 0.8F);
    ck_assert_int_eq(sc_level_grid(level)->width, 64);
    ck_assert_int_eq(sc_level_profile(level)->triangle_budget, 30000);
    ck_assert_str_eq(sc_level_find(level, (ScKey){SC_KIND_LIGHT, 6})->name, "a");
    ck_assert_ptr_nonnull(sc_level_find(level, (ScKey){SC_KIND_LIGHT, 7}));
    const ScTile *tile = sc_tile_cast(sc_level_at(level, SC_KIND_TILE, 0));
    ck_assert(tile->visible && tile->casts_shadow && tile->solid);
    assert_vec3(tile->placed.transform.scale, 1, 1, 1);
    assert_vec3(sc_level_mesh(level, 1)->data.normals[0], 0, 1, 0);
}
END_TEST

START_TEST(saving_twice_gives_the_same_bytes)
{
    g_autoptr(ScLevel) level = level_from(every_contract_key);
    put_tile(level, put_square_mesh(level, 2, SC_NO_ID), sc_vec3(0.1F, 1e-7F, -123456.7F));
    put_box(level, sc_vec3(1, 2, 3), sc_vec3(4, 5, 6));
    g_autofree char *first = level_text(level);
    g_autoptr(ScLevel) reopened = parse(first, strlen(first), NULL);
    g_autofree char *second = level_text(reopened);
    ck_assert(g_str_equal(first, second));
    assert_contains(first, "\"position\": [0.1, 1e-07, -123456.7]");
    for (ScWalk walk = sc_level_walk(level, SC_ALL_KINDS); sc_walk_next(&walk);)
        ck_assert(
            sc_record_equal(walk.record, sc_level_find(reopened, sc_record_key(walk.record))));
}
END_TEST

START_TEST(moving_a_light_changes_one_line)
{
    g_autoptr(ScLevel) level = level_from("'lights': [{}, {}, {}]");
    g_autofree char *before = level_text(level);
    ScLight *light = (ScLight *)sc_record_copy(sc_level_at(level, SC_KIND_LIGHT, 1));
    light->position.x = 3;
    put(level, SC_RECORD(light));
    g_autofree char *after = level_text(level);
    g_auto(GStrv) old_lines = g_strsplit(before, "\n", -1);
    g_auto(GStrv) new_lines = g_strsplit(after, "\n", -1);
    ck_assert_uint_eq(g_strv_length(old_lines), g_strv_length(new_lines));
    int different = 0;
    for (guint i = 0; old_lines[i] != NULL; i++)
        different += !g_str_equal(old_lines[i], new_lines[i]);
    ck_assert_int_eq(different, 1);
}
END_TEST

START_TEST(unknown_keys_and_light_types_survive)
{
    g_autoptr(ScLevel) level = level_from(
        "'mine': {'a': [1, 2.50, null]}, 'grid': {'hex': true}, 'lights': [{'type': 'laser', "
        "'beam': 30}], 'profile': {'flags': [{'name': 'x', 'note': 'kept'}]}");
    const ScLight *light = sc_light_cast(sc_level_at(level, SC_KIND_LIGHT, 0));
    ck_assert_int_eq(light->type, SC_LIGHT_UNKNOWN);
    g_autofree char *text = level_text(level);
    assert_contains(text, "\"mine\": {\"a\":[1,2.50,null]}");
    assert_contains(text, "\"hex\": true");
    assert_contains(text, "\"type\": \"laser\", \"beam\": 30");
    assert_contains(text, "\"note\": \"kept\"");

    ScLight *changed = (ScLight *)sc_record_copy(&light->record);
    changed->type = SC_LIGHT_NEGATIVE;
    put(level, SC_RECORD(changed));
    g_autofree char *later = level_text(level);
    ck_assert_ptr_null(strstr(later, "laser"));
    assert_contains(later, "\"beam\": 30");
}
END_TEST

START_TEST(an_emptied_list_stays_empty)
{
    g_autoptr(ScLevel) level = level_from("'profile': {'flags': [], 'music': []}");
    g_autofree char *text = level_text(level);
    g_autoptr(ScLevel) reopened = parse(text, strlen(text), NULL);
    ck_assert_ptr_null(sc_level_profile(reopened)->flags);
    ck_assert_ptr_null(sc_level_profile(reopened)->music);
}
END_TEST

START_TEST(empty_values_read_back_as_equal)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    ScObject *object = sc_object_new();
    object->properties = g_variant_ref_sink(g_variant_new_parsed("@a{ss} {}"));
    put(level, SC_RECORD(object));
    ScBrush *brush = sc_brush_new();
    brush->tile.light = g_bytes_new(NULL, 0);
    put(level, SC_RECORD(brush));
    ScProfile *profile = sc_profile_new();
    g_variant_unref(profile->music);
    profile->music = g_variant_ref_sink(g_variant_new_strv(NULL, 0));
    g_ptr_array_unref(profile->flags);
    profile->flags = sc_record_list_new();
    put(level, SC_RECORD(profile));
    g_autofree char *text = level_text(level);
    g_autoptr(ScLevel) reopened = parse(text, strlen(text), NULL);
    for (ScWalk walk = sc_level_walk(level, SC_ALL_KINDS); sc_walk_next(&walk);)
        ck_assert(
            sc_record_equal(walk.record, sc_level_find(reopened, sc_record_key(walk.record))));
}
END_TEST

static const char *const refusals[][2] = {
    {"'lights': [{}, {'color': 'red'}]", "lights[1].color: expected a colour"},
    {"'lights': [{'position': [1, 2]}]", "lights[0].position: expected a list of 3"},
    {"'lights': [{'position': [1, NaN, 2]}]", "lights[0].position[1]: expected a number"},
    {"'lights': [{'position': [1, 2, 1e99]}]", "lights[0].position[2]: 1e+99 is outside"},
    {"'lights': [{'id': 2}, {'id': 1}, {'id': 2}]", "lights[2].id: an earlier record"},
    {"'lights': [{'id': -1}]", "lights[0].id: -1 is outside"},
    {"'lights': [{'id': 2000000000}, {}]", "lights[1].id: no id may be over"},
    {"'lights': [null]", "lights[0]: expected an object"},
    {"'lights': {}", "lights: expected a list"},
    {"'bake': {'ao_rays': 2.5}", "bake.ao_rays: expected a whole number"},
    {"'bake': {'ao_amount': '1'}", "bake.ao_amount: expected a number"},
    {"'bake': {'point_lights': 1}", "bake.point_lights: expected true or false"},
    {"'zones': [{'fog_mode': 'thick'}]", "zones[0].fog_mode: expected \"none\" | \"pixel\""},
    {"'zones': [{'name': 'a\\u0000b'}]", "zones[0].name: a text cannot hold a NUL"},
    {"'zones': [{'name': null}]", "zones[0].name: expected a text, found null"},
    {"'grid': {'width': 0}", "grid.width: 0 is outside the range 1 to 4096"},
    {"'regions': {'cells': ['00', '0z']}", "regions.cells[1]: character 2"},
    {"'profile': {'flags': [{'bit': 32}]}", "profile.flags[0].bit: 32 is outside"},
    {"'objects': [{'properties': {'hp': 3}}]", "objects[0].properties.hp: expected a text"},
    {"'tiles': [{}]", "tiles[0].mesh: this key is required"},
    {"'tiles': [{'mesh': 9}]", "tiles[0].mesh: nothing in “meshes” has the id 9"},
    {TRIANGLE ", 'tiles': [{'mesh': 1, 'light': 'AAAA'}]", "tiles[0].light: holds 3 bytes"},
    {TRIANGLE ", 'tiles': [{'mesh': 1, 'scale': [1, 0, 1]}]", "tiles[0].scale[1]: a scale cannot"},
    {"'meshes': [{'positions': 'AAAAA', " INDICES "}]", "meshes[0].positions: the base64"},
    {"'meshes': [{'positions': 'AAAAAAAAAAAAAAAA', " INDICES "}]", "meshes[0].indices: number 1"},
    {"'meshes': [{'positions': 'AADAfwAAAAAAAAAA', " INDICES "}]", "positions: number 0 is nan"},
    {"'meshes': [{" POSITIONS ", " INDICES ", 'parts': [{'triangles': 2}]}]", "meshes[0].parts:"},
    {"'meshes': [{" POSITIONS ", " INDICES ", 'parts': [{'triangles': 1, 'material': 4}]}]",
     "meshes[0].parts[0].material: nothing in “materials”"},
    {"'version': 3", "needs a newer Sconce"},
    {"'version': 'one'", "version: expected a whole number from 1, found \"one\""},
    {"'format': 'other'", "format: a Sconce level"},
    {"\n\n'grid': {'width' 3}", "line 3: this is not valid JSON"},
    {"'grid': {", "ends too early"},
    {"'grid': {}} {", "more text after"},
};

START_TEST(a_wrong_value_is_refused_with_its_path)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_level_from(refusals[_i][0], &error));
    assert_error_contains(error, refusals[_i][1]);
}
END_TEST

START_TEST(reads_what_text_editors_write)
{
    const char *text = "\xef\xbb\xbf// A note\r\n{\"format\": \"sconce-level\", /* here too */\r\n"
                       "\"settings\": {\"name\": \"Höhle\",},}\r\n// and at the end";
    size_t size = strlen(text);
    g_autofree char *encoded =
        g_convert(text, -1, _i == 0 ? "UTF-8" : "UTF-16LE", "UTF-8", NULL, &size, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = parse(encoded, size, &error);
    assert_no_error(error);
    ck_assert_str_eq(sc_level_settings(level)->record.name, "Höhle");
}
END_TEST

START_TEST(reads_values_as_people_type_them)
{
    const char *text =
        "\xef\xbb\xbf{\"format\": \"sconce-level\", \"version\": 1.0, \"lights\": [{\"id\": 7.0,"
        " \"type\": \"Negative\", \"color\": \"#Ff9A0b\"},], \"grid\": {\"width\": 1e1}}";
    size_t size = 0;
    g_autofree char *encoded =
        g_convert(text, -1, _i == 0 ? "UTF-16LE" : "UTF-16BE", "UTF-8", NULL, &size, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = parse(encoded, size, &error);
    assert_no_error(error);
    const ScLight *light = sc_light_cast(sc_level_find(level, (ScKey){SC_KIND_LIGHT, 7}));
    ck_assert_int_eq(light->type, SC_LIGHT_NEGATIVE);
    assert_rgb(light->color, 255, 154, 11);
    ck_assert_int_eq(sc_level_grid(level)->width, 10);
}
END_TEST

START_TEST(a_git_lfs_pointer_is_named)
{
    const char *text = "version https://git-lfs.example/spec/v1\n";
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(parse(text, strlen(text), &error));
    assert_error_contains(error, "git lfs pull");
}
END_TEST

START_TEST(what_only_looks_like_a_repeated_key_is_read)
{
    g_autoptr(ScLevel) level = level_from("// 'lights': 1\n /*/ 'lights': { */ 'lights': "
                                          "[{'name': '\\', \\'name\\': {'}, {'name': 'name'}]");
    ck_assert_str_eq(sc_level_at(level, SC_KIND_LIGHT, 0)->name, "\", \"name\": {");
}
END_TEST

START_TEST(no_cut_off_file_opens)
{
    g_autoptr(ScLevel) level = level_from(every_contract_key);
    g_autofree char *text = level_text(level);
    for (size_t size = 0; size < strlen(text) - 1; size += 7) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(parse(text, size, &error));
        ck_assert_ptr_nonnull(error);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, reads_the_documented_keys);
    tcase_add_test(tests, missing_keys_and_ids_take_their_defaults);
    tcase_add_test(tests, saving_twice_gives_the_same_bytes);
    tcase_add_test(tests, moving_a_light_changes_one_line);
    tcase_add_test(tests, unknown_keys_and_light_types_survive);
    tcase_add_test(tests, empty_values_read_back_as_equal);
    tcase_add_test(tests, an_emptied_list_stays_empty);
    tcase_add_loop_test(tests, a_wrong_value_is_refused_with_its_path, 0, G_N_ELEMENTS(refusals));
    tcase_add_loop_test(tests, reads_what_text_editors_write, 0, 2);
    tcase_add_loop_test(tests, reads_values_as_people_type_them, 0, 2);
    tcase_add_test(tests, a_git_lfs_pointer_is_named);
    tcase_add_test(tests, what_only_looks_like_a_repeated_key_is_read);
    tcase_add_test(tests, no_cut_off_file_opens);
}
