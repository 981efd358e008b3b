#include "support/support.h"

#include "editor/document/edit.h"
#include "model/level/level-size.h"

#define MESH_TRIANGLES 100000

START_TEST(a_brush_counts_for_the_triangles_that_it_gets)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScLevel) level = sc_level_new_bare();
    for (int round = 0; round < 20; round++) {
        g_autoptr(ScBrush) brush = sc_brush_new();
        brush->form.shape = _i;
        brush->form.steps = g_rand_int_range(random, 1, 65);
        brush->form.sides = g_rand_int_range(random, 3, 65);
        for (int axis = 0; axis < 3; axis++)
            brush->tile.placed.transform.scale.raw[axis] =
                exp2f((float)g_rand_double_range(random, -2, 8));
        const ScLevelSize size = sc_record_size(level, SC_RECORD(brush));
        ck_assert(sc_record_finish(SC_RECORD(brush), NULL));
        ck_assert_uint_eq(size.triangles, brush->mesh->data.triangle_count);
        ck_assert_uint_le(brush->mesh->data.vertex_count, 2 * size.triangles);
    }
}
END_TEST

static ScId put_large_mesh(ScLevel *level)
{
    ScMesh *mesh = sc_mesh_new();
    const size_t size = MESH_TRIANGLES * sizeof(uint32_t[3]);
    mesh->positions = g_bytes_new_take(g_new0(vec3s, 1), sizeof(vec3s));
    mesh->indices = g_bytes_new_take(g_malloc0(size), size);
    return put(level, SC_RECORD(mesh));
}

START_TEST(no_edit_makes_a_level_that_could_not_be_opened)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    const ScId large = put_large_mesh(level);
    put_tile(level, put_square_mesh(level, 1, SC_NO_ID), glms_vec3_zero());
    for (int i = 1; i < SC_MAX_TRIANGLES / MESH_TRIANGLES; i++)
        put_tile(level, large, glms_vec3_zero());
    g_autoptr(ScEdit) filling = sc_edit_new(level, "");
    SC_EDIT(ScTile, filling, sc_tile_cast(sc_level_at(level, SC_KIND_TILE, 0)))->mesh = large;
    ck_assert(sc_edit_apply(filling, level, NULL));

    g_autoptr(ScEdit) overfilling = sc_edit_new(level, "");
    sc_edit_add(overfilling, sc_record_new(SC_KIND_BRUSH));
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_edit_apply(overfilling, level, &error));
    assert_error_contains(error, "cannot have over 10000000 triangles");
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_BRUSH), 0);
}
END_TEST

START_TEST(records_are_counted_over_all_kinds)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    ScLevelSize size = {.records = SC_MAX_RECORDS - 1};
    ck_assert(
        sc_level_size_add(&size, sc_record_size(level, sc_record_defaults(SC_KIND_ZONE)), NULL));
    g_autoptr(GError) error = NULL;
    sc_level_size_add(&size, sc_record_size(level, sc_record_defaults(SC_KIND_LIGHT)), &error);
    assert_error_contains(error, "cannot have over 500000 records");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_brush_counts_for_the_triangles_that_it_gets, SC_SHAPE_BOX,
                        SC_SHAPE_CYLINDER + 1);
    tcase_add_test(tests, no_edit_makes_a_level_that_could_not_be_opened);
    tcase_add_test(tests, records_are_counted_over_all_kinds);
}
