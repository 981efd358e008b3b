/* A GLB for raylib, and all of examples/raylib/sconce.h that draws nothing. */
#define SCONCE_NO_RAYLIB
#define SCONCE_IMPLEMENTATION
#include "sconce.h"

#include "editor/bake/probe-bake.h"
#include "editor/exchange/engine-files.h"
#include "model/file/disk.h"
#include "model/game/culling.h"
#include "model/game/zones.h"
#include "support/support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SconceLevel, SconceUnload)

static const ScExportOptions raylib = {.target = SC_TARGET_RAYLIB};

static SconceLevel *load(const char *name)
{
    g_autofree char *path = scratch_path(name);
    return SconceLoad(path);
}

/* The levels here have two metres to a cell. */
static Vector3 in_metres(vec3s cells)
{
    return (Vector3){2 * cells.x, 2 * cells.y, 2 * cells.z};
}

static vec3s random_point(GRand *random, double low, double high)
{
    const float x = (float)g_rand_double_range(random, low, high);
    const float y = (float)g_rand_double_range(random, low, high);
    return sc_vec3(x, y, (float)g_rand_double_range(random, low, high));
}

START_TEST(texture_times_vertex_colour_is_what_the_editor_shows)
{
    ScLevel *level = level_from("'materials': [{'color': '#ff8040'}]");
    give_texture(level, 1, 2, &(ScRgba){100, 80, 60, 0}, 1);
    put_lit_square(level, 1, glms_vec3_zero(), (ScColor){220, 128, 40}, 0, 1);
    g_auto(Exported) file = export_level(level, raylib);
    const ScRgba color = loaded_color(&file, primitive_of(&file, 1, 0), 1);
    g_autoptr(ScTexture) texture = texture_inside(&file, at(file.json, "/materials/0"));
    const ScRgba texel = texel_at(texture, 0, 0);
    ck_assert_double_eq_tol(texel.r * color.r / 255.0, 100 * 220 / 127.5, 1.5);
    ck_assert_double_eq_tol(texel.g * color.g / 255.0, 80 * 128 / 127.5 * 128 / 255, 1);
    ck_assert_double_eq_tol(texel.b * color.b / 255.0, 60 * 40 / 127.5 * 64 / 255, 1);
    /* The helper gets the level's own values. */
    g_autoptr(SconceLevel) helper = load("out.glb");
    ck_assert_mem_eq(helper->meshes[0].colors, "\xdc\x80\x28\xff", 4);
    assert_rgb(helper->materials[0].color, 255, 128, 64);
    ck_assert_ptr_nonnull(at(file.json, "/materials/0/occlusionTexture"));
    /* raylib blends everything. */
    ck_assert_int_eq(texel.a * color.a, 255 * 255);
    ck_assert_ptr_null(at(file.json, "/materials/0/pbrMetallicRoughness/baseColorFactor"));
}
END_TEST

START_TEST(light_beyond_the_gain_is_blended_over_the_surface)
{
    static const ScRgba texels[] = {{60, 60, 60, 255}, {255, 255, 255, 255}};
    ScLevel *level = level_from("'materials': [{}]");
    give_texture(level, 1, 2, texels, 2);
    put_lit_square(level, 1, glms_vec3_zero(), (ScColor){204, 153, 51}, 0, 1);
    for (int i = 1; i < 20; i++) /* so much plain light that the texture is not brightened */
        put_lit_square(level, 1, sc_vec3(0, (float)i, 0), (ScColor){128, 100, 100}, 0, 1);
    g_auto(Exported) file = export_level(level, raylib);
    vec3s shown = glms_vec3_zero();
    for (int i = 0; i < 2; i++) {
        json_object *primitive = primitive_of(&file, 1, i);
        const ScRgba color = loaded_color(&file, primitive, 1);
        g_autoptr(ScTexture) texture =
            texture_inside(&file, follow(&file, "materials", at(primitive, "/material")));
        const vec3s lit =
            glms_vec3_scale(sc_vec3(color.r, color.g, color.b), texel_at(texture, 0, 0).r / 255.0F);
        shown = glms_vec3_lerp(shown, lit, color.a / 255.0F);
    }
    ck_assert_float_lt(glms_vec3_distance(shown, sc_vec3(96, 72, 24)), 1.5F);
    assert_json(at(follow(&file, "accessors", at(primitive_of(&file, 1, 1), "/indices")), "/count"),
                "6");
    g_autoptr(SconceLevel) helper = load("out.glb");
    ck_assert_int_eq(helper->meshes[1].colorBytes, 0);
}
END_TEST

