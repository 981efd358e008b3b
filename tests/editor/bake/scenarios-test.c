/* An open floor's red byte is 127.5 · (128 / 255 + sun_strength · sin 45°). */
#include "scenes.h"

#include "editor/bake/scenario-bake.h"
#include "editor/bake/scenario-live.h"
#include "editor/edits/scenarios.h"
#include "model/file/level-json.h"
#include "model/level/level-query.h"

#define NIGHT 1
#define FLOOR_KEY ((ScKey){SC_KIND_TILE, 1})
#define RANDOM_STEPS 24

/* The lamp is on the layer through its group, and a linked copy shows it and the box again. */
static ScLevel *yard_new(void)
{
    ScLevel *level = level_from(
        "'bake': {'ao_rays': 8, 'ao_radius': 1}, 'layers': [{}], 'zones': [{'start': true}], "
        "'scenarios': [{'name': 'night', 'bake': {'sun_strength': 0.2}, 'layers_off': [1], "
        "'fog_colors': [{'zone': 1, 'color': '#000010'}]}], "
        "'groups': [{'id': 1}, {'id': 2, 'parent': 1, 'layer': 1}, "
        "{'id': 3, 'copy_of': 1, 'position': [0, 0, 5]}], "
        "'lights': [{'parent': 2, 'position': [4, 1, -4], 'falloff_radius': 3}], "
        "'brushes': [{'parent': 1, 'position': [-4, 0, -4]}]");
    put_floor(level, 6);
    bake(level);
    ck_assert(sc_bake_scenarios_in_place(level, SC_SCENARIOS_ALL, 0, NULL, NULL, NULL));
    return level;
}

static int red_in(const ScLevel *level, ScId scenario, float x, float z)
{
    g_autoptr(ScLevel) shown = sc_level_in_scenario(level, scenario);
    return light_at(shown, sc_vec3(x, 0, z), UP).r;
}

static ScLevel *reopened(const ScLevel *level)
{
    g_autoptr(GBytes) file = sc_level_to_json(level);
    g_autoptr(GError) error = NULL;
    ScLevel *copy = sc_level_from_json(file, &error);
    assert_no_error(error);
    return copy;
}

START_TEST(each_scenario_has_its_own_light_and_keeps_it_in_the_file)
{
    g_autoptr(ScLevel) baked = yard_new();
    g_autoptr(ScLevel) level = reopened(baked);
    ck_assert_int_eq(red_in(level, SC_NO_ID, 0, 6), 136);
    ck_assert_int_gt(red_in(level, SC_NO_ID, 4, 1), 180);
    ck_assert_int_eq(red_in(level, NIGHT, 4, -4), 82);
    ck_assert_int_eq(red_in(level, NIGHT, 4, 1), 82);
    ck_assert(!sc_scenario_is_stale(level, NIGHT));
}
END_TEST

START_TEST(so_has_a_terrain)
{
    g_autoptr(ScLevel) baked =
        level_from("'scenarios': [{'name': 'night', 'bake': {'sun_strength': 0.2}}], "
                   "'terrains': [{'columns': 5, 'rows': 5}]");
    ck_assert(sc_bake_scenario_in_place(baked, NIGHT, 0, NULL, NULL, NULL));
    g_autoptr(ScLevel) level = reopened(baked);
    ck_assert_int_eq(red_in(level, NIGHT, 2, 2), 82);
    ck_assert(!sc_scenario_is_stale(level, NIGHT));
}
END_TEST

START_TEST(a_light_area_applies_on_top)
{
    g_autoptr(ScLevel) level = level_from(
        "'scenarios': [{'name': 'night', 'bake': {'sun_strength': 0.2}}], 'light_areas': "
        "[{'position': [0, -1, 0], 'size': [3, 3, 3], 'blend': 0, "
        "'bake': {'sky_color': '#000000'}}]");
    put_floor(level, 4);
    ck_assert(sc_bake_scenario_in_place(level, NIGHT, 0, NULL, NULL, NULL));
    ck_assert_int_eq(red_in(level, NIGHT, 0, 0), 18);
    ck_assert_int_eq(red_in(level, NIGHT, 4, 4), 82);
}
END_TEST

