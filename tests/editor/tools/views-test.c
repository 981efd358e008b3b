/* The tools in the front and side views and under a height cut, sizes, and cameras indoors. */
#include "editor/play/chase-camera.h"
#include "editor/spatial/clear-sight.h"
#include "editor/spatial/section.h"
#include "model/display/dimension.h"
#include "support/kit.h"
#include "support/rig.h"

/* Looks north, or west, with the pivot at (2, 0, 2). */
static Rig *rig_from_the_side(ScLevel *level, const char *tool, int side)
{
    Rig *rig = rig_new(level, tool);
    const vec3s pivot = sc_vec3(2, 0, 2);
    rig->pointer.view = view_from(side ? sc_vec3(100, 0, 2) : sc_vec3(2, 0, 100), pivot);
    rig->pointer.view.orthographic = true;
    rig->pointer.view.half_height = 20;
    rig->pointer.view.pivot = pivot;
    return rig;
}

/* A place as the front view has it, with X and Z swapped for the side view. */
static vec3s seen(int side, float across, float up, float deep)
{
    return side ? sc_vec3(deep, up, across) : sc_vec3(across, up, deep);
}

static void assert_at(vec3s found, vec3s wanted)
{
    assert_vec3(found, wanted.x, wanted.y, wanted.z);
}

START_TEST(a_brush_is_drawn_upright_and_as_deep_as_the_selection)
{
    g_autoptr(Rig) rig = rig_from_the_side(sc_level_new(), "brush", _i);
    drag(rig, seen(_i, 4.3F, 1.3F, 0), seen(_i, 6.6F, 4.6F, 0));
    assert_at(bounds_of(rig, &brush_of(rig, 1)->tile).min, seen(_i, 4, 1, 2));
    assert_at(bounds_of(rig, &brush_of(rig, 1)->tile).max, seen(_i, 7, 5, 3));

    SET_OPTION(rig, brush_height, 5);
    drag(rig, seen(_i, -1.3F, -0.3F, 0), seen(_i, -2.6F, -1.6F, 0));
    assert_at(bounds_of(rig, &brush_of(rig, 2)->tile).min, seen(_i, -3, -2, 2));
    assert_at(bounds_of(rig, &brush_of(rig, 2)->tile).max, seen(_i, -1, 0, 3));
}
END_TEST

START_TEST(a_brush_is_resized_by_its_outline)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(4, 4, 4));
    g_autoptr(Rig) rig = rig_from_the_side(level, "brush", _i);
    select_one(rig, SC_KIND_BRUSH, 1);
    drag(rig, seen(_i, 2.1F, 2, 0), seen(_i, 5, 2.5F, 0));
    drag(rig, seen(_i, 0, 4, 0), seen(_i, 0, 6, 0));
    assert_at(bounds_of(rig, &brush_of(rig, 1)->tile).max, seen(_i, 5, 6, 2));
    assert_steps(rig, "Resize Brush|Resize Brush");
}
END_TEST

START_TEST(a_drag_and_the_arrow_keys_move_in_the_plane_of_the_view)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(2, 2, 2));
    g_autoptr(Rig) rig = rig_from_the_side(level, "select", _i);
    click(rig, sc_vec3(0, 1, 0));
    drag(rig, sc_vec3(0, 1, 0), seen(_i, 3.2F, 5.1F, 0));
    assert_at(brush_of(rig, 1)->tile.placed.transform.position, seen(_i, 3, 4, 0));
    key(rig, SC_KEY_AWAY);
    assert_at(brush_of(rig, 1)->tile.placed.transform.position, seen(_i, 3, 5, 0));
}
END_TEST

START_TEST(things_go_under_the_pointer_at_the_depth_of_the_pivot)
{
    g_autoptr(Rig) rig = rig_from_the_side(kit_level(1), "object", _i);
    click(rig, seen(_i, 5, 3.2F, 0));
    assert_at(object_of(rig, 1)->placed.transform.position, seen(_i, 5, 3, 2));

    key(rig, SC_KEY_ESCAPE);
    sc_toolbox_set_tool(rig->toolbox, "light");
    click(rig, seen(_i, -5, 6.1F, 0));
    assert_at(sc_light_cast(sc_level_at(level_of(rig), SC_KIND_LIGHT, 0))->position,
              seen(_i, -5, 7, 2));

    key(rig, SC_KEY_ESCAPE);
    sc_toolbox_set_tool(rig->toolbox, "place");
    SET_OPTION(rig, piece, KIT_FLOOR);
    drag(rig, seen(_i, 2, -4.2F, 0), seen(_i, 10, -3, 0));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 3);
    const vec3s last = seen(_i, 10, -4, 2);
    ck_assert_ptr_nonnull(tile_at(rig, last.x, last.y, last.z));
}
END_TEST