START_TEST(the_file_makes_up_for_what_the_loader_ignores)
{
    static const ScRgba leaf[] = {{255, 0, 0, 100}, {0, 255, 0, 160}};
    ScLevel *level =
        level_from("'materials': [{'alpha_mode': 'cutout', 'double_sided': true, "
                   "'wrap_u': 'mirror'}, {'alpha_mode': 'blend', 'opacity': 0.6}, {}]");
    give_texture(level, 1, 2, leaf, 2);
    for (ScId material = 1; material <= 3; material++)
        put_lit_square(level, material, sc_vec3(0, material == 2 ? 0 : 1, 0), (ScColor){0}, 0, 1);
    g_auto(Exported) file = export_level(level, raylib);
    /* Opaque, and then from the ground up. */
    ck_assert_ptr_null(at(file.json, "/materials/0/alphaMode"));
    ck_assert_int_eq(loaded_color(&file, primitive_of(&file, 2, 0), 1).a, 153);
    json_object *cut_out = follow(&file, "materials", at(primitive_of(&file, 3, 0), "/material"));
    g_autoptr(ScTexture) texture = texture_inside(&file, cut_out);
    for (int x = 0; x < 4; x++)
        ck_assert_int_eq(texel_at(texture, x, 0).a, x == 1 || x == 2 ? 255 : 0);
    const vec2s *uvs = data_of(&file, accessor_of(&file, 3, "/attributes/TEXCOORD_0"));
    ck_assert(uvs[2].x == 0.5F && uvs[2].y == 1);
    assert_json(at(accessor_of(&file, 3, "/indices"), "/count"), "12");
    const uint16_t *indices = data_of(&file, accessor_of(&file, 3, "/indices"));
    ck_assert(indices[3] == indices[0] && indices[4] == indices[2] && indices[5] == indices[1]);
}
END_TEST

START_TEST(the_helper_knows_the_region_of_each_mesh)
{
    g_auto(Exported) file = export_level(test_level("game"), raylib);
    g_autoptr(SconceLevel) level = load("out.glb");
    ck_assert_uint_eq(level->meshCount, sc_gltf_length(at(file.json, "/meshes")));
    ck_assert_uint_eq(level->materialCount, sc_gltf_length(at(file.json, "/materials")));
    ck_assert_int_eq(level->meshes[node_named(&file, "region_10") - 1].region, 10);
    ck_assert_int_eq(level->meshes[node_named(&file, "outside") - 1].region, SCONCE_NONE);
    ck_assert_int_eq(level->meshes[node_named(&file, "sky") - 1].sky, level->zones[0].sky);
    ck_assert_float_eq(level->zones[0].fogMax[1], 40);
    assert_rgb(level->zones[0].fogColor, 0x30, 0x38, 0x50);
    ck_assert_int_eq(level->objects[0].role, SCONCE_DOOR);
    ck_assert_str_eq(SconceGetProperty(level->objects[0].properties, "key")->value, "gold");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        const vec3s point = random_point(random, -3, 5);
        ck_assert_int_eq(SconceRegionAt(level, in_metres(point)), sc_region_at(file.level, point));
        ck_assert_int_eq(SconceIsRegionDrawn(level, in_metres(point), 10),
                         sc_region_is_drawn(sc_regions_drawn_at(file.level, point), 10));
    }
}
END_TEST

START_TEST(zones_fire_and_hold_as_in_the_editor)
{
    g_auto(Exported) file = export_level(
        level_from(
            "'grid': {'metres_per_cell': 2}, 'zones': [{'name': 'low', 'trigger': [0, 0, 0], "
            "'target': [5, 1, 5], 'facing': 90, 'step_forward': 1}, {'name': 'start', 'start': "
            "true}, "
            "{'name': 'high', 'trigger': [0, 2, 0], 'height_test': 1}, "
            "{'name': 'hall', 'moves_player': false, 'target': [1, -1, 1], 'size': [3, 3, 3]}, "
            "{'name': 'nook', 'moves_player': false, 'target': [1, 0, 1], 'size': [1, 1, 2]}]"),
        raylib);
    g_autoptr(SconceLevel) level = load("out.glb");
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GHashTable) met = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < 1000; i++) {
        const vec3s point = random_point(random, -1, 3);
        const ScZone *fired = sc_level_zone_fired(file.level, point);
        const SconceZone *theirs = SconceZoneFired(level, in_metres(point));
        ck_assert_str_eq(theirs != NULL ? theirs->name : "",
                         fired != NULL ? fired->record.name : "");
        const char *holds = SconceZoneAt(level, in_metres(point), &level->zones[0])->name;
        ck_assert_str_eq(
            holds,
            sc_level_volume_at(file.level, point, sc_level_start_zone(file.level))->record.name);
        g_hash_table_add(met, (gpointer)(theirs != NULL ? theirs->name : holds));
    }
    ck_assert_uint_eq(g_hash_table_size(met), 5);
    Vector3 position = {0};
    float facing = 0;
    SconceCarry(&level->zones[1], &position, &facing);
    assert_vec3(sc_vec3(position.x, position.y, position.z), 12, 2, 10);
    ck_assert_float_eq(facing, 90);
}
END_TEST

