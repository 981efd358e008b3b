/* Regions, merging, the level's metadata, lights and the other formats, on levels/game.sconce. Its
 * cells are 2 m. */
#include "editor/exchange/exported.h"
#include "editor/exchange/scenes.h"

#include <cglm/struct/quat.h>

static const ScExportOptions plain = {0};
static const ScExportOptions merged = {.merge = true};

static int node_named(const Exported *file, const char *name)
{
    for (int i = 0; at(file->json, "/nodes/%d", i) != NULL; i++) {
        if (g_str_equal(sc_gltf_string(at(file->json, "/nodes/%d/name", i)), name))
            return i;
    }
    ck_abort_msg("no node is named %s", name);
    return -1;
}

static json_object *of_node(const Exported *file, const char *name, const char *pointer)
{
    return at(file->json, "/nodes/%d%s", node_named(file, name), pointer);
}

static void assert_children(const Exported *file, const char *parent, const char *wanted)
{
    json_object *children = of_node(file, parent, "/children");
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < sc_gltf_length(children); i++) {
        json_object *child = follow(file, "nodes", sc_gltf_entry(children, i));
        g_string_append_printf(names, i > 0 ? ", %s" : "%s", sc_gltf_string(at(child, "/name")));
    }
    ck_assert_str_eq(names->str, wanted);
}

START_TEST(nodes_are_grouped_by_the_region_that_hides_them)
{
    g_auto(Exported) file = export_level(test_level("game"), plain);
    assert_children(&file, "Game", "Outside, Moon, region_0, region_10");
    assert_children(&file, "region_0", "Lit, Mirrored, Exit, Flickering, Unseen");
    assert_children(&file, "region_10", "Far, Door_1");
    assert_json(of_node(&file, "region_10", "/extras/sconce"), "{'kind':'region','region':10}");
    ck_assert_uint_eq(file.stats.draw_calls, 7);
}

static void assert_floats(json_object *list, const float *wanted, size_t count)
{
    ck_assert_uint_eq(sc_gltf_length(list), count);
    for (size_t i = 0; i < count; i++)
        ck_assert_double_eq_tol(json_object_get_double(sc_gltf_entry(list, i)), wanted[i], 1e-5);
}

/* The hut is at (1, 0, 3), twice as large and turned so that its east is north. The post is thus
 * at (1, 1, 1) in region 0, and the fence at (3, 0, 3) in region 1. Cells are 2 m. */
START_TEST(a_group_is_a_node_in_each_region_that_holds_some_of_it)
{
    g_auto(Exported) file = export_level(test_level("groups"), plain);
    assert_children(&file, "Yard", "region_0, region_1");
    assert_children(&file, "region_0", "Hut");
    assert_children(&file, "region_1", "Hut");
    assert_children(&file, "Hut", "Corner");
    assert_children(&file, "Corner", "Post");
    assert_json(of_node(&file, "Hut", "/extras/sconce"), "{'kind':'group','id':1}");
    assert_floats(of_node(&file, "Hut", "/translation"), (float[]){2, 0, 6}, 3);
    assert_floats(of_node(&file, "Hut", "/rotation"), (float[]){0, GLM_SQRT1_2f, 0, GLM_SQRT1_2f},
                  4);
    ck_assert_ptr_null(of_node(&file, "Hut", "/scale"));
    assert_floats(of_node(&file, "Corner", "/translation"), (float[]){4, 0, 0}, 3);
    assert_floats(of_node(&file, "Post", "/translation"), (float[]){0, 2, 0}, 3);
    assert_floats(of_node(&file, "Fence", "/translation"), (float[]){0, 0, 4}, 3);

    g_autoptr(ScImport) back = import_scratch("out.glb", (ScImportOptions){.cell_size = 2});
    ck_assert_uint_eq(sc_level_count(back->level, SC_KIND_OBJECT), 0);
    const vec3s post = tile_at(back->level, 0)->placed.transform.position;
    ck_assert_float_lt(glms_vec3_distance(post, sc_vec3(1, 1, 1)), 1e-4F);

    g_auto(Exported) flat = export_level(test_level("groups"), merged);
    assert_children(&flat, "region_1", "region_1_solid");
}

