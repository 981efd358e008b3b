#include "editor/tools/marks.h"
#include "support/kit.h"
#include "support/rig.h"

#define assert_brush(rig, id, ...)                                                                 \
    assert_bounds(bounds_of(rig, &brush_of(rig, id)->tile), __VA_ARGS__)

START_TEST(a_drag_covers_whole_cells)
{
    g_autoptr(Rig) rig = rig_new(sc_level_new(), "brush");
    SET_OPTION(rig, shape, (ScShape)_i);
    press(rig, sc_vec3(4.2F, 0, 1.7F));
    slide(rig, sc_vec3(-1.1F, 0, 3.1F));
    key(rig, SC_KEY_RAISE);
    assert_hint(rig, "7 × 3, 2 high");
    g_autoptr(ScOverlay) overlay = overlay_of(rig);
    ck_assert_uint_eq(overlay->ghosts->len, 1);
    release(rig);
    assert_brush(rig, 1, -2, 0, 1, 5, 2, 4);
    ck_assert_int_eq(brush_of(rig, 1)->form.shape, _i);
    ck_assert_int_eq(sc_level_grid(level_of(rig))->origin[0], -2);
    assert_selected(rig, "b1");
    assert_steps(rig, "Draw Brush");
}
END_TEST

START_TEST(the_blockout_material_is_made_once_and_only_if_needed)
{
    ScLevel *level = sc_level_new();
    put(level, sc_record_new(SC_KIND_MATERIAL));
    g_autoptr(Rig) rig = rig_new(level, "brush");
    SET_OPTION(rig, material, 1);
    drag(rig, sc_vec3(0.5F, 0, 0.5F), sc_vec3(1.5F, 0, 1.5F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TEXTURE), 0);
    SET_OPTION(rig, material, SC_NO_ID);
    drag(rig, sc_vec3(4.5F, 0, 0.5F), sc_vec3(5.5F, 0, 1.5F));
    drag(rig, sc_vec3(8.5F, 0, 0.5F), sc_vec3(9.5F, 0, 1.5F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_MATERIAL), 2);
    ck_assert_uint_eq(brush_of(rig, 1)->form.material, 1);
    ck_assert_uint_eq(brush_of(rig, 3)->form.material, 2);
    const ScTexture *texture =
        sc_level_texture(level_of(rig), sc_level_material(level_of(rig), 2)->texture);
    const ScRgba *row = (const ScRgba *)g_bytes_get_data(texture->pixels, NULL) + texture->width;
    ck_assert_int_ne(row[texture->width / 4].r, row[3 * texture->width / 4].r);
}
END_TEST

START_TEST(a_turned_ramp_rises_to_the_east_over_the_same_ground)
{
    g_autoptr(Rig) rig = rig_new(sc_level_new(), "brush");
    SET_OPTION(rig, shape, SC_SHAPE_RAMP);
    key(rig, SC_KEY_TURN_CLOCKWISE);
    drag(rig, sc_vec3(0.5F, 0, 0.5F), sc_vec3(3.5F, 0, 1.5F));
    assert_brush(rig, 1, 0, 0, 0, 4, 1, 2);
    const ScRay down = {sc_vec3(3, 5, 1), sc_vec3(0, -1, 0)};
    assert_vec3(sc_pick(level_of(rig), down, SC_PICK_SURFACE).point, 3, 0.75F, 1);
}
END_TEST

/* A selected box from (0, 0, 0) to (4, 2, 4). */
static Rig *box_in_hand(void)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(2, 0, 2), sc_vec3(4, 2, 4));
    Rig *rig = rig_new(level, "brush");
    rig->pointer.view = view_from(sc_vec3(16, 14, 18), sc_vec3(2, 0, 2));
    click(rig, sc_vec3(2, 2, 2));
    assert_selected(rig, "b1");
    return rig;
}

START_TEST(shift_draws_on_and_beside_a_selected_brush)
{
    g_autoptr(Rig) rig = box_in_hand();
    rig->pointer.shift = true;
    drag(rig, sc_vec3(0.5F, 2, 0.5F), sc_vec3(3.5F, 2, 0.5F));
    assert_brush(rig, 2, 0, 2, 0, 4, 3, 1);
    drag(rig, sc_vec3(4, 1.5F, 2.5F), sc_vec3(6.5F, 1.5F, 2.5F));
    assert_brush(rig, 3, 4, 1, 2, 7, 2, 3);
}
END_TEST

