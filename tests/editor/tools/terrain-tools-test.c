/* Drawing, sculpting and painting terrain with the pointer. */
#include "support/rig.h"
#include "support/terrain.h"

#define GROUND                                                                                     \
    "'materials': [{'id': 1}, {'id': 2}], 'terrains': [{'position': [-8, 0, -8], 'columns': 17, "  \
    "'rows': 17, 'materials': [{'material': 1}]}]"

static Rig *rig_over_ground(const char *tool, const char *more)
{
    g_autofree char *text = g_strconcat(GROUND, more, NULL);
    Rig *rig = rig_new(level_from(text), tool);
    rig->pointer.view = view_from_above(0, 0);
    return rig;
}

/* At a place of the level. */
static float height_at(const Rig *rig, int x, int z)
{
    return sc_terrain_height(terrain_of(level_of(rig)), x + 8, z + 8);
}

/* Rising eastwards from the west edge. */
static void tilt(const Rig *rig, float (*height_of)(int x))
{
    ScEdit *edit = sc_document_edit(rig->document, "Tilt");
    for (int i = 0; i < 17 * 17; i++)
        sc_terrain_set_height(edit_terrain(edit), i % 17, i / 17, height_of(i % 17 - 8));
    ck_assert(sc_document_apply(rig->document, edit, NULL));
}

static float slope(int x)
{
    return 0.3F * (float)x;
}

static float cliff(int x)
{
    return x > 0 ? 4 : 0;
}

START_TEST(a_drag_draws_terrain_and_another_moves_an_edge)
{
    g_autoptr(Rig) rig = rig_new(sc_level_new(), "terrain");
    SET_OPTION(rig, sculpt.spacing, 2);
    drag(rig, sc_vec3(3.2F, 0, 2.1F), sc_vec3(-5, 0, -4));
    const ScTerrain *terrain = terrain_of(level_of(rig));
    assert_vec3(terrain->tile.placed.transform.position, -5, 0, -4);
    ck_assert(terrain->columns == 5 && terrain->rows == 4);
    SET_OPTION(rig, sculpt.mode, SC_SCULPT_DRAW);
    drag(rig, sc_vec3(-4.5F, 0, -1), sc_vec3(-8.5F, 0, -1));
    terrain = terrain_of(level_of(rig));
    assert_vec3(terrain->tile.placed.transform.position, -9, 0, -4);
    ck_assert(terrain->columns == 7 && terrain->rows == 4);
    assert_steps(rig, "Draw Terrain|Resize Terrain");
}
END_TEST

START_TEST(a_dab_follows_the_falloff_the_pen_and_shift)
{
    g_autoptr(Rig) rig = rig_over_ground("terrain", "");
    SET_OPTION(rig, sculpt.falloff, SC_FALLOFF_LINEAR);
    click(rig, glms_vec3_zero());
    /* A tenth of the radius of 4, at half strength. */
    ck_assert_float_eq_tol(height_at(rig, 0, 0), 0.2F, 1e-4F);
    ck_assert_float_eq_tol(height_at(rig, 0, -1), 0.15F, 1e-4F);
    ck_assert_float_eq(height_at(rig, 5, 0), 0);
    rig->pointer.shift = rig->pointer.has_pressure = true;
    rig->pointer.pressure = 0.25F;
    click(rig, glms_vec3_zero());
    ck_assert_float_eq_tol(height_at(rig, 0, 0), 0.15F, 1e-4F);
    assert_steps(rig, "Raise Terrain|Lower Terrain");
}
END_TEST

START_TEST(a_stroke_is_the_same_at_any_speed_and_carries_what_stands_there)
{
    g_autoptr(Rig) slow = rig_over_ground("terrain", ", 'objects': [{'position': [1, 0, 1]}]");
    g_autoptr(Rig) quick = rig_over_ground("terrain", ", 'objects': [{'position': [1, 0, 1]}]");
    drag(slow, sc_vec3(-5, 0, 0), sc_vec3(5.5F, 0, 0));
    SET_OPTION(quick, sculpt.carries, false);
    press(quick, sc_vec3(-5, 0, 0));
    hover(quick, sc_vec3(5.5F, 0, 0));
    release(quick);
    for (int x = -8; x <= 8; x++)
        ck_assert_float_eq_tol(height_at(slow, x, 1), height_at(quick, x, 1), 1e-3F);
    ck_assert_float_gt(height_at(slow, 1, 1), 0.5F);
    assert_vec3(object_of(slow, 1)->placed.transform.position, 1, height_at(slow, 1, 1), 1);
    assert_vec3(object_of(quick, 1)->placed.transform.position, 1, 0, 1);
    g_autofree char *text = level_text(level_of(slow));
    press(slow, glms_vec3_zero());
    slide(slow, sc_vec3(3, 0, 3));
    key(slow, SC_KEY_ESCAPE);
    assert_level_text(slow, text);
}
END_TEST