START_TEST(merging_keeps_apart_what_a_game_tells_apart)
{
    g_auto(Exported) file = export_level(test_level("game"), merged);
    assert_children(&file, "region_0",
                    "region_0_solid, region_0_solid Exit floor, region_0_solid_2_frames, "
                    "region_0_solid_invisible");
    assert_children(&file, "region_10", "region_10_solid, Door_1");
    assert_json(of_node(&file, "region_0_solid Exit floor", "/extras/sconce"),
                "{'kind':'merged','surface':'Exit floor','visible':true,'solid':true}");
    json_object *positions =
        accessor_of(&file, node_named(&file, "region_0_solid"), "/attributes/POSITION");
    assert_json(at(positions, "/count"), "8");
    assert_json(at(positions, "/min"), "[-4,0,0]");
    assert_json(at(positions, "/max"), "[2,0,2]");
    ck_assert_uint_eq(file.stats.draw_calls, 6);
    ck_assert_uint_eq(file.stats.triangles, 14);
}

START_TEST(a_merged_primitive_fits_short_indices)
{
    /* Four vertices each, so the 16,384th no longer fits. */
    const size_t count = 16400;
    ScLevel *level = sc_level_new();
    const ScId square = put_square_mesh(level, 1, SC_NO_ID);
    for (size_t i = 0; i < count; i++)
        put_tile(level, square, sc_vec3(0, i, 0));
    g_auto(Exported) file = export_level(level, merged);
    ck_assert_uint_eq(file.stats.draw_calls, 2);
    ck_assert_uint_eq(file.stats.triangles, 2 * count);
    /* The first takes one triangle of that square, and the second starts with the other. */
    assert_json(at(accessor_of(&file, 1, "/attributes/POSITION"), "/count"), "65535");
    json_object *second = primitive_of(&file, 1, 1);
    assert_json(at(follow(&file, "accessors", at(second, "/attributes/POSITION")), "/count"), "67");
    static const uint16_t first_indices[] = {0, 1, 2, 3, 4, 5, 3, 5, 6};
    ck_assert_mem_eq(data_of(&file, follow(&file, "accessors", at(second, "/indices"))),
                     first_indices, sizeof first_indices);
}

START_TEST(further_frames_of_light_are_attributes)
{
    g_auto(Exported) file = export_level(test_level("game"), _i ? merged : plain);
    const char *name = _i ? "region_0_solid_2_frames" : "Flickering";
    assert_json(of_node(&file, name, "/extras/sconce/light_frames"), "2");
    static const uint8_t bytes[] = {1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255, 10, 11, 12, 255};
    const int node = node_named(&file, name);
    ck_assert_mem_eq(data_of(&file, accessor_of(&file, node, "/attributes/_LIGHT_1")), bytes,
                     sizeof bytes);
    ck_assert_ptr_null(at(primitive_of(&file, node, 0), "/attributes/_LIGHT_2"));
}

