#include "support/support.h"

#define PLACE "'position': [3, 1, -2], 'size': [2, 3, 4]"

typedef struct {
    const char *keys;
    float volume;
} Solid;

static const Solid solids[] = {
    {PLACE, 24},
    {PLACE ", 'shape': 'ramp'", 12},
    /* Steps of 1/4, 2/4, 3/4 and 4/4 of the height. */
    {PLACE ", 'shape': 'stairs', 'max_edge': 0.4", 15},
    /* n/2 * sin(360/n) * a * b * height */
    {PLACE ", 'shape': 'cylinder'", 18},
    {PLACE ", 'shape': 'cylinder', 'sides': 4, 'max_edge': 99", 12},
    {PLACE ", 'shape': 'ramp', 'max_edge': 99, 'rotation': [10, 20, 30]", 12},
    {PLACE ", 'shape': 'stairs', 'steps': 64", 24 * 65 / 128.0F},
    {"'size': [1000, 0.015625, 16], 'max_edge': 0.125", 250},
};

static ScBrush *brush_from(const char *keys)
{
    g_autofree char *members = g_strdup_printf("'brushes': [{%s}]", keys);
    g_autoptr(ScLevel) level = level_from(members);
    return (ScBrush *)sc_record_ref(sc_level_at(level, SC_KIND_BRUSH, 0));
}

static vec3s placed_vertex(const ScBrush *brush, uint32_t index)
{
    return sc_matrix_point(&brush->tile.placed.matrix, brush->mesh->data.positions[index]);
}

static char *edge_name(vec3s from, vec3s to)
{
    /* Adding zero turns -0 into 0. */
    from = glms_vec3_adds(from, 0);
    to = glms_vec3_adds(to, 0);
    return g_strdup_printf("%a %a %a, %a %a %a", from.x, from.y, from.z, to.x, to.y, to.z);
}

/* Exactly equal ends leave no room for a crack or a T-junction. */
START_TEST(every_edge_has_one_twin_that_runs_the_other_way)
{
    g_autoptr(ScBrush) brush = brush_from(solids[_i].keys);
    const ScMeshData *data = &brush->mesh->data;
    g_autoptr(GHashTable) edges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) twins = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < 3 * data->triangle_count; i++) {
        const vec3s from = data->positions[data->indices[i]];
        const vec3s to = data->positions[data->indices[i % 3 == 2 ? i - 2 : i + 1]];
        g_hash_table_add(edges, edge_name(from, to));
        g_ptr_array_add(twins, edge_name(to, from));
    }
    ck_assert_uint_eq(g_hash_table_size(edges), twins->len);
    guint matched = 0;
    for (guint i = 0; i < twins->len; i++)
        matched += g_hash_table_contains(edges, twins->pdata[i]);
    ck_assert_uint_eq(matched, twins->len);
}
END_TEST

START_TEST(faces_and_normals_point_outwards_around_the_right_volume)
{
    g_autoptr(ScBrush) brush = brush_from(solids[_i].keys);
    const ScMeshData *data = &brush->mesh->data;
    const mat3s for_normals = sc_matrix_for_normals(&brush->tile.placed.matrix);
    double volume = 0;
    float min_agreement = 1;
    for (guint i = 0; i < 3 * data->triangle_count; i += 3) {
        const vec3s a = placed_vertex(brush, data->indices[i]);
        const vec3s area =
            glms_vec3_cross(glms_vec3_sub(placed_vertex(brush, data->indices[i + 1]), a),
                            glms_vec3_sub(placed_vertex(brush, data->indices[i + 2]), a));
        volume += glms_vec3_dot(a, area) / 6;
        const vec3s normal = sc_matrix_normal(&for_normals, data->normals[data->indices[i]]);
        min_agreement = MIN(min_agreement, glms_vec3_dot(normal, glms_vec3_normalize(area)));
    }
    ck_assert_double_eq_tol(volume, solids[_i].volume, 1e-3);
    /* Only a cylinder's normals are smooth. */
    ck_assert_float_gt(min_agreement, brush->form.shape == SC_SHAPE_CYLINDER ? 0.4F : 0.9999F);
    assert_vec3(data->bounds.min, -0.5F, 0, -0.5F);
    assert_vec3(data->bounds.max, 0.5F, 1, 0.5F);
}
END_TEST

