/* Geometry, nodes and lights. */
#include "editor/exchange/scenes.h"

#define ONE_SQUARE "'meshes': [" SQUARE_MESH "]"

START_TEST(nodes_become_tiles_that_share_a_mesh)
{
    g_autoptr(ScImport) import = import_gltf(
        ONE_SQUARE ", 'nodes': [{'translation': [10, 0, -20], 'children': [1, 2, 3]},"
                   " {'name': 'Turned', 'mesh': 0, 'rotation': [0, 0.70710678, 0, 0.70710678]},"
                   " {'name': 'Turned', 'mesh': 0.0, 'scale': [2, 1, 3]},"
                   " {'mesh': 0, 'scale': [-1, 1, 1]}]");
    const ScLevel *level = import->level;
    assert_no_warnings(import);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 3);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MESH), 1);
    ck_assert_uint_eq(mesh_of_tile(level, 0)->data.vertex_count, 4);
    ck_assert_str_eq(tile_at(level, 1)->placed.record.name, "Turned");
    assert_uv(vertex_at(level, 0, sc_vec3(10, 0, -21)), 1, 0);
    assert_uv(vertex_at(level, 1, sc_vec3(12, 0, -17)), 1, 1);
    assert_vec3(vertex_at(level, 2, sc_vec3(9, 0, -20)).normal, 0, 1, 0);
    assert_vec3(facing_of_tile(level, 2), 0, 1, 0);
    const ScBounds grid = sc_grid_bounds(sc_level_grid(level));
    assert_vec3(grid.min, 9, 0, -21);
    assert_vec3(grid.max, 12, 0, -17);
    ck_assert(g_path_is_absolute(mesh_of_tile(level, 0)->source));
    ck_assert_ptr_nonnull(sc_level_start_zone(level));
}

START_TEST(a_sheared_and_mirrored_node_is_baked)
{
    g_autoptr(ScImport) import = import_gltf(
        ONE_SQUARE ", 'nodes': [{'mesh': 0, 'matrix': [-1,1,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1]}]");
    const ScVertex corner = vertex_at(import->level, 0, sc_vec3(4, 1, 1));
    assert_vec3(corner.normal, G_SQRT2 / 2, G_SQRT2 / 2, 0);
    assert_vec3(facing_of_tile(import->level, 0), G_SQRT2 / 2, G_SQRT2 / 2, 0);
}

START_TEST(a_skinned_mesh_takes_its_rest_pose)
{
    /* The joints have no names, and the mesh's own node does not count. */
    g_autoptr(ScImport) import = import_gltf("'meshes': [" MESH_WITH(
        ", 'JOINTS_0': " JOINTS ", 'WEIGHTS_0': " WEIGHTS,
        "") "],"
            " 'skins': [{'joints': [2, 3], 'inverseBindMatrices': " TWO_IDENTITIES "}],"
            " 'nodes': [{'children': [1, 2]}, {'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]},"
            " {'translation': [0, 1, 0], 'children': [3]}, {'translation': [0, 2, 0]}]");
    assert_uv(vertex_at(import->level, 0, sc_vec3(0, 1, 1)), 0, 1);
    assert_uv(vertex_at(import->level, 0, sc_vec3(1, 3, 1)), 1, 1);
    assert_warning(import, "rest pose: 1");
}

/* A row of `count` squares along X. */
static char *strip_obj(int count)
{
    GString *text = g_string_new("v 0 0 0\nv 0 0 1\n");
    for (int i = 1; i <= count; i++)
        g_string_append_printf(text, "v %d 0 0\nv %d 0 1\nf -4 -3 -1 -2\n", i, i);
    return g_string_free(text, FALSE);
}