START_TEST(flatten_and_terrace_reach_their_heights)
{
    g_autoptr(Rig) rig = rig_over_ground("terrain", "");
    tilt(rig, slope);
    SET_OPTION(rig, sculpt.falloff, SC_FALLOFF_CONSTANT);
    SET_OPTION(rig, sculpt.mode, _i == 0 ? SC_SCULPT_FLATTEN : SC_SCULPT_TERRACE);
    click(rig, sc_vec3(3, 0, 0));
    const float terraces[] = {0, 0, 1, 1, 1};
    for (int x = 0; x < 5; x++)
        ck_assert_float_eq(height_at(rig, x, 1), _i == 0 ? 1 : terraces[x]);
    ck_assert_float_eq(height_at(rig, -3, 0), slope(-3));
}
END_TEST

START_TEST(smoothing_rounds_a_cliff_and_noise_goes_both_ways)
{
    g_autoptr(Rig) rig = rig_over_ground("terrain", "");
    tilt(rig, cliff);
    SET_OPTION(rig, sculpt.falloff, SC_FALLOFF_CONSTANT);
    SET_OPTION(rig, sculpt.strength, 1);
    SET_OPTION(rig, sculpt.mode, SC_SCULPT_SMOOTH);
    click(rig, glms_vec3_zero());
    ck_assert_float_eq_tol(height_at(rig, 0, 0), 4.0F / 3, 1e-4F);
    ck_assert_float_eq_tol(height_at(rig, 1, 0), 8.0F / 3, 1e-4F);
    sc_document_go_to(rig->document, 0);
    SET_OPTION(rig, sculpt.mode, SC_SCULPT_NOISE);
    click(rig, glms_vec3_zero());
    const ScBounds bounds = terrain_of(level_of(rig))->own_bounds;
    ck_assert(bounds.min.y < -0.1F && bounds.min.y >= -0.4F);
    ck_assert(bounds.max.y > 0.1F && bounds.max.y <= 0.4F);
}
END_TEST

START_TEST(a_ramp_leads_evenly_to_where_the_drag_ends)
{
    g_autoptr(Rig) rig = rig_over_ground("terrain", "");
    tilt(rig, cliff);
    SET_OPTION(rig, sculpt.mode, SC_SCULPT_RAMP);
    SET_OPTION(rig, sculpt.radius, 2.5F);
    press(rig, sc_vec3(-4, 0, 0));
    slide(rig, sc_vec3(3, 0, 7));
    slide(rig, sc_vec3(4, 0, 0));
    release(rig);
    for (int x = -4; x <= 4; x++) {
        ck_assert_float_eq_tol(height_at(rig, x, 1), (float)(x + 4) / 2, 1e-3F);
        ck_assert_float_eq(height_at(rig, x, 4), cliff(x));
    }
}
END_TEST

START_TEST(a_vertex_snaps_as_it_is_dragged)
{
    g_autoptr(Rig) rig = rig_new(level_from(GROUND), "terrain");
    SET_OPTION(rig, sculpt.mode, SC_SCULPT_VERTEX);
    drag(rig, sc_vec3(1.1F, 0, 2), sc_vec3(1.1F, 2.2F, 2));
    ck_assert_float_eq(height_at(rig, 1, 2), 2);
    ck_assert_float_eq(height_at(rig, 2, 2), 0);
}
END_TEST

START_TEST(squares_take_materials_holes_and_diagonals)
{
    g_autoptr(Rig) rig = rig_over_ground("terrain-paint", "");
    SET_OPTION(rig, material, 2);
    SET_OPTION(rig, ground.blends, false);
    SET_OPTION(rig, ground.radius, 0.4F);
    drag(rig, sc_vec3(0.5F, 0, 0.5F), sc_vec3(3.5F, 0, 0.5F));
    ck_assert_double_eq(terrain_area(level_of(rig), 2, true), 4);
    SET_OPTION(rig, ground.mode, SC_GROUND_HOLES);
    drag(rig, sc_vec3(0.5F, 0, 0.5F), sc_vec3(1.5F, 0, 0.5F));
    rig->pointer.shift = true;
    click(rig, sc_vec3(0.5F, 0, 0.5F));
    ck_assert_double_eq(terrain_area(level_of(rig), 2, true), 3);
    SET_OPTION(rig, ground.mode, SC_GROUND_DIAGONALS);
    for (int i = 0; i < 2; i++) {
        rig->pointer.shift = i == 1;
        drag(rig, sc_vec3(-2.9F, 0, 0.5F), sc_vec3(-2.1F, 0, 0.5F));
        ck_assert_int_eq(sc_terrain_splits_from_north_west(terrain_of(level_of(rig)), 5, 8), i);
    }
    ck_assert_int_eq(sc_terrain_square_flags(terrain_of(level_of(rig)), 5, 8), 0);
}
END_TEST