START_TEST(only_what_reaches_a_scenario_makes_it_stale)
{
    static const struct {
        ScKey key;
        const char *change;
        bool stale;
    } cases[] = {
        {{SC_KIND_BAKE}, "sun_strength=1.5", false},
        {{SC_KIND_BAKE}, "sun_azimuth=10", true},
        {{SC_KIND_LIGHT, 1}, "color=#00ff00", false},
        {{SC_KIND_SCENARIO, NIGHT}, "name=dark", false},
        {{SC_KIND_SCENARIO, NIGHT}, "layers_off=[0]", true},
        {{SC_KIND_TILE, 1}, "position=0,1,0", true},
    };
    g_autoptr(ScLevel) level = yard_new();
    assign(level, cases[_i].key, cases[_i].change);
    ck_assert_int_eq(sc_scenario_is_stale(level, NIGHT), cases[_i].stale);
}
END_TEST

START_TEST(a_blend_mixes_vertices_and_zones)
{
    g_autoptr(ScLevel) level = yard_new();
    const ScTile *tile = sc_tile_cast(sc_level_find(level, FLOOR_KEY));
    const ScMesh *mesh = sc_level_mesh(level, tile->mesh);
    const guint last = mesh->data.vertex_count - 1;
    const ScScenarioBlend half = {SC_NO_ID, NIGHT, 0.5F};
    g_autofree ScRgba *colors = g_new(ScRgba, last + 1);
    sc_tile_colors_in_blend(tile, mesh, half, 0, colors);
    ck_assert_int_eq(colors[last].r, (136 + 82) / 2);
    const ScZone zone = sc_zone_in_blend(level, half, sc_level_start_zone(level));
    assert_rgb(zone.fog_color, 0x18, 0x1c, 0x30);
    assert_rgb(zone.ambient, 0x50, 0x50, 0x60);

    ScTile frozen = *tile;
    frozen.light_frozen = true;
    sc_tile_colors_in_blend(&frozen, mesh, half, 0, colors);
    ck_assert_int_eq(colors[last].r, 136);
}
END_TEST

START_TEST(the_light_of_a_deleted_scenario_comes_back_with_undo_and_is_not_saved)
{
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, yard_new(), NULL, false);
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, "Delete");
    sc_edit_remove(edit, (ScKey){SC_KIND_SCENARIO, NIGHT});
    ck_assert(sc_document_apply(document, edit, NULL));
    g_autofree char *text = level_text(level);
    ck_assert_ptr_null(strstr(text, "scenario"));
    sc_document_undo(document);
    ck_assert(!sc_scenario_is_stale(level, NIGHT));
}
END_TEST

START_TEST(bad_scenarios_are_refused)
{
    static const char *const cases[][2] = {
        {"'scenarios': [{}]", "scenarios[0].name: this key is required"},
        {"'scenarios': [{'name': 'default'}]", "scenarios[0].name: “default” stands for"},
        {"'scenarios': [{'name': 'a'}, {'name': 'a'}]", "scenarios[1].name: another"},
        {"'layers': [{}], 'scenarios': [{'name': 'a', 'layers_off': [1, 7]}]",
         "scenarios[0].layers_off: nothing in “layers” has the id 7"},
        {"'scenarios': [{'name': 'a', 'bake': {'bounces': 9}}]", "scenarios[0].bake.bounces: 9"},
    };
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_level_from(cases[_i][0], &error));
    assert_error_contains(error, cases[_i][1]);
}
END_TEST

START_TEST(a_new_scenario_starts_with_the_light_of_its_model)
{
    g_autoptr(ScLevel) level = yard_new();
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    const ScId id = sc_edit_add_scenario(edit, _i);
    ck_assert(sc_edit_apply(edit, level, NULL));
    ck_assert_int_eq(red_in(level, id, 0, 6), _i == NIGHT ? 82 : 136);
    ck_assert(!sc_scenario_is_stale(level, id));
}
END_TEST