START_TEST(a_wide_mesh_is_cut_into_tiles_of_whole_triangles)
{
    g_autofree char *text = strip_obj(10);
    g_autoptr(ScImport) import = import_text("strip.obj", text, (ScImportOptions){0});
    static const guint squares[] = {4, 4, 2};
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_TILE), 3);
    for (guint i = 0; i < 3; i++) {
        const ScMeshData *data = &mesh_of_tile(import->level, i)->data;
        ck_assert_uint_eq(data->triangle_count, 2 * squares[i]);
        assert_vec3(data->bounds.min, 4 * i, 0, 0);
        assert_vec3(data->bounds.max, 4 * i + squares[i], 0, 1);
        assert_vec3(data->normals[0], 0, 1, 0);
    }
    g_autoptr(ScImport) coarse = import_scratch("strip.obj", (ScImportOptions){.cell_size = 2});
    ck_assert_uint_eq(sc_level_count(coarse->level, SC_KIND_TILE), 1);
    ck_assert_float_eq(sc_level_grid(coarse->level)->metres_per_cell, 2);
    ck_assert_float_eq(coarse->width, 10);
    assert_vec3(sc_level_bounds(coarse->level).max, 5, 0, 0.5F);
}

START_TEST(edges_are_measured_as_they_are_placed)
{
    g_autofree char *text =
        gltf_text(ONE_SQUARE ", 'nodes': [{'mesh': 0, 'children': [1, 2]},"
                             " {'mesh': 0, 'scale': [2, 2, 2]}, {'mesh': 0, 'scale': [-2, 2, 2]}]");
    g_autoptr(ScImport) import = import_text("a.gltf", text, (ScImportOptions){.max_edge = 1.5F});
    ck_assert_uint_eq(mesh_of_tile(import->level, 0)->data.triangle_count, 2);
    /* Halved along the diagonal and then along the four sides. */
    ck_assert_uint_eq(mesh_of_tile(import->level, 1)->data.triangle_count, 8);
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_MESH), 2);
}

START_TEST(a_cell_size_is_proposed_when_the_scale_looks_wrong)
{
    static const struct {
        const char *width;
        float cell_size, proposed;
    } cases[] = {
        {"868", 1, 20}, {"868", 20, 0}, {"103", 1, 0}, {"2471", 1, 50}, {"0.15", 1, 0.01F}};
    g_autofree char *text =
        g_strdup_printf("v 0 0 0\nv 0 0 0.1\nv %s 0 0\nf 1 2 3\n", cases[_i].width);
    g_autoptr(ScImport) import =
        import_text("wide.obj", text, (ScImportOptions){.cell_size = cases[_i].cell_size});
    ck_assert_float_eq(import->proposed_cell_size, cases[_i].proposed);
}

#define LIGHT(index) "'extensions': {'KHR_lights_punctual': {'light': " #index "}}"
#define LIT_SCENE                                                                                  \
    ONE_SQUARE                                                                                     \
    ", 'extensionsUsed': ['KHR_lights_punctual'],"                                                 \
    " 'extensions': {'KHR_lights_punctual': {'lights': ["                                          \
    "{'type': 'point', 'color': [1, 0.216, 0], 'intensity': 40, 'range': 10},"                     \
    " {'type': 'spot', 'intensity': 16, 'spot': {}},"                                              \
    " {'type': 'directional', 'intensity': 0.5}]}},"                                               \
    " 'nodes': [{'mesh': 0, 'translation': [0, 2, 0], 'children': [1, 2, 3, 4, 5]},"               \
    " {'translation': [4, 0, 0], " LIGHT(0) "}, {'translation': [0, 0, 6], " LIGHT(                \
        0) "}, {'name': 'Beam', " LIGHT(1) "}, {'rotation': [-0.258819, 0, 0, "                    \
                                           "0.965926], " LIGHT(2) "}, {'mesh': 0, "                \
                                                                  "'translation': [20, 0, "        \
                                                                  "0], 'scale': [-1, 1, 1]}]"

static const ScLight *light_at(const ScImport *import, guint index)
{
    return sc_light_cast(sc_level_at(import->level, SC_KIND_LIGHT, index));
}