START_TEST(a_volume_takes_the_height_that_is_dragged)
{
    g_autoptr(Rig) rig = rig_from_the_side(sc_level_new(), "zone", _i);
    SET_OPTION(rig, zone_mode, SC_ZONE_DRAWS_BOX);
    drag(rig, seen(_i, 4.3F, 1.3F, 0), seen(_i, 7.6F, 5.6F, 0));
    const guint last = count_of(rig, SC_KIND_ZONE) - 1;
    const ScZone *zone = sc_zone_cast(sc_level_at(level_of(rig), SC_KIND_ZONE, last));
    assert_at(zone->size, seen(_i, 4, 5, 1));
    assert_at(zone->target, seen(_i, 6, 1, 2.5F));
}
END_TEST

/* A floor, a wall from x = 3.75 to 4.25 and a roof, from above and cut at the top of the wall. */
static Rig *rig_in_a_hut(const char *tool)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(0, -1, 0), sc_vec3(12, 1, 12));
    put_box(level, sc_vec3(4, 0, 0), sc_vec3(0.5F, 3, 8));
    put_box(level, sc_vec3(0, 3, 0), sc_vec3(12, 1, 12));
    Rig *rig = rig_new(level, tool);
    rig->pointer.view = view_from_above(0, 0);
    rig->pointer.view.cut = true;
    rig->pointer.view.cut_height = 3;
    return rig;
}

START_TEST(what_is_above_the_cut_is_not_selected)
{
    g_autoptr(Rig) rig = rig_in_a_hut("select");
    click(rig, sc_vec3(0, 0, 0));
    assert_selected(rig, "b1");
    click(rig, sc_vec3(4.1F, 0, 0));
    assert_selected(rig, "b2");
    drag(rig, sc_vec3(-9, 0, -9), sc_vec3(9, 0, 9));
    assert_selected(rig, "b1 b2");
    rig->pointer.view.cut = false;
    click(rig, sc_vec3(0, 0, 0));
    assert_selected(rig, "b3");
}
END_TEST

START_TEST(tools_build_and_erase_below_the_cut)
{
    g_autoptr(Rig) rig = rig_in_a_hut("object");
    click(rig, sc_vec3(-3, 0, 3));
    assert_vec3(object_of(rig, 1)->placed.transform.position, -3, 0, 3);
    sc_toolbox_set_tool(rig->toolbox, "erase");
    drag(rig, sc_vec3(-9, 0, 0), sc_vec3(0, 0, 0));
    ck_assert_uint_eq(count_of(rig, SC_KIND_BRUSH), 2);
    ck_assert_ptr_nonnull(brush_of(rig, 3));
}
END_TEST

START_TEST(the_cut_leaves_the_outline_of_the_wall)
{
    g_autoptr(Rig) rig = rig_in_a_hut("select");
    g_autoptr(GArray) lines = sc_level_section(level_of(rig), 1.3F);
    float length = 0;
    ScBounds plan = sc_bounds_empty();
    for (guint i = 0; i < lines->len; i++) {
        const ScSectionLine *line = &g_array_index(lines, ScSectionLine, i);
        length += glms_vec3_distance(line->from, line->to);
        plan = sc_bounds_add(plan, line->from);
    }
    ck_assert_float_eq_tol(length, 2 * (8 + 0.5F), 1e-3F);
    assert_bounds(plan, 3.75F, 1.3F, -4, 4.25F, 1.3F, 4);
}
END_TEST

/* From above, the width is along the south edge and the depth along the east one. */
START_TEST(sizes_are_shown_below_and_to_the_right)
{
    const ScView view = view_from_above(0, 0);
    const ScBounds box = {{{1, 0, 2}}, {{5, 3, 4}}};
    ScDimension edge;
    ck_assert(sc_dimension_find(box, 0, &view, &edge));
    ck_assert(glms_vec2_eqv_eps(edge.middle, (vec2s){{500 + 3 * 20, 400 + 4 * 20}}));
    ck_assert_float_eq(glms_vec3_distance(edge.from, edge.to), 4);
    ck_assert(sc_dimension_find(box, 2, &view, &edge));
    ck_assert(glms_vec2_eqv_eps(edge.middle, (vec2s){{500 + 5 * 20, 400 + 3 * 20}}));
    ck_assert(!sc_dimension_find(box, 1, &view, &edge));
}
END_TEST