START_TEST(textures_lie_in_level_space_upright_and_unmirrored)
{
    g_autofree char *keys = g_strdup_printf(PLACE ", 'texture_size': 4, 'rotation': [0, %d, %d]",
                                            90 * _i, 90 * (_i / 2));
    g_autoptr(ScBrush) brush = brush_from(keys);
    const mat3s for_normals = sc_matrix_for_normals(&brush->tile.placed.matrix);
    for (guint i = 0; i < brush->mesh->data.vertex_count; i++) {
        const vec3s normal = sc_matrix_normal(&for_normals, brush->mesh->data.normals[i]);
        const vec3s down = normal.y != 0 ? sc_vec3(0, 0, normal.y) : sc_vec3(0, -1, 0);
        const vec3s right = glms_vec3_cross(normal, down);
        const vec2s uv = brush->mesh->data.uvs[i];
        ck_assert_float_eq_tol(uv.x, glms_vec3_dot(placed_vertex(brush, i), right) / 4, 1e-5F);
        ck_assert_float_eq_tol(uv.y, glms_vec3_dot(placed_vertex(brush, i), down) / 4, 1e-5F);
    }
}
END_TEST

START_TEST(faces_are_divided_to_carry_light)
{
    g_autoptr(ScBrush) brush = brush_from(PLACE);
    ck_assert_uint_eq(brush->mesh->data.triangle_count, 2 * 2 * (2 * 3 + 3 * 4 + 2 * 4));
    g_autoptr(ScBrush) sea = brush_from("'size': [5000, 1, 5000]");
    ck_assert_uint_eq(sea->mesh->data.triangle_count, 2 * (2 * 64 * 64 + 4 * 64));
}
END_TEST

/* Saved colour layers follow the order of the vertices, so these may never change. Each word is a
 * vertex: quarters east, up and south of the unit box's lowest north-west corner. */
static const char *const orders[][2] = {
    {"'size': [2, 1, 1]",
     /* base, north, south, top, west, east */
     "000 200 400 004 204 404  400 200 000 440 240 040  004 204 404 044 244 444 "
     "044 244 444 040 240 440  000 004 040 044  404 400 444 440"},
    {"'shape': 'stairs', 'steps': 2",
     /* base, north, and for each step its riser, tread, west and east */
     "000 400 002 402 004 404  400 000 420 020 440 040 "
     "004 404 024 424  024 424 022 422  002 004 022 024  404 402 424 422 "
     "022 422 042 442  042 442 040 440  000 002 020 022 040 042  402 400 422 420 442 440"},
    {"'shape': 'ramp'",
     /* base, north, slope, west, east */
     "000 400 002 402 004 404  400 000 420 020 440 040  004 404 022 422 040 440 "
     "000 002 004 020 022 040  400 402 404 420 422 440"},
    {"'shape': 'cylinder', 'sides': 4, 'size': [4, 1, 4]",
     /* wall, top and base; the caps from the rim to the hub */
     "200 002 204 402 200 240 042 244 442 240  240 042 244 442 240 241 142 243 342 241 242 "
     "200 402 204 002 200 201 302 203 102 201 202"},
};

START_TEST(the_order_of_vertices_is_frozen)
{
    g_autoptr(ScBrush) brush = brush_from(orders[_i][0]);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < brush->mesh->data.vertex_count; i++) {
        const vec3s position = brush->mesh->data.positions[i];
        g_string_append_printf(found, "%g%g%g", 4 * position.x + 2, 4 * position.y,
                               4 * position.z + 2);
    }
    g_autoptr(GString) expected = g_string_new(orders[_i][1]);
    g_string_replace(expected, " ", "", 0);
    ck_assert_str_eq(found->str, expected->str);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_edge_has_one_twin_that_runs_the_other_way, 0,
                        G_N_ELEMENTS(solids));
    tcase_add_loop_test(tests, faces_and_normals_point_outwards_around_the_right_volume, 0,
                        G_N_ELEMENTS(solids));
    tcase_add_loop_test(tests, textures_lie_in_level_space_upright_and_unmirrored, 0, 4);
    tcase_add_test(tests, faces_are_divided_to_carry_light);
    tcase_add_loop_test(tests, the_order_of_vertices_is_frozen, 0, G_N_ELEMENTS(orders));
}