START_TEST(there_is_a_limit)
{
    g_autoptr(ScLevel) level = sc_level_new();
    for (int i = 0; i <= SC_MAX_SCENARIOS; i++) {
        g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
        sc_edit_add_scenario(edit, i);
        ck_assert_int_eq(sc_edit_apply(edit, level, NULL), i < SC_MAX_SCENARIOS);
    }
}
END_TEST

static void take_random_step(ScDocument *document, GRand *random)
{
    static const struct {
        ScKey key;
        const char *format;
    } steps[] = {
        {{SC_KIND_BRUSH, 1}, "position=%d,0,-3"},
        {{SC_KIND_BRUSH, 1}, "size=%d,2,1"},
        {{SC_KIND_BAKE}, "sun_azimuth=%d0"},
        {{SC_KIND_LIGHT, 1}, "position=%d,1,-2"},
        {{SC_KIND_GROUP, 2}, "layer=0"},
        {{SC_KIND_GROUP, 2}, "layer=1"},
        {{SC_KIND_SCENARIO, NIGHT}, "bake={\"sun_elevation\":%d0}"},
    };
    const int choice = g_rand_int_range(random, 0, G_N_ELEMENTS(steps) + 2);
    if (choice >= (int)G_N_ELEMENTS(steps)) {
        sc_document_undo(document);
        return;
    }
    const char number[] = {(char)g_rand_int_range(random, '1', '5'), '\0'};
    g_autoptr(GString) change = g_string_new(steps[choice].format);
    g_string_replace(change, "%d", number, 0);
    ScEdit *edit = sc_document_edit(document, "Step");
    assign_in(sc_edit_change(edit, sc_level_find(sc_edit_level(edit), steps[choice].key)),
              change->str);
    if (g_rand_boolean(random))
        sc_document_apply_later(document, edit);
    else
        ck_assert(sc_document_apply(document, edit, NULL));
}

START_TEST(live_light_settles_on_a_fresh_bake)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, yard_new(), NULL, false);
    g_autoptr(ScScenarioLive) live = sc_scenario_live_new(document, NIGHT);
    for (int i = 0; i < RANDOM_STEPS; i++) {
        take_random_step(document, random);
        for (int turns = g_rand_int_range(random, 0, 8); turns > 0; turns--) {
            g_usleep(500);
            g_main_context_iteration(NULL, FALSE);
        }
    }
    sc_document_wait(document);
    while (sc_live_is_unsettled(sc_scenario_live_relighter(live)))
        g_main_context_iteration(NULL, TRUE);
    g_autoptr(ScLevel) fresh = sc_level_copy(sc_document_level(document));
    ck_assert(!sc_scenario_is_stale(fresh, NIGHT));
    ck_assert(sc_bake_scenario_in_place(fresh, NIGHT, 0, NULL, NULL, NULL));
    g_autofree char *wanted = level_text(fresh);
    g_autofree char *text = level_text(sc_document_level(document));
    ck_assert(g_str_equal(text, wanted));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_scenario_has_its_own_light_and_keeps_it_in_the_file);
    tcase_add_test(tests, so_has_a_terrain);
    tcase_add_test(tests, a_light_area_applies_on_top);
    tcase_add_loop_test(tests, only_what_reaches_a_scenario_makes_it_stale, 0, 6);
    tcase_add_test(tests, a_blend_mixes_vertices_and_zones);
    tcase_add_test(tests, the_light_of_a_deleted_scenario_comes_back_with_undo_and_is_not_saved);
    tcase_add_loop_test(tests, bad_scenarios_are_refused, 0, 5);
    tcase_add_loop_test(tests, a_new_scenario_starts_with_the_light_of_its_model, 0, 2);
    tcase_add_test(tests, there_is_a_limit);
    tcase_add_loop_test(tests, live_light_settles_on_a_fresh_bake, 0, 3);
}
