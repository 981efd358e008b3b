/* glTF as its specification and its extensions have it, and Fast64's materials. */
#include "editor/exchange/scenes.h"

#include <stdio.h>

#define DEFAULTS ((ScImportOptions){0})

static const char *const packed[] = {"quantised.glb", "meshopt-instanced.glb", "draco.glb",
                                     "webp.glb"};

START_TEST(a_packed_scene_is_the_plain_one)
{
    g_autoptr(ScImport) import = import_sample(packed[_i], DEFAULTS);
    const ScLevel *level = import->level;
    assert_no_warnings(import);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 3);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_OBJECT), 0);
    ck_assert_double_eq_tol(area_of_tiles(level), 12, 0.01);
    ck_assert_float_eq_tol(sc_level_bounds(level).max.x, 22, 0.01F);
    assert_rgb(texel_of_tile(level, 0, 15), 32, 64, 192);
    const mat4s *matrix = &tile_at(level, 0)->placed.matrix;
    for (guint i = 0; i < 4; i++) {
        const ScVertex vertex = sc_mesh_vertex(mesh_of_tile(level, 0), i);
        const vec3s place = sc_matrix_point(matrix, vertex.position);
        const float x = place.x - 10 * roundf(place.x / 10);
        ck_assert_float_eq_tol(vertex.uv.x, x, 0.01F);
        ck_assert_float_eq_tol(vertex.uv.y, 1.5F * place.z, 0.01F);
        ck_assert_float_gt(vertex.normal.y, 0.99F);
        ck_assert_uint_eq(vertex.color.g, x > 1 && place.z > 1 ? 0 : 128);
    }
}

START_TEST(texture_coordinates_may_be_integers_in_any_set)
{
    static const char *const files[] = {"uv-u16.gltf", "uv1-u16-unused.gltf", "uv2-u16.gltf"};
    g_autoptr(ScImport) import = import_sample(files[_i], DEFAULTS);
    assert_uv(vertex_at(import->level, 0, sc_vec3(0, 0, 1)), 0, 1);
    assert_uv(vertex_at(import->level, 0, sc_vec3(1, 0, 0)), 1, 0);
}

START_TEST(strips_fans_and_sparse_accessors_are_read)
{
    /* The sparse accessor puts the first normal, (0, 1, 0), in the place of the first corner. */
    g_autofree char *plain =
        gltf_text("'nodes': [{'mesh': 0, 'children': [1]}, {'mesh': 1}], 'meshes': ["
                  "{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 6}]},"
                  "{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5}]}]");
    g_autoptr(ScImport) import = import_text("a.gltf", plain, DEFAULTS);
    ck_assert_double_eq(area_of_tiles(import->level), 2);
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(
        text, "{\"bufferView\": 0,",
        "{\"bufferView\": 0, \"sparse\": {\"count\": 1, \"values\": {\"bufferView\": 1},"
        " \"indices\": {\"bufferView\": 3, \"componentType\": 5125}},",
        1);
    g_autoptr(ScImport) sparse = import_text("a.gltf", text->str, DEFAULTS);
    assert_vec3(sc_level_bounds(sparse->level).max, 1, 1, 1);
}

START_TEST(a_primitive_may_use_a_few_of_its_vertices)
{
    /* Of the indices 0, 1, 2, 0, 2, 3, the last three. */
    g_autofree char *plain = gltf_text("'nodes': [{'mesh': 0}], 'meshes': [" SQUARE_MESH "]");
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(text, "\"count\": 6", "\"count\": 3, \"byteOffset\": 12", 1);
    g_autoptr(ScImport) import = import_text("a.gltf", text->str, DEFAULTS);
    ck_assert_double_eq(area_of_tiles(import->level), 0.5);
    assert_uv(vertex_at(import->level, 0, sc_vec3(1, 0, 0)), 1, 0);
    assert_uv(vertex_at(import->level, 0, sc_vec3(1, 0, 1)), 1, 1);
    assert_vec3(facing_of_tile(import->level, 0), 0, 1, 0);
}

START_TEST(a_mesh_without_normals_is_flat)
{
    g_autoptr(ScImport) import = import_sample("flat-normals.gltf", DEFAULTS);
    const ScMeshData *data = &mesh_of_tile(import->level, 0)->data;
    ck_assert_uint_eq(data->vertex_count, 6);
    for (size_t i = 0; i < 6; i++) {
        const uint32_t *corners = &data->indices[i / 3 * 3];
        const vec3s first = data->positions[corners[0]];
        const vec3s face = glms_vec3_crossn(glms_vec3_sub(data->positions[corners[1]], first),
                                            glms_vec3_sub(data->positions[corners[2]], first));
        ck_assert_float_gt(glms_vec3_dot(face, data->normals[data->indices[i]]), 0.9999F);
    }
}