START_TEST(every_node_with_a_light_gives_one)
{
    g_autofree char *text = gltf_text(LIT_SCENE);
    g_autoptr(ScImport) import = import_text("lit.gltf", text, (ScImportOptions){.cell_size = 2});
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_LIGHT), 4);
    assert_vec3(light_at(import, 0)->position, 2, 1, 0);
    assert_vec3(light_at(import, 1)->position, 0, 1, 3);
    /* 40 cd at 6 m is 0.354 of pi lux, or 0.629 in display space, half-way down the ramp. */
    assert_rgb(light_at(import, 1)->color, 160, 81, 0);
    ck_assert_float_eq(light_at(import, 1)->falloff_radius, 5);
    ck_assert_float_eq(light_at(import, 1)->full_radius, 1);
    ck_assert_int_eq(light_at(import, 2)->type, SC_LIGHT_SPOT);
    /* glTF's default cone, which shines north. */
    ck_assert(light_at(import, 2)->cone[0] == 0 && light_at(import, 2)->cone[1] == 45);
    ck_assert(light_at(import, 2)->azimuth == 180 && light_at(import, 2)->elevation == 0);
    ck_assert_float_eq(light_at(import, 2)->falloff_radius, 6);
    /* It shines north and 30 degrees down, so it stands in the south. */
    const ScLight *sun = sc_level_sun(import->level);
    ck_assert_float_eq_tol(sun->azimuth, 180, 0.01F);
    ck_assert_float_eq_tol(sun->elevation, 30, 0.01F);
    /* 0.5 lux is 0.159 of pi, or 0.436 in display space. */
    assert_rgb(sun->color, 56, 56, 56);
}

START_TEST(a_collada_spot_ends_at_its_falloff_angle)
{
    g_autoptr(ScImport) import = import_text(
        "spot.dae",
        "<COLLADA version=\"1.4.1\"><library_lights><light id=\"l\"><technique_common><spot><color>"
        "1 1 1</color><falloff_angle>60</falloff_angle><falloff_exponent>0.15</falloff_exponent>"
        "</spot></technique_common></light></library_lights><library_visual_scenes><visual_scene "
        "id=\"s\"><node id=\"n\"><rotate>1 0 0 -60</rotate><instance_light url=\"#l\"/></node>"
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene url=\"#s\"/></scene>"
        "</COLLADA>",
        (ScImportOptions){0});
    const ScLight *spot = light_at(import, 0);
    ck_assert(spot->type == SC_LIGHT_SPOT && spot->cone[0] == 24 && spot->cone[1] == 30);
    ck_assert_float_eq_tol(spot->elevation, 60, 0.01F);
}

START_TEST(a_piece_is_one_mesh_and_nothing_else)
{
    g_autofree char *text = gltf_text(LIT_SCENE);
    g_autoptr(ScImport) import =
        import_text("wall.gltf.gltf", text, (ScImportOptions){.as_piece = true});
    const ScLevelCounts counts = sc_level_counts(import->level);
    ck_assert_uint_eq(counts.tiles + counts.lights, 0);
    ck_assert_uint_eq(counts.meshes, 1);
    const ScMesh *mesh = sc_level_mesh(import->level, 1);
    ck_assert(mesh->in_palette);
    ck_assert_str_eq(mesh->record.name, "wall");
    ck_assert_uint_eq(mesh->data.triangle_count, 4);
    assert_vec3(mesh->data.bounds.min, 0, 2, 0);
    assert_vec3(mesh->data.bounds.max, 20, 2, 1);
    assert_warning(import, "a piece has none: 4");
}

START_TEST(what_cannot_be_drawn_is_reported)
{
    g_autoptr(ScImport) import =
        import_text("mixed.obj", SQUARE_OBJ "v nan 0 0\nf 1 2 3\nf 1 1 2\nf 1 2 5\nl 1 2\np 3\n",
                    (ScImportOptions){0});
    ck_assert_uint_eq(sc_level_counts(import->level).triangles, 1);
    assert_warning(import, "no area: 1");
    assert_warning(import, "non-finite corners: 1");
    assert_warning(import, "Points and lines left out: 2");
}

START_TEST(text_is_read_as_people_save_it)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    static const char text[] = "\xef\xbb\xbfv 0 0 0\r\n  v 0 0 1\r\n\tv 1 0 0 \r\n\r\nf 1 2 3";
    size_t size = 0;
    g_autofree char *saved = g_convert(text, -1, encodings[_i], "UTF-8", NULL, &size, NULL);
    write_scratch("Café 100% ok/Été.OBJ", saved, size);
    g_autoptr(ScImport) import = import_scratch("Café 100% ok/Été.OBJ", (ScImportOptions){0});
    assert_vec3(facing_of_tile(import->level, 0), 0, 1, 0);
    ck_assert_str_eq(tile_at(import->level, 0)->placed.record.name, "Été");
}