START_TEST(a_fill_keeps_to_slopes_and_heights)
{
    g_autoptr(Rig) rig = rig_over_ground("terrain-paint", "");
    tilt(rig, cliff);
    SET_OPTION(rig, material, 2);
    SET_OPTION(rig, ground.mode, SC_GROUND_FILL);
    SET_OPTION(rig, ground.blends, false);
    SET_OPTION(rig, ground.limits.min_slope, 40);
    click(rig, sc_vec3(5, 0, 5));
    ck_assert_double_eq(terrain_area(level_of(rig), 2, true), 16);
    sc_document_undo(rig->document);
    SET_OPTION(rig, ground.blends, true);
    SET_OPTION(rig, ground.limits, ((ScGroundLimits){0, 90, 3, 9}));
    click(rig, sc_vec3(5, 0, 5));
    /* Only its edge needs a second layer. */
    ck_assert_double_eq(terrain_area(level_of(rig), 2, true), 7 * 16);
    ck_assert_double_eq(terrain_area(level_of(rig), 2 | SC_BLENDED_MATERIAL, true), 16);
}
END_TEST

/* How much of the second material a square shows at one of its corners. */
static int share_shown(const ScTerrain *terrain, int x, int z, int corner)
{
    const ScTerrainBlend blend = sc_terrain_blend(terrain, x + corner % 2, z + corner / 2);
    return blend.amount * blend.slot +
           (UINT8_MAX - blend.amount) * sc_terrain_square_slot(terrain, x, z);
}

START_TEST(two_materials_blend_without_a_seam_however_they_are_painted)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Rig) rig = rig_over_ground("terrain-paint", "");
    SET_OPTION(rig, ground.radius, 4);
    for (int i = 0; i < 20; i++) {
        SET_OPTION(rig, material, 2 - i % 2);
        drag(rig, sc_vec3((float)g_rand_double_range(random, -7, 7), 0, -5),
             sc_vec3((float)g_rand_double_range(random, -7, 7), 0, 5));
        const ScTerrain *terrain = terrain_of(level_of(rig));
        for (int square = 0; square < 15 * 15; square++) {
            const int x = square % 15;
            const int z = square / 15;
            for (int other = 1; other < 4; other++)
                ck_assert_int_eq(share_shown(terrain, x, z, 3),
                                 share_shown(terrain, x + other % 2, z + other / 2, 3 - other));
        }
    }
    ck_assert_double_gt(terrain_area(level_of(rig), 2 | SC_BLENDED_MATERIAL, true), 0);
}
END_TEST

START_TEST(other_tools_take_terrain_as_one_thing)
{
    g_autoptr(Rig) rig = rig_over_ground("erase", "");
    click(rig, glms_vec3_zero());
    ck_assert_uint_eq(count_of(rig, SC_KIND_TERRAIN), 1);
    sc_toolbox_set_tool(rig->toolbox, "select");
    click(rig, sc_vec3(1, 0, 1));
    drag(rig, sc_vec3(2, 0, 2), sc_vec3(5, 0, 2));
    assert_vec3(terrain_of(level_of(rig))->tile.placed.transform.position, -5, 0, -8);
    sc_toolbox_set_tool(rig->toolbox, "brush");
    SET_OPTION(rig, brush_mode, SC_BRUSH_MAKES_CUT);
    drag(rig, sc_vec3(0.5F, 0, 0.5F), sc_vec3(2.5F, 0, 1.5F));
    ck_assert_double_eq_tol(terrain_area(level_of(rig), 1, false), 16 * 16 - 3 * 2, 1e-3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_drag_draws_terrain_and_another_moves_an_edge);
    tcase_add_test(tests, a_dab_follows_the_falloff_the_pen_and_shift);
    tcase_add_test(tests, a_stroke_is_the_same_at_any_speed_and_carries_what_stands_there);
    tcase_add_loop_test(tests, flatten_and_terrace_reach_their_heights, 0, 2);
    tcase_add_test(tests, smoothing_rounds_a_cliff_and_noise_goes_both_ways);
    tcase_add_test(tests, a_ramp_leads_evenly_to_where_the_drag_ends);
    tcase_add_test(tests, a_vertex_snaps_as_it_is_dragged);
    tcase_add_test(tests, squares_take_materials_holes_and_diagonals);
    tcase_add_test(tests, a_fill_keeps_to_slopes_and_heights);
    tcase_add_test(tests, two_materials_blend_without_a_seam_however_they_are_painted);
    tcase_add_test(tests, other_tools_take_terrain_as_one_thing);
}