/* A closed room of 8 × 3 × 8 with a crate against its south wall, which the eye starts behind. */
START_TEST(a_thing_in_a_room_is_seen_from_inside)
{
    g_autoptr(ScLevel) level = sc_level_new();
    for (int side = -1; side <= 1; side += 2) {
        put_box(level, sc_vec3(0, 1 + 2 * side, 0), sc_vec3(10, 1, 10));
        put_box(level, sc_vec3(4.5F * side, 0, 0), sc_vec3(1, 3, 10));
        put_box(level, sc_vec3(0, 0, 4.5F * side), sc_vec3(10, 3, 1));
    }
    const ScBounds crate = {{{-0.5F, 0, 3}}, {{0.5F, 1, 4}}};
    vec3s eye = sc_direction_from_angles(30.0F * _i, 35);
    eye = sc_vec3_step(sc_bounds_center(crate), eye, 6);
    ck_assert(sc_find_clear_sight(level, crate, INFINITY, &eye));
    ck_assert_msg(fabsf(eye.x) < 4 && fabsf(eye.z) < 4 && eye.y > 0 && eye.y < 3,
                  "the eye is at (%g, %g, %g)", eye.x, eye.y, eye.z);
    ck_assert_float_gt(glms_vec3_distance(eye, sc_bounds_center(crate)), 2.5F);

    eye = sc_vec3(0, 9, 1);
    ck_assert(!sc_find_clear_sight(level, crate, 2, &eye));
}
END_TEST

/* It stands between the player and the camera, which keeps 3.6 cells away if it can. */
START_TEST(the_walk_camera_passes_a_barrel_but_not_a_wall)
{
    g_autoptr(ScLevel) level = kit_level(1);
    put_tile(level, _i == 0 ? KIT_BARREL : KIT_WALL, sc_vec3(0, 0, 1.5F));
    g_autoptr(ScCollisionWorld) world = sc_collision_new(level);
    ScChaseCamera camera = sc_chase_camera_new();
    sc_chase_camera_follow(&camera, world, sc_vec3(0, 0, 0), 1);
    if (_i == 0)
        ck_assert_float_eq_tol(camera.distance, 3.6F, 1e-3F);
    else
        ck_assert_float_lt(sc_chase_camera_eye(&camera).z, 1);
}
END_TEST

START_TEST(the_walk_camera_passes_a_wardrobe_but_no_part_of_a_wall)
{
    static const char *const brushes[] = {
        "'size': [1.5, 2, 0.75]", "'size': [1.5, 2, 0.25]", "'size': [4, 2, 0.75]",
        "'size': [1.5, 2, 0.75]}, {'position': [0, 2, 1.5], 'size': [4, 1, 0.75]"};
    g_autofree char *members =
        g_strdup_printf("'brushes': [{'position': [0, 0, 1.5], %s}]", brushes[_i]);
    g_autoptr(ScLevel) level = level_from(members);
    g_autoptr(ScCollisionWorld) world = sc_collision_new(level);
    ScChaseCamera camera = sc_chase_camera_new();
    sc_chase_camera_follow(&camera, world, sc_vec3(0, 0, 0), 1);
    ck_assert_int_eq(sc_chase_camera_eye(&camera).z > 1.5F, _i == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_cut_leaves_the_outline_of_the_wall);
    tcase_add_test(tests, sizes_are_shown_below_and_to_the_right);
    tcase_add_loop_test(tests, a_thing_in_a_room_is_seen_from_inside, 0, 12);
    tcase_add_loop_test(tests, the_walk_camera_passes_a_barrel_but_not_a_wall, 0, 2);
    tcase_add_loop_test(tests, the_walk_camera_passes_a_wardrobe_but_no_part_of_a_wall, 0, 4);
    tcase_add_loop_test(tests, a_brush_is_drawn_upright_and_as_deep_as_the_selection, 0, 2);
    tcase_add_loop_test(tests, a_brush_is_resized_by_its_outline, 0, 2);
    tcase_add_loop_test(tests, a_drag_and_the_arrow_keys_move_in_the_plane_of_the_view, 0, 2);
    tcase_add_loop_test(tests, things_go_under_the_pointer_at_the_depth_of_the_pivot, 0, 2);
    tcase_add_loop_test(tests, a_volume_takes_the_height_that_is_dragged, 0, 2);
    tcase_add_test(tests, what_is_above_the_cut_is_not_selected);
    tcase_add_test(tests, tools_build_and_erase_below_the_cut);
}
