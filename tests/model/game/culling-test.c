#include "support/support.h"

#include "model/game/culling.h"

/* Four cells by two, from (10, 20). The last cell of the second row is not listed. */
#define GRID "'grid': {'origin': [10, 20], 'width': 4, 'height': 2},"
#define REGIONS "'regions': {'cells': ['112V', '112'], 'masks': [1, 6, 0]}"

static const ScRecord *put_prop(ScLevel *level, ScId mesh, vec3s position, bool always_drawn)
{
    ScObject *object = sc_object_new();
    object->mesh = mesh;
    object->always_drawn = always_drawn;
    object->placed.transform.position = position;
    return sc_level_find(level, (ScKey){SC_KIND_OBJECT, put(level, SC_RECORD(object))});
}

START_TEST(the_cameras_cell_picks_the_mask)
{
    g_autoptr(ScLevel) level = level_from(GRID REGIONS);
    ck_assert_int_eq(sc_region_at(level, sc_vec3(13.9F, -50, 20)), 31);
    ck_assert_uint_eq(sc_regions_drawn_at(level, sc_vec3(11.9F, 5, 21.9F)), 6);
    ck_assert_uint_eq(sc_regions_drawn_at(level, sc_vec3(13.5F, 5, 21.5F)), 1);
}
END_TEST

START_TEST(an_empty_mask_or_a_camera_off_the_grid_draws_everything)
{
    g_autoptr(ScLevel) level = level_from(GRID REGIONS);
    const vec3s cameras[] = {
        {{12, 0, 20}}, {{9.99F, 0, 20}}, {{14, 0, 20}}, {{10, 0, 22}}, {{1e30F, 0, NAN}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++)
        ck_assert_uint_eq(sc_regions_drawn_at(level, cameras[i]), SC_ALL_REGIONS);
}
END_TEST

START_TEST(a_thing_belongs_to_the_cell_under_the_centre_of_its_bounds)
{
    g_autoptr(ScLevel) level = level_from(GRID REGIONS);
    const ScId mesh = put_square_mesh(level, 2, SC_NO_ID);
    const ScRecord *prop = put_prop(level, mesh, sc_vec3(11.5F, 0, 20), false);
    const ScRecord *landmark = put_prop(level, mesh, sc_vec3(11.5F, 0, 20), true);
    ck_assert_int_eq(sc_culling_region_of(level, prop), 2);
    ck_assert_int_eq(sc_region_of(level, landmark), 2);
    ck_assert(!sc_region_is_drawn(1, sc_culling_region_of(level, prop)));
    ck_assert(sc_region_is_drawn(1, sc_culling_region_of(level, landmark)));
}
END_TEST

START_TEST(costs_count_what_each_camera_region_draws)
{
    g_autoptr(ScLevel) level = level_from(GRID REGIONS);
    const ScId mesh = put_square_mesh(level, 1, SC_NO_ID);
    for (int i = 0; i < 3; i++)
        put_tile(level, mesh, sc_vec3(10, i, 20));    /* 6 triangles in region 1 */
    put_prop(level, mesh, sc_vec3(12, 0, 20), false); /* 2 in region 2 */
    put_tile(level, mesh, sc_vec3(13, 0, 20));        /* 2 in region 31 */
    put_prop(level, mesh, sc_vec3(13, 0, 20), true);  /* 2 always */
    put_tile(level, mesh, sc_vec3(0, 0, 0));          /* 2 off the grid */
    ScTile *invisible = (ScTile *)sc_record_copy(sc_level_at(level, SC_KIND_TILE, 0));
    invisible->visible = false;
    put(level, SC_RECORD(invisible)); /* leaves 4 in region 1 */

    const ScRegionCosts costs = sc_region_costs(level);
    ck_assert_uint_eq(costs.used, 0x80000007);
    ck_assert_uint_eq(costs.filled, 0x80000006);
    ck_assert_uint_eq(costs.total, 12);
    ck_assert_uint_eq(costs.drawn_from[0], 4);
    ck_assert_uint_eq(costs.drawn_from[1], 10);
    ck_assert_uint_eq(costs.drawn_from[2], 12);
    ck_assert_uint_eq(costs.maximum, 12);
    ck_assert_uint_eq(costs.mean, 10); /* (4 + 10 + 12 + 12) / 4, rounded */
}
END_TEST

START_TEST(cells_survive_packing)
{
    g_autoptr(ScLevel) level = level_from(GRID REGIONS);
    g_autofree uint8_t *cells = sc_regions_unpack(sc_level_regions(level), 4, 2);
    const uint8_t wanted[] = {1, 1, 2, 31, 1, 1, 2, 0};
    ck_assert_mem_eq(cells, wanted, sizeof wanted);

    ScRegions *regions = sc_regions_new();
    sc_regions_pack(regions, cells, 4, 2);
    put(level, SC_RECORD(regions));
    g_autofree char *text = level_text(level);
    assert_contains(text, "\"112v\"");
    assert_contains(text, "\"1120\"");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_cameras_cell_picks_the_mask);
    tcase_add_test(tests, an_empty_mask_or_a_camera_off_the_grid_draws_everything);
    tcase_add_test(tests, a_thing_belongs_to_the_cell_under_the_centre_of_its_bounds);
    tcase_add_test(tests, costs_count_what_each_camera_region_draws);
    tcase_add_test(tests, cells_survive_packing);
}