START_TEST(the_root_and_the_file_beside_hold_the_facts_in_metres)
{
    g_auto(Exported) file = export_level(test_level("game"), plain);
    json_object *metadata = of_node(&file, "Game", "/extras/sconce");
    static const char *const wanted[][2] = {
        {"/version", "1"},
        {"/metres_per_cell", "2"},
        {"/grid", "{'origin':[-2,0],'width':6,'height':2}"},
        {"/regions", "{'cells':['0000aa','0000aa'],'masks':[1]}"},
        {"/zones/0/fog_mode", "'pixel'"},
        {"/zones/0/fog_max", "[16,40]"},
        {"/zones/0/fog_color", "'#303850'"},
        {"/zones/1/trigger", "[1,0,1]"},
        {"/zones/1/target", "[5,0,1]"},
        {"/lights/0/position", "[2,4,6]"},
        {"/lights/0/falloff_radius", "8"},
        {"/lights/2/type", "'negative'"},
        {"/lights/4", "null"},
        {"/effects/trails/0/duration", "250"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        assert_json(at(metadata, "%s", wanted[i][0]), wanted[i][1]);
    assert_contains(sc_json_text(at(metadata, "/profile/surfaces")), "exit_floor");
    assert_json(at(follow(&file, "meshes", at(metadata, "/zones/0/sky")), "/name"), "'Square'");
    ck_assert(json_object_equal(at(metadata, "/zones/0/sky"), at(metadata, "/zones/1/sky")));

    g_autofree char *path = scratch_path("out.level.json");
    g_autoptr(json_object) beside = json_object_from_file(path);
    assert_json(at(beside, "/objects/0"),
                "{'id':1,'rotation':[0,0,0],'scale':[1,1,1],'position':[5,0,1],'name':'Door_1',"
                "'region':10,'class':'Door','always_drawn':false,'properties':{'key':'gold'}}");
    json_object_object_del(beside, "objects");
    ck_assert(json_object_equal(beside, metadata));
}

START_TEST(punctual_lights_are_an_option)
{
    g_auto(Exported) without = export_level(test_level("game"), plain);
    ck_assert_ptr_null(at(without.json, "/extensions"));
    g_auto(Exported) file =
        export_level(test_level("game"), (ScExportOptions){.punctual_lights = true});
    json_object *lights = at(file.json, "/extensions/KHR_lights_punctual/lights");
    ck_assert_uint_eq(sc_gltf_length(lights), 2);
    assert_json(at(lights, "/0/color"), "[1,0,0]");
    assert_json(at(lights, "/0/range"), "8");
    /* Half of strength 2 at 5 m. */
    ck_assert_double_eq_tol(json_object_get_double(at(lights, "/0/intensity")), 25 * G_PI, 1e-3);
    assert_json(of_node(&file, "light_1", "/translation"), "[2,4,6]");
    assert_json(of_node(&file, "light_2", "/extensions"), "{'KHR_lights_punctual':{'light':1}}");
    versors turn;
    for (int i = 0; i < 4; i++)
        turn.raw[i] =
            json_object_get_double(sc_gltf_entry(of_node(&file, "light_2", "/rotation"), i));
    /* From 30 degrees above the east. */
    assert_vec3(glms_quat_rotatev(turn, sc_vec3(0, 0, -1)), -0.866025F, -0.5F, 0);
}

/* In whichever tile. Neighbours share a corner, but not its texture coordinates. */
static ScVertex find_vertex(const ScLevel *level, vec3s point, vec2s uv)
{
    for (guint tile = 0; tile < sc_level_count(level, SC_KIND_TILE); tile++) {
        const ScMesh *mesh = mesh_of_tile(level, tile);
        for (guint i = 0; i < mesh->data.vertex_count; i++) {
            const ScVertex vertex = sc_mesh_vertex(mesh, i);
            const vec3s place =
                sc_matrix_point(&tile_at(level, tile)->placed.matrix, vertex.position);
            if (glms_vec3_distance(place, point) < 1e-4F && glms_vec2_eqv(vertex.uv, uv))
                return vertex;
        }
    }
    ck_abort_msg("no vertex at %g, %g, %g", point.x, point.y, point.z);
    return (ScVertex){0};
}

static void assert_all_face_up(const ScLevel *level)
{
    for (guint tile = 0; tile < sc_level_count(level, SC_KIND_TILE); tile++)
        assert_vec3(facing_of_tile(level, tile), 0, 1, 0);
}

static const char *const mesh_suffixes[] = {".glb", ".gltf", ".obj", ".ply"};

START_TEST(every_format_imports_with_its_colours)
{
    const char *suffix = mesh_suffixes[_i / 2];
    const bool whole = g_str_has_prefix(suffix, ".gl");
    g_autoptr(ScLevel) level = test_level("game");
    g_autofree char *name = g_strconcat("café #1 100%", suffix, NULL);
    const ScExportStats stats = export_scratch(level, name, _i % 2 ? merged : plain);
    g_autoptr(ScImport) import = import_scratch(name, (ScImportOptions){.cell_size = 2});
    const ScLevel *back = import->level;
    ck_assert_uint_eq(g_strv_length(import->warnings), whole);
    ck_assert_int_eq(import->lit, whole);
    /* The others leave out the invisible tile, and clip. */
    ck_assert_uint_eq(stats.triangles, whole ? 14 : 12);
    ck_assert_uint_eq(sc_level_counts(back).triangles, stats.triangles);
    ck_assert_uint_eq(stats.clipped, 1);
    const ScRgba bright = find_vertex(back, sc_vec3(1, 0, 1), (vec2s){{1, 1}}).color;
    assert_rgb(bright, whole ? 255 : 128, whole ? 129 : 128, 0);
    assert_rgb(find_vertex(back, sc_vec3(1, 0, 0), (vec2s){{1, 0}}).color, 0, 32, 127);
    assert_rgb(find_vertex(back, sc_vec3(-2, 0, 1), (vec2s){{1, 1}}).color, 128, 128, 128);
    const int green = g_str_equal(suffix, ".ply") ? 0 : 128;
    assert_rgb(find_vertex(back, sc_vec3(0, 0, 5), (vec2s){{0, 0}}).color, 128, green, green);
    assert_all_face_up(back);
}

START_TEST(an_obj_brings_its_textures)
{
    g_autoptr(ScLevel) level = test_level("every-kind");
    export_scratch(level, "my level.OBJ", plain);
    g_autoptr(ScImport) import = import_scratch("my level.OBJ", (ScImportOptions){0});
    ck_assert(g_bytes_equal(sc_level_texture(import->level, 1)->pixels,
                            sc_level_texture(level, 1)->pixels));
    g_autofree char *path = scratch_path("my_level.mtl");
    g_autofree char *text = file_text(path);
    assert_contains(text, "newmtl Leaves_1\nillum 0\nKd 1 1 1\nmap_Kd my_level-textures/1.png\n");
}

START_TEST(a_spot_is_exported_as_one)
{
    ScLevel *level = level_from(
        "'lights': [{'type': 'spot', 'elevation': 90, 'cone': [30, 120], 'color': '#ffffff', "
        "'strength': 2, 'falloff': 'inverse_square', 'full_radius': 2, 'falloff_radius': 6}]");
    put_box(level, glms_vec3_zero(), glms_vec3_one());
    g_auto(Exported) file = export_level(level, (ScExportOptions){.punctual_lights = true});
    json_object *light = at(file.json, "/extensions/KHR_lights_punctual/lights/0");
    assert_json(at(light, "/type"), "'spot'");
    ck_assert_double_eq_tol(json_object_get_double(at(light, "/spot/innerConeAngle")), G_PI / 6,
                            1e-6);
    ck_assert_double_le(json_object_get_double(at(light, "/spot/outerConeAngle")), G_PI / 2);
    /* A quarter of strength 4 at 4 m. */
    ck_assert_double_eq_tol(json_object_get_double(at(light, "/intensity")), 16 * G_PI, 1e-3);
    versors turn;
    for (int i = 0; i < 4; i++)
        turn.raw[i] =
            json_object_get_double(sc_gltf_entry(of_node(&file, "light_1", "/rotation"), i));
    assert_vec3(glms_quat_rotatev(turn, sc_vec3(0, 0, -1)), 0, -1, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_spot_is_exported_as_one);
    tcase_add_test(tests, nodes_are_grouped_by_the_region_that_hides_them);
    tcase_add_test(tests, a_group_is_a_node_in_each_region_that_holds_some_of_it);
    tcase_add_test(tests, merging_keeps_apart_what_a_game_tells_apart);
    tcase_add_test(tests, a_merged_primitive_fits_short_indices);
    tcase_add_loop_test(tests, further_frames_of_light_are_attributes, 0, 2);
    tcase_add_test(tests, the_root_and_the_file_beside_hold_the_facts_in_metres);
    tcase_add_test(tests, punctual_lights_are_an_option);
    tcase_add_loop_test(tests, every_format_imports_with_its_colours, 0,
                        2 * G_N_ELEMENTS(mesh_suffixes));
    tcase_add_test(tests, an_obj_brings_its_textures);
}