START_TEST(materials_follow_their_extensions)
{
    /* 0.2 times 10 is past white. */
    g_autoptr(ScImport) strong = import_sample("emissive-strength-10.gltf", DEFAULTS);
    assert_rgb(material_of_tile(strong->level, 0)->emissive, 255, 255, 255);
    g_autoptr(ScImport) unlit = import_sample("unlit-emissive.gltf", DEFAULTS);
    assert_rgb(material_of_tile(unlit->level, 0)->emissive, 0, 0, 0);
    g_autoptr(ScImport) glossy = import_sample("specgloss-alpha.gltf", DEFAULTS);
    assert_rgb(material_of_tile(glossy->level, 0)->color, 255, 0, 0);
    ck_assert_float_eq(material_of_tile(glossy->level, 0)->opacity, 0.5F);
    g_autoptr(ScImport) clear = import_sample("col-alpha0.gltf", DEFAULTS);
    ck_assert_uint_eq(vertex_at(clear->level, 0, sc_vec3(0, 0, 0)).color.a, 0);
    g_autoptr(ScImport) second_set = import_sample("emissive-xfset.gltf", DEFAULTS);
    assert_uv(vertex_at(second_set->level, 0, sc_vec3(0, 0, 0)), 5, 5);
}

START_TEST(intensity_counts)
{
    /* Points of 0.001 and 1,000 cd with a range, and suns of 1, 0.5 and pi lux. */
    static const int bytes[] = {1, 255, 76, 56, 127};
    g_autoptr(ScImport) import = import_sample("lights.gltf", DEFAULTS);
    for (guint i = 0; i < G_N_ELEMENTS(bytes); i++) {
        const ScLight *light = sc_light_cast(sc_level_at(import->level, SC_KIND_LIGHT, i));
        ck_assert_int_le(abs(light->color.r - bytes[i]), i == 4);
        ck_assert(i >= 2 || light->falloff_radius == 10);
    }
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_OBJECT), 0);
}

START_TEST(another_colour_layer_is_named_and_can_be_chosen)
{
    g_autoptr(ScImport) first = import_sample("second-colour-layer.gltf", DEFAULTS);
    assert_warning(first, "can be chosen instead: COLOR_1");
    ck_assert(g_strv_equal((const char *const *)first->color_layers,
                           (const char *const[]){"COLOR_0", "COLOR_1", NULL}));
    ck_assert_uint_gt(vertex_at(first->level, 0, sc_vec3(0, 0, 0)).color.g, 0);
    g_autoptr(ScImport) second = import_sample(
        "second-colour-layer.gltf", (ScImportOptions){.color_layer = _i == 0 ? "COLOR_1" : "1"});
    assert_no_warnings(second);
    assert_rgb(vertex_at(second->level, 0, sc_vec3(0, 0, 0)).color, 128, 0, 0);
    g_autofree char *path = source_path("tests/data/scenes/second-colour-layer.gltf");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(
        sc_import(path, &(ScImportOptions){.color_layer = _i == 0 ? "2" : "Col"}, NULL, &error));
    assert_error_contains(error, "no colour layer");
}

static void assert_object(const ScLevel *level, guint index, const char *name,
                          const char *properties)
{
    const ScObject *object = sc_object_cast(sc_level_at(level, SC_KIND_OBJECT, index));
    ck_assert_str_eq(object->placed.record.name, name);
    g_autofree char *text =
        object->properties != NULL ? g_variant_print(object->properties, FALSE) : NULL;
    ck_assert_pstr_eq(text, properties);
}

START_TEST(empties_and_extras_become_objects)
{
    g_autoptr(ScImport) marker = import_sample("marker.gltf", DEFAULTS);
    assert_object(marker->level, 0, "Spawn", "{'team': 'blue'}");
    assert_vec3(sc_placed_cast(sc_level_at(marker->level, SC_KIND_OBJECT, 0))->transform.position,
                1, 0, 1);

    g_autoptr(ScImport) import =
        import_gltf("'meshes': [" SQUARE_MESH
                    "], 'cameras': [{}], 'nodes': [{'name': 'Group', 'children': [1, 2, 3, 4]},"
                    " {'name': 'Door', 'mesh': 0, 'extras': {'locked': true, 'to': [1, 2.5], "
                    "'key': {'id': 4}}},"
                    " {'name': 'Wall', 'mesh': 0, 'extras': {'add_on': {'tab': 1}}}, {'name': "
                    "'Exit'}, {'camera': 0}]");
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_TILE), 2);
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_OBJECT), 2);
    assert_object(import->level, 0, "Door",
                  "{'locked': 'true', 'to': '[1,2.5]', 'key': '{\"id\":4}'}");
    assert_object(import->level, 1, "Exit", NULL);
    assert_warning(import, "no plain value: Wall");
}