START_TEST(binary_ply_may_start_with_a_line_feed)
{
    static const char file[] =
        "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty uchar red\n"
        "property uchar green\nproperty uchar blue\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n"
        "\x0a\x64\xff\0\0\0\0\0\0\0\0\0\0\0\0"
        "\xff\xff\xff\0\0\0\0\0\0\0\0\0\0\x80\x3f"
        "\xff\xff\xff\0\0\x80\x3f\0\0\0\0\0\0\0\0"
        "\3\0\1\2";
    write_scratch("scan.ply", file, sizeof file - 1);
    g_autoptr(ScImport) import = import_scratch("scan.ply", (ScImportOptions){0});
    assert_rgb(vertex_at(import->level, 0, sc_vec3(0, 0, 0)).color, 5, 50, 128);
    assert_rgb(vertex_at(import->level, 0, sc_vec3(0, 0, 1)).color, 128, 128, 128);
    assert_rgb(material_of_tile(import->level, 0)->color, 255, 255, 255);
}

/* Both hold a triangle on the ground with legs of 1 m and 2 m, in centimetres with Z up. */
static const char *const z_up_files[][2] = {
    {"ground.fbx", "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
                   "GlobalSettings: {\n Properties70: {\n"
                   "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
                   "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
                   "  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
                   "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n }\n}\n"
                   "Objects: {\n Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
                   "  Vertices: *9 {\n   a: 0,0,0,100,0,0,0,200,0\n  }\n"
                   "  PolygonVertexIndex: *3 {\n   a: 0,1,-3\n  }\n }\n"
                   " Model: 2, \"Model::Ground\", \"Mesh\" {\n  Version: 232\n }\n}\n"
                   "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n}\n"},
    {"ground.dae",
     "<COLLADA version='1.4.1'><asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>"
     "<library_geometries><geometry id='g'><mesh><source id='p'>"
     "<float_array id='a' count='9'>0 0 0 100 0 0 0 200 0</float_array><technique_common>"
     "<accessor source='#a' count='3' stride='3'><param name='X'/><param name='Y'/>"
     "<param name='Z'/></accessor></technique_common></source>"
     "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
     "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry>"
     "</library_geometries><library_visual_scenes><visual_scene id='s'>"
     "<node id='n' name='Ground'><instance_geometry url='#g'/></node></visual_scene>"
     "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>"},
};

START_TEST(declared_units_and_axes_are_followed)
{
    g_autoptr(ScImport) import =
        import_text(z_up_files[_i][0], z_up_files[_i][1], (ScImportOptions){0});
    assert_vec3(vertex_at(import->level, 0, sc_vec3(1, 0, 0)).normal, 0, 1, 0);
    assert_vec3(vertex_at(import->level, 0, sc_vec3(0, 0, -2)).normal, 0, 1, 0);
    assert_rgb(material_of_tile(import->level, 0)->color, 255, 255, 255);
    ck_assert_str_eq(tile_at(import->level, 0)->placed.record.name, "Ground");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, nodes_become_tiles_that_share_a_mesh);
    tcase_add_test(tests, a_sheared_and_mirrored_node_is_baked);
    tcase_add_test(tests, a_skinned_mesh_takes_its_rest_pose);
    tcase_add_test(tests, a_wide_mesh_is_cut_into_tiles_of_whole_triangles);
    tcase_add_test(tests, edges_are_measured_as_they_are_placed);
    tcase_add_loop_test(tests, a_cell_size_is_proposed_when_the_scale_looks_wrong, 0, 5);
    tcase_add_test(tests, every_node_with_a_light_gives_one);
    tcase_add_test(tests, a_collada_spot_ends_at_its_falloff_angle);
    tcase_add_test(tests, a_piece_is_one_mesh_and_nothing_else);
    tcase_add_test(tests, what_cannot_be_drawn_is_reported);
    tcase_add_loop_test(tests, text_is_read_as_people_save_it, 0, 3);
    tcase_add_test(tests, binary_ply_may_start_with_a_line_feed);
    tcase_add_loop_test(tests, declared_units_and_axes_are_followed, 0, G_N_ELEMENTS(z_up_files));
}