static ScLevel *yard_new(void)
{
    ScLevel *level = level_from(
        "'settings': {'probes': true}, 'grid': {'metres_per_cell': 2}, 'zones': [{'start': true}], "
        "'profile': {'classes': [{'name': 'Plate', 'role': 'trigger', 'properties': [{'name': "
        "'opens', 'type': 'link'}]}]}, 'brushes': [{'operation': 'trigger', 'class': 'Plate', "
        "'position': [1, 0, 1], 'size': [1, 2, 1], 'properties': {'opens': 'lamp'}}], "
        "'lights': [{'id': 4, 'targetname': 'lamp', 'position': [1, 1, 1], 'falloff_radius': 4}]");
    put_tile(level, put_square_mesh(level, 4, SC_NO_ID), glms_vec3_zero());
    put_box(level, sc_vec3(3, 0, 2), sc_vec3(1, 3, 4));
    return level;
}

START_TEST(probes_light_as_in_the_editor)
{
    g_auto(Exported) file = export_level(yard_new(), raylib);
    g_autoptr(SconceLevel) level = load("out.glb");
    g_autoptr(GArray) scenarios = sc_level_scenario_ids(file.level);
    g_autoptr(ScProbes) probes = sc_bake_probes(file.level, scenarios, NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int lit = 0;
    for (int i = 0; i < 200; i++) {
        const vec3s point = random_point(random, -6, 8);
        vec3s ours[SC_CUBE_SIDES];
        Vector3 theirs[SC_CUBE_SIDES];
        const bool found = sc_probes_light_at(probes, (ScScenarioBlend){0}, point, ours);
        ck_assert_int_eq(SconceLightAt(level, in_metres(point), theirs), found);
        for (int side = 0; found && side < SC_CUBE_SIDES; side++)
            assert_vec3(ours[side], theirs[side].x, theirs[side].y, theirs[side].z);
        lit += found;
    }
    ck_assert(lit > 20 && lit < 200);
}
END_TEST

START_TEST(the_helper_collides_and_finds_triggers)
{
    g_auto(Exported) file = export_level(yard_new(), raylib);
    g_autoptr(SconceLevel) level = load("out.glb");
    const Vector3 down = {0, -1, 0};
    const SconceHit ground = SconceRaycast(level, (Vector3){2, 3, 2}, down, 10, true);
    ck_assert(ground.surface != NULL && ground.normal.y == 1);
    ck_assert_float_eq_tol(ground.distance, 3, 1e-4);
    ck_assert_ptr_null(SconceRaycast(level, (Vector3){2, 3, 2}, down, 2.9F, true).surface);
    ck_assert_ptr_null(SconceRaycast(level, (Vector3){-1, 3, 2}, down, 10, true).surface);
    const Vector3 pushed = SconcePushOut(level, (Vector3){4.8F, 2, 3}, 0.5F);
    assert_vec3(sc_vec3(pushed.x, pushed.y, pushed.z), 4.5F, 2, 3);
    ck_assert_int_eq(level->triggerCount, 1);
    ck_assert(SconceIsInTrigger(level->triggers, (Vector3){2.9F, 3.9F, 1.1F}));
    ck_assert(!SconceIsInTrigger(level->triggers, (Vector3){3.1F, 1, 2}));
    const SconceProperty *link = SconceGetProperty(level->triggers->properties, "opens");
    ck_assert(link->targetCount == 1 && link->targets->id == 4);
    ck_assert_str_eq(link->targets->kind, "light");
}
END_TEST

START_TEST(the_helper_refuses_other_files_and_survives_damage)
{
    g_auto(Exported) file = export_level(test_level("game"), raylib);
    export_scratch(file.level, "plain.glb", (ScExportOptions){0});
    ck_assert_ptr_null(load("plain.glb"));
    ck_assert_ptr_null(load("missing.glb"));
    g_autofree char *path = scratch_path("out.glb");
    g_autoptr(GBytes) whole = sc_disk_read(path, NULL);
    const size_t size = g_bytes_get_size(whole);
    const size_t block = SconceWord((const guchar *)g_bytes_get_data(whole, NULL) + size - 8) + 8;
    int refused = 0;
    for (size_t word = size - block; word < size; word += 4) {
        g_autofree char *damaged = g_memdup2(g_bytes_get_data(whole, NULL), size);
        damaged[word + (word / 4 % 2 == 0 ? 0 : 3)] ^= 0x55;
        ck_assert(g_file_set_contents_full(path, damaged, (gssize)size, 0, 0600, NULL));
        g_autoptr(SconceLevel) level = load("out.glb");
        refused += level == NULL;
    }
    ck_assert_int_gt(refused, 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, texture_times_vertex_colour_is_what_the_editor_shows);
    tcase_add_test(tests, light_beyond_the_gain_is_blended_over_the_surface);
    tcase_add_test(tests, the_file_makes_up_for_what_the_loader_ignores);
    tcase_add_test(tests, the_helper_knows_the_region_of_each_mesh);
    tcase_add_test(tests, zones_fire_and_hold_as_in_the_editor);
    tcase_add_test(tests, probes_light_as_in_the_editor);
    tcase_add_test(tests, the_helper_collides_and_finds_triggers);
    tcase_add_test(tests, the_helper_refuses_other_files_and_survives_damage);
}
