/* The triangles of a terrain, whole and cut. */
#include "model/geometry/facet.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"
#include "model/terrain/unblend.h"
#include "support/kit.h"
#include "support/terrain.h"

#define GROUND                                                                                     \
    "'materials': [{'id': 1}, {'id': 2}], 'terrains': [{'columns': 13, 'rows': 9, 'chunk_size': "  \
    "4}]"
#define CUT "{'operation': 'subtract', 'material': 1, "
#define OUTLINE (2 * (12 + 8))
#define CHUNKS SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK)

START_TEST(the_file_gives_heights_row_by_row_from_the_north)
{
    const float heights[] = {0, 1, 2, 10, 11, 12};
    g_autofree char *base64 = g_base64_encode((const guchar *)heights, sizeof heights);
    g_autofree char *text = g_strdup_printf("'terrains': [{'position': [5, 1, 7], 'columns': 3,"
                                            "'rows': 2, 'spacing': 2, 'heights': '%s'}]",
                                            base64);
    g_autoptr(ScLevel) level = level_from(text);
    assert_vec3(sc_terrain_vertex(terrain_of(level), 2, 0), 9, 3, 7);
    assert_vec3(sc_level_bounds(level).max, 9, 13, 9);
    ck_assert_uint_eq(sc_level_counts(level).triangles, 4);
    ck_assert_uint_eq(sc_level_counts(level).terrains, 1);
    vec3s ground;
    vec3s normal;
    ck_assert(sc_terrain_ground(terrain_of(level), sc_vec3(6, 50, 7.5F), &ground, &normal));
    assert_vec3(ground, 6, 1 + 0.5F + 2.5F, 7.5F);
    assert_vec3(glms_vec3_divs(normal, normal.y), -0.5F, 1, -5);
    ck_assert(!sc_terrain_ground(terrain_of(level), sc_vec3(4.9F, 0, 8), &ground, NULL));
    g_autofree char *saved = level_text(level);
    assert_contains(saved, base64);
}
END_TEST

static const char *const refusals[][2] = {
    {"'heights': 'AAAAAAAAAAAAAMB/AAAAAA=='", "terrains[0].heights: number 2 is nan"},
    {"'heights': 'AAAAAAAAgP8AAAAAAAAAAA=='", "terrains[0].heights: number 1 is -inf"},
    {"'heights': 'AAAAAAAAAAA='",
     "terrains[0].heights: holds 8 bytes where 2 columns and 2 rows need 16"},
    {"'heights': [0, 0, 0, 0]", "terrains[0].heights: expected base64"},
    {"'square_materials': 'AQ=='", "terrains[0].square_materials: number 0 is 1"},
    {"'square_flags': 'Bg=='", "terrains[0].square_flags: number 0 is 6"},
    {"'blend_amounts': 'AQ=='", "terrains[0].blend_amounts: holds 1 bytes"},
    {"'materials': [{'material': 4}]", "terrains[0].materials[0].material"},
    {"'columns': 100000", "terrains[0].columns"},
    {"'spacing': 0", "terrains[0].spacing"},
    {"'chunks': [{'member': 'chunk 0'}]", "terrains[id 1].chunks[0].member"},
    {"'chunks': [{'member': 'chunk 0 0', 'paint_gain': 'AAAAAA=='}]",
     "terrains[id 1].chunks[chunk 0 0].paint_gain"},
    {"'columns': 2049, 'rows': 2049}, {'columns': 2049, 'rows': 2049",
     "terrains[1]: a level cannot have over"},
};