START_TEST(an_n64_material_is_opaque_and_textured)
{
    g_autoptr(ScImport) import =
        import_sample(_i == 0 ? "n64-alpha.gltf" : "n64-texture.gltf", DEFAULTS);
    assert_no_warnings(import);
    const ScMaterial *material = material_of_tile(import->level, 0);
    ck_assert(material->alpha_mode == SC_ALPHA_OPAQUE && material->opacity == 1);
    assert_rgb(material->color, 255, 255, 255);
    assert_rgb(texel_of_tile(import->level, 0, 0), 192, 64, 32);
}

static ScImport *import_f3d(const char *members)
{
    g_autofree char *all =
        g_strdup_printf("'nodes': [{'mesh': 0}], 'materials': [{'extras': {'f3d_mat': {%s}}}], "
                        "'meshes': [" MESH_WITH(", 'COLOR_0': " RGB_COLORS, ", 'material': 0") "]",
                        members);
    g_autofree char *text = gltf_text(all);
    g_autofree char *data = scratch_path("square data.bin");
    g_autofree char *path = scratch_file("game/assets/maps/a.gltf", text);
    g_autofree char *beside = scratch_path("game/assets/maps/square data.bin");
    ck_assert_int_eq(rename(data, beside), 0);
    return import_scratch("game/assets/maps/a.gltf", DEFAULTS);
}

START_TEST(an_n64_combiner_says_what_is_drawn)
{
    write_png("game/assets/art/trees/leaf.ci4.png", (ScColor){0, 200, 0},
              (const uint8_t[]){0, 0, 255, 255});
    /* Texture x primitive colour, with the texture's alpha, as a two-sided cut-out. */
    g_autoptr(ScImport) leaf =
        import_f3d("'combiner1': {'A': 1, 'B': 8, 'C': 3, 'D': 7, 'D_alpha': 1}, 'prim_color': [1, "
                   "0.216, 0, 1],"
                   " 'tex0': {'tex': {'name': 'leaf.ci4.png.001'}, 'S': {'clamp': 1, 'shift': 1}, "
                   "'T': {'mirror': true}},"
                   " 'rdp_settings': {'g_cull_back': 0, 'set_rendermode': 1, "
                   "'rendermode_preset_cycle_1': 4, 'g_mdsft_text_filt': 2}");
    const ScMaterial *material = material_of_tile(leaf->level, 0);
    assert_rgb(texel_of_tile(leaf->level, 0, 3), 0, 200, 0);
    assert_rgb(material->color, 255, 128, 0);
    ck_assert(material->alpha_mode == SC_ALPHA_CUTOUT && material->double_sided &&
              material->filter == SC_FILTER_LINEAR);
    ck_assert(material->wrap_u == SC_WRAP_CLAMP && material->wrap_v == SC_WRAP_MIRROR);
    assert_uv(vertex_at(leaf->level, 0, sc_vec3(1, 0, 1)), 0.5F, 1);
    ck_assert_ptr_null(mesh_of_tile(leaf->level, 0)->colors);

    /* Shade alone, with the environment colour's alpha, in a transparent layer. */
    g_autoptr(ScImport) glass =
        import_f3d("'combiner1': {'A': 8, 'B': 8, 'C': 16, 'D': 4}, 'env_color': [0, 0, 0, 0.25],"
                   " 'tex0': {'tex': {'name': 'unused.png'}}, 'draw_layer': {'sm64': 5}");
    assert_no_warnings(glass);
    material = material_of_tile(glass->level, 0);
    ck_assert(material->alpha_mode == SC_ALPHA_BLEND && material->opacity == 0.25F);
    assert_rgb(vertex_at(glass->level, 0, sc_vec3(1, 0, 0)).color, 128, 0, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_packed_scene_is_the_plain_one, 0, G_N_ELEMENTS(packed));
    tcase_add_loop_test(tests, texture_coordinates_may_be_integers_in_any_set, 0, 3);
    tcase_add_test(tests, strips_fans_and_sparse_accessors_are_read);
    tcase_add_test(tests, a_primitive_may_use_a_few_of_its_vertices);
    tcase_add_test(tests, a_mesh_without_normals_is_flat);
    tcase_add_test(tests, materials_follow_their_extensions);
    tcase_add_test(tests, intensity_counts);
    tcase_add_loop_test(tests, another_colour_layer_is_named_and_can_be_chosen, 0, 2);
    tcase_add_test(tests, empties_and_extras_become_objects);
    tcase_add_loop_test(tests, an_n64_material_is_opaque_and_textured, 0, 2);
    tcase_add_test(tests, an_n64_combiner_says_what_is_drawn);
}