START_TEST(control_draws_without_snapping)
{
    g_autoptr(Rig) rig = rig_new(sc_level_new(), "brush");
    rig->pointer.control = true;
    drag(rig, sc_vec3(0.3F, 0, 0.4F), sc_vec3(2.6F, 0, 1.9F));
    assert_brush(rig, 1, 0.3F, 0, 0.4F, 2.6F, 1, 1.9F);
}
END_TEST

START_TEST(a_face_moves_and_its_opposite_stays)
{
    g_autoptr(Rig) rig = box_in_hand();
    hover(rig, sc_vec3(4, 1, 2));
    assert_bounds(lines_bounds(rig, SC_ACTIVE_COLOR), 4, 0, 0, 4, 2, 4);
    press(rig, sc_vec3(4, 1, 2));
    slide(rig, sc_vec3(6.8F, 1, 2));
    assert_hint(rig, "7 wide, 2 high, 4 deep");
    assert_brush(rig, 1, 0, 0, 0, 7, 2, 4);
    release(rig);
    drag(rig, sc_vec3(2, 2, 2), sc_vec3(2, 4.2F, 2));
    drag(rig, sc_vec3(2, 1, 4), sc_vec3(2, 1, -5));
    assert_brush(rig, 1, 0, 0, 0, 7, 4, 1);

    rig->pointer.view = view_from(sc_vec3(-9, -12, -9), sc_vec3(2, 0, 2));
    drag(rig, sc_vec3(2, 0, 0.5F), sc_vec3(2, -1, 0.5F));
    drag(rig, sc_vec3(0, 1, 0.5F), sc_vec3(2, 1, 0.5F));
    assert_brush(rig, 1, 2, -1, 0, 7, 4, 1);
    ck_assert_uint_eq(sc_history_length(sc_document_history(rig->document)), 5);
}
END_TEST

START_TEST(a_face_of_a_turned_brush_snaps_on_to_the_grid)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(2.25F, 0, 2), sc_vec3(2, 2, 4));
    set_property(level, SC_KIND_BRUSH, 1, "rotation", "0,90,0");
    g_autoptr(Rig) rig = rig_new(level, "brush");
    rig->pointer.view = view_from(sc_vec3(16, 14, 18), sc_vec3(2, 0, 2));
    select_one(rig, SC_KIND_BRUSH, 1);
    drag(rig, sc_vec3(4.25F, 1, 2), sc_vec3(6.2F, 1, 2));
    assert_brush(rig, 1, 0.25F, 0, 1, 6, 2, 3);
}
END_TEST

START_TEST(from_above_the_top_follows_the_pointer_upwards)
{
    g_autoptr(Rig) rig = box_in_hand();
    rig->pointer.view = view_from_above(0, 0);
    press(rig, sc_vec3(2, 2, 2));
    hover_by(rig, 0, -60);
    release(rig);
    assert_brush(rig, 1, 0, 0, 0, 4, 5, 4);
}
END_TEST

START_TEST(a_huge_brush_follows_at_the_release)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(0, 0, -30), sc_vec3(60, 1, 60));
    g_autoptr(Rig) rig = rig_new(level, "brush");
    select_one(rig, SC_KIND_BRUSH, 1);
    press(rig, sc_vec3(0, 0.5F, 0));
    slide(rig, sc_vec3(0, 0.5F, 3));
    assert_brush(rig, 1, -30, 0, -60, 30, 1, 0);
    assert_bounds(lines_bounds(rig, SC_ACTIVE_COLOR), -30, 0, -60, 30, 1, 3);
    release(rig);
    assert_brush(rig, 1, -30, 0, -60, 30, 1, 3);
    assert_steps(rig, "Resize Brush");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_drag_covers_whole_cells, 0, 4);
    tcase_add_test(tests, the_blockout_material_is_made_once_and_only_if_needed);
    tcase_add_test(tests, a_turned_ramp_rises_to_the_east_over_the_same_ground);
    tcase_add_test(tests, shift_draws_on_and_beside_a_selected_brush);
    tcase_add_test(tests, control_draws_without_snapping);
    tcase_add_test(tests, a_face_moves_and_its_opposite_stays);
    tcase_add_test(tests, a_face_of_a_turned_brush_snaps_on_to_the_grid);
    tcase_add_test(tests, from_above_the_top_follows_the_pointer_upwards);
    tcase_add_test(tests, a_huge_brush_follows_at_the_release);
}
