/* The tools in the front and side views, and under a height cut. */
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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_brush_is_drawn_upright_and_as_deep_as_the_selection, 0, 2);
    tcase_add_loop_test(tests, a_drag_and_the_arrow_keys_move_in_the_plane_of_the_view, 0, 2);
    tcase_add_loop_test(tests, things_go_under_the_pointer_at_the_depth_of_the_pivot, 0, 2);
    tcase_add_loop_test(tests, a_volume_takes_the_height_that_is_dragged, 0, 2);
    tcase_add_test(tests, what_is_above_the_cut_is_not_selected);
    tcase_add_test(tests, tools_build_and_erase_below_the_cut);
}
