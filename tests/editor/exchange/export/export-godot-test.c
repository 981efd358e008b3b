/* What Godot's importer makes of a GLB for it, by the rules in docs/reference/platforms.md. */
#include "editor/exchange/engine-files.h"
#include "support/support.h"

static const ScExportOptions godot = {.target = SC_TARGET_GODOT};

START_TEST(vertex_colours_are_the_final_bytes_after_godot_has_cut_them)
{
    ScLevel *level = level_from("'materials': [{}]");
    give_texture(level, 1, 2, &(ScRgba){60, 50, 40, 255}, 1);
    put_lit_square(level, 1, glms_vec3_zero(), (ScColor){1, 131, 255}, 0, 1);
    g_auto(Exported) file = export_level(level, godot);
    const ScRgba color =
        loaded_color(&file, primitive_of(&file, node_named(&file, "region_0_tiles"), 0), 1);
    assert_rgb(color, 1, 131, 255);
    ck_assert_int_eq(color.a, 255);
    g_autoptr(ScTexture) texture = texture_inside(&file, at(file.json, "/materials/0"));
    assert_rgb(texel_at(texture, 0, 0), 60, 50, 40);
    assert_json(at(file.json, "/nodes/0/extras/sconce/target"), "'godot'");
}
END_TEST

START_TEST(only_what_stops_the_player_has_the_collision_suffix)
{
    ScLevel *level = level_from("");
    put_box(level, glms_vec3_zero(), glms_vec3_one());
    ScTile *plane = sc_tile_new();
    plane->mesh = put_square_mesh(level, 4, SC_NO_ID);
    plane->placed.transform.position.y = -5;
    plane->solid = plane->visible = false;
    sc_text_set(&plane->surface, "Death plane");
    put(level, SC_RECORD(plane));
    g_auto(Exported) file = export_level(level, godot);
    int found = 0;
    for (int node = 0; at(file.json, "/nodes/%d", node) != NULL; node++) {
        json_object *extras = at(file.json, "/nodes/%d/extras/sconce", node);
        const bool collision = strcmp(sc_gltf_string(at(extras, "/kind")), "collision") == 0;
        const bool deadly = strcmp(sc_gltf_string(at(extras, "/role")), "death_plane") == 0;
        const char *name = sc_gltf_string(at(file.json, "/nodes/%d/name", node));
        ck_assert_int_eq(g_str_has_suffix(name, "-colonly"), collision && !deadly);
        if (collision)
            assert_json(at(accessor_of(&file, node, "/indices"), "/count"), deadly ? "6" : "36");
        found += collision;
    }
    ck_assert_int_eq(found, 2);
}
END_TEST

START_TEST(names_do_not_become_import_hints)
{
    ScLevel *level = level_from(
        "'materials': [{'name': 'glass-alpha'}], 'objects': [{'name': 'Cart_Wheel.002'}, "
        "{'name': 'a$noimp b'}, {'name': 'door:col'}, {'name': 'my_column'}, {'class': "
        "'x_rigid'}]");
    put_lit_square(level, 1, glms_vec3_zero(), (ScColor){0}, 0, 1);
    g_auto(Exported) file = export_level(level, godot);
    assert_json(at(file.json, "/nodes/%d/extras/sconce/name", node_named(&file, "Cart Wheel.002")),
                "'Cart_Wheel.002'");
    node_named(&file, "a noimp b");
    node_named(&file, "door col");
    node_named(&file, "my_column");
    node_named(&file, "x rigid_5");
    assert_json(at(file.json, "/materials/0/name"), "'glass alpha'");
}
END_TEST

START_TEST(an_object_is_a_node_that_can_be_moved_and_has_its_zones_light)
{
    ScLevel *level = level_from(
        "'grid': {'metres_per_cell': 2}, 'zones': [{'start': true, 'ambient': '#ff8000'}]");
    ScObject *object = sc_object_new();
    object->mesh = put_square_mesh(level, 1, SC_NO_ID);
    object->placed.transform = (ScTransform){{{3, 1, 2}}, {{0, 90, 0}}, {{3, 1, 1}}};
    sc_text_set(&object->placed.record.name, "Rug");
    put(level, SC_RECORD(object));
    g_auto(Exported) file = export_level(level, godot);
    const int node = node_named(&file, "Rug");
    assert_json(at(file.json, "/nodes/%d/translation", node), "[6,2,4]");
    const vec3s *positions = data_of(&file, accessor_of(&file, node, "/attributes/POSITION"));
    assert_vec3(positions[2], 6, 0, 2);
    assert_rgb(loaded_color(&file, primitive_of(&file, node, 0), 1), 128, 64, 0);
}
END_TEST

START_TEST(no_mesh_has_more_surfaces_than_godot_takes)
{
    ScLevel *level = level_from("");
    for (int i = 0; i < 300; i++)
        put_tile(level, put_square_mesh(level, 1, put(level, SC_RECORD(sc_material_new()))),
                 sc_vec3(0, (float)i, 0));
    g_auto(Exported) file = export_level(level, godot);
    ck_assert_uint_eq(sc_gltf_length(at(file.json, "/meshes/0/primitives")), 256);
    ck_assert_uint_eq(sc_gltf_length(at(file.json, "/meshes/1/primitives")), 44);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, vertex_colours_are_the_final_bytes_after_godot_has_cut_them);
    tcase_add_test(tests, only_what_stops_the_player_has_the_collision_suffix);
    tcase_add_test(tests, names_do_not_become_import_hints);
    tcase_add_test(tests, an_object_is_a_node_that_can_be_moved_and_has_its_zones_light);
    tcase_add_test(tests, no_mesh_has_more_surfaces_than_godot_takes);
}