START_TEST(bad_input_is_refused_with_its_path)
{
    g_autofree char *text =
        g_strdup_printf("'terrains': [{'columns': 2, 'rows': 2, %s}]", refusals[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_level_from(text, &error));
    assert_error_contains(error, refusals[_i][1]);
}
END_TEST

START_TEST(the_height_query_lies_on_the_triangles)
{
    g_autoptr(ScLevel) level = level_from(GROUND);
    roughen(level, 1, 3);
    for (ScWalk walk = sc_level_walk(level, CHUNKS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_terrain_chunk_cast(walk.record)->mesh->data;
        for (guint i = 0; i < data->triangle_count; i++) {
            const vec3s *corners = sc_mesh_own_facet(data, i).corners;
            const vec3s point =
                glms_vec3_lerp(glms_vec3_lerp(corners[0], corners[1], 0.3F), corners[2], 0.2F);
            ck_assert_float_eq_tol(sc_terrain_own_height_at(terrain_of(level), point.x, point.z),
                                   point.y, 1e-4F);
        }
    }
}
END_TEST

/* Either way round, and a valley as well. */
START_TEST(a_slanting_ridge_has_no_notches)
{
    g_autoptr(ScLevel) level = level_from(GROUND);
    ScEdit *edit = sc_edit_new(level, NULL);
    const float height = _i < 2 ? 2 : -2;
    for (int z = 0; z < 9; z++)
        sc_terrain_set_height(edit_terrain(edit), _i % 2 == 0 ? z : 8 - z, z, height);
    apply_edit(edit, level);
    for (int z = 0; z < 8; z++) {
        const float south = (float)z + 0.5F;
        ck_assert_float_eq(
            sc_terrain_own_height_at(terrain_of(level), _i % 2 == 0 ? south : 8 - south, south),
            height);
    }
}
END_TEST

START_TEST(no_slope_stretches_its_texture_over_twice)
{
    g_autoptr(ScLevel) level = level_from(GROUND);
    roughen(level, 2, 12);
    for (ScWalk walk = sc_level_walk(level, CHUNKS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_terrain_chunk_cast(walk.record)->mesh->data;
        for (size_t i = 0; i < data->triangle_count; i++) {
            const ScFacet facet = sc_mesh_own_facet(data, i);
            const uint32_t *corners = &data->indices[3 * i];
            const float repeats =
                fabsf(glms_vec2_cross(glms_vec2_sub(data->uvs[corners[1]], data->uvs[corners[0]]),
                                      glms_vec2_sub(data->uvs[corners[2]], data->uvs[corners[0]])));
            ck_assert_float_le(glms_vec3_norm(sc_facet_cross(&facet)) / (4 * repeats), 2.001F);
        }
    }
}
END_TEST

START_TEST(a_blend_is_a_second_layer_with_vertex_alpha)
{
    g_autoptr(ScLevel) level = level_from(GROUND);
    ScEdit *edit = sc_edit_new(level, NULL);
    ScTerrain *terrain = edit_terrain(edit);
    ck_assert_int_eq(sc_terrain_use_material(terrain, 1), 0);
    ck_assert_int_eq(sc_terrain_use_material(terrain, 2), 1);
    sc_terrain_set_blend(terrain, 4, 4, (ScTerrainBlend){1, 100});
    sc_terrain_set_square_slot(terrain, 0, 0, 1);
    sc_terrain_set_hole(terrain, 1, 0, true);
    apply_edit(edit, level);
    ck_assert_double_eq(terrain_area(level, 1, true), 12 * 8 - 2);
    ck_assert_double_eq(terrain_area(level, 2, true), 1);
    /* Six triangles meet at the vertex, in four chunks. */
    ck_assert_double_eq(terrain_area(level, 2 | SC_BLENDED_MATERIAL, true), 3);
    ck_assert_int_eq(sc_level_material(level, 2 | SC_BLENDED_MATERIAL)->alpha_mode, SC_ALPHA_BLEND);
    const ScMesh *mesh = sc_level_mesh_of(level, sc_level_at(level, SC_KIND_TERRAIN_CHUNK, 0));
    int sum = 0;
    for (guint i = 0; i < mesh->data.vertex_count; i++)
        sum += mesh->data.colors[i].a % UINT8_MAX;
    ck_assert_int_eq(sum, 100);

    edit = sc_edit_new(level, NULL);
    for (int i = 0; i < 4; i++)
        sc_terrain_set_blend(edit_terrain(edit), 8 + i % 2, 2 + i / 2, (ScTerrainBlend){1, 150});
    apply_edit(edit, level);
    sc_level_unblend_terrains(level);
    ck_assert_double_eq(terrain_area(level, 1, true), 12 * 8 - 3);
    ck_assert_double_eq(terrain_area(level, 2, true), 2);
    ck_assert_double_eq(terrain_area(level, 2 | SC_BLENDED_MATERIAL, true), 0);
}
END_TEST

static const struct {
    const char *brushes;
    double ground, cut;
} pits[] = {
    /* On the lines of squares and chunks, and level with the ground. */
    {CUT "'position': [4, -2, 4], 'size': [4, 2, 2]}", 8, 8 + 12 * 2},
    {CUT "'position': [4.3, -1.5, 4.1], 'size': [2.5, 4, 2], 'rotation': [0, 30, 0]}", 5,
     5 + 9 * 1.5},
    /* A room that stands on the ground, and a cave under it. */
    {CUT "'position': [4, 0, 4], 'size': [4, 2, 2]}", 0, 0},
    {CUT "'position': [4, -3, 4], 'size': [2, 2, 2]}", 0, 24},
    /* Two that meet, and two that overlap. */
    {CUT "'position': [3, -1, 4], 'size': [2, 2, 2]}," CUT
         "'position': [5, -1, 4], 'size': [2, 2, 2]}",
     8, 8 + 12},
    {CUT "'position': [3, -1, 4], 'size': [2, 2, 2]}," CUT
         "'position': [4.5, -1, 4], 'size': [2, 2, 2]}",
     7, 7 + 11},
};

START_TEST(a_cut_leaves_its_faces_and_no_gap)
{
    g_autofree char *text = g_strdup_printf(GROUND ", 'brushes': [%s]", pits[_i].brushes);
    g_autoptr(ScLevel) level = level_from(text);
    ck_assert_double_eq_tol(terrain_area(level, SC_NO_ID, false), 12 * 8 - pits[_i].ground, 1e-3);
    ck_assert_double_eq_tol(terrain_area(level, 1, false), pits[_i].cut, 1e-3);
    ck_assert_double_eq_tol(open_edge_length(level, 0), OUTLINE, 1e-3);
}
END_TEST

START_TEST(only_a_brush_with_the_same_parent_cuts)
{
    g_autoptr(ScLevel) level =
        level_from(GROUND ", 'groups': [{'id': 1}], 'brushes': [" CUT
                          "'parent': 1, 'position': [4, -1, 4], 'size': [2, 2, 2]}]");
    ck_assert_double_eq(terrain_area(level, SC_NO_ID, false), 12 * 8);
    ScEdit *edit = sc_edit_new(level, NULL);
    SC_RECORD(edit_terrain(edit))->parent = 1;
    apply_edit(edit, level);
    ck_assert_double_eq_tol(terrain_area(level, SC_NO_ID, false), 12 * 8 - 4, 1e-3);
}
END_TEST

START_TEST(a_cellar_of_brushes_shows_its_walls_once)
{
    g_autoptr(ScLevel) level =
        level_from(GROUND ", 'brushes': [{'position': [4, -1, 4], 'size': [4, 3, 4]}," CUT
                          "'position': [4, -2, 4], 'size': [2, 3, 2]}]");
    /* The floor, and the walls under the first brush. */
    ck_assert_double_eq_tol(terrain_area(level, 1, false), 4 + 8, 1e-3);
}
END_TEST

static float between(GRand *random, double low, double high)
{
    return (float)g_rand_double_range(random, low, high);
}

START_TEST(random_cuts_in_rough_ground_leave_no_cracks)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScLevel) level = level_from(GROUND);
    roughen(level, _i, 2);
    const double outline = open_edge_length(level, 0);
    for (int i = 0; i < 3; i++) {
        ScBrush *brush = sc_brush_new();
        brush->operation = SC_BRUSH_SUBTRACT;
        brush->form.shape = g_rand_int_range(random, 0, SC_SHAPE_ARCH);
        brush->tile.placed.transform = (ScTransform){
            sc_vec3(between(random, 4, 8), between(random, -1, 1), between(random, 3.5, 4.5)),
            sc_vec3(between(random, -40, 40), between(random, -90, 90), 0),
            sc_vec3(between(random, 1, 3), between(random, 1, 2), between(random, 1, 3))};
        ScEdit *edit = sc_edit_new(level, NULL);
        sc_edit_add(edit, SC_RECORD(brush));
        apply_edit(edit, level);
    }
    ck_assert_double_eq_tol(open_edge_length(level, SC_WELD_DISTANCE), outline, 1e-2);
    assert_chunks_as_saved(level);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_file_gives_heights_row_by_row_from_the_north);
    tcase_add_loop_test(tests, bad_input_is_refused_with_its_path, 0, G_N_ELEMENTS(refusals));
    tcase_add_test(tests, the_height_query_lies_on_the_triangles);
    tcase_add_loop_test(tests, a_slanting_ridge_has_no_notches, 0, 4);
    tcase_add_test(tests, no_slope_stretches_its_texture_over_twice);
    tcase_add_test(tests, a_blend_is_a_second_layer_with_vertex_alpha);
    tcase_add_loop_test(tests, a_cut_leaves_its_faces_and_no_gap, 0, G_N_ELEMENTS(pits));
    tcase_add_test(tests, only_a_brush_with_the_same_parent_cuts);
    tcase_add_test(tests, a_cellar_of_brushes_shows_its_walls_once);
    tcase_add_loop_test(tests, random_cuts_in_rough_ground_leave_no_cracks, 0, 20);
}
