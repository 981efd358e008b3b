#include "support/kit.h"
#include "support/rig.h"

#define DOOR_CLASS 1
#define DOOR_COLOR ((ScRgba){0xf0, 0xb0, 0x40})

static Rig *on_a_step(void)
{
    ScLevel *level = kit_level(1);
    put_box(level, sc_vec3(2, 0, 2), sc_vec3(4, 1.5F, 4));
    Rig *rig = rig_new(level, "object");
    SET_OPTION(rig, object_class, DOOR_CLASS);
    SET_OPTION(rig, piece, KIT_BARREL);
    return rig;
}

START_TEST(a_click_places_the_class_once)
{
    g_autoptr(Rig) rig = on_a_step();
    hover(rig, sc_vec3(1.6F, 1.5F, 2.9F));
    assert_bounds(lines_bounds(rig, DOOR_COLOR), 1.125F, 1.5F, 2.625F, 1.875F, 2.5F, 3.375F);
    click(rig, sc_vec3(1.6F, 1.5F, 2.9F));
    click(rig, sc_vec3(1.6F, 1.5F, 2.9F));
    assert_contains(rig->notice, "already");
    const ScObject *object = object_of(rig, 1);
    ck_assert_str_eq(object->class_name, "Door");
    ck_assert_uint_eq(object->mesh, SC_NO_ID);
    assert_vec3(object->placed.transform.position, 1.5F, 1.5F, 3);
    assert_selected(rig, "o1");
    assert_steps(rig, "Place Door");
}
END_TEST

START_TEST(a_drag_sets_the_facing_that_the_marker_shows)
{
    g_autoptr(Rig) rig = on_a_step();
    press(rig, sc_vec3(8, 0, 2));
    slide(rig, sc_vec3(12, 0, 2.2F));
    assert_hint(rig, "Facing 90°");
    release(rig);
    ck_assert_float_eq(object_of(rig, 1)->placed.transform.rotation.y, -90);

    sc_toolbox_leave(rig->toolbox);
    g_autoptr(ScOverlay) overlay = overlay_of(rig);
    ScBounds filled = sc_bounds_empty();
    for (guint i = 0; i < overlay->triangles->len; i++) {
        const ScOverlayTriangle *triangle =
            &g_array_index(overlay->triangles, ScOverlayTriangle, i);
        assert_rgb(triangle->pen.color, 0xf0, 0xb0, 0x40);
        for (int corner = 0; corner < 3; corner++)
            filled = sc_bounds_add(filled, triangle->corners[corner]);
    }
    /* The marker's box, and half a cell of arrow to the east. */
    assert_bounds(filled, 7.625F, 0, 1.625F, 8.875F, 1, 2.375F);
}
END_TEST

START_TEST(it_takes_the_piece_if_asked)
{
    g_autoptr(Rig) rig = on_a_step();
    SET_OPTION(rig, object_uses_piece, true);
    key(rig, SC_KEY_TURN_CLOCKWISE);
    /* On the step's side: the barrel stands on the ground before it. */
    click(rig, sc_vec3(2, 1, 4));
    ck_assert_uint_eq(object_of(rig, 1)->mesh, KIT_BARREL);
    assert_vec3(object_of(rig, 1)->placed.transform.position, 2, 0, 5);
    assert_vec3(object_of(rig, 1)->placed.transform.rotation, 0, -90, 0);
}
END_TEST

START_TEST(a_profile_without_classes_still_takes_objects)
{
    g_autoptr(Rig) rig = rig_new(level_from("'profile': {'classes': []}"), "object");
    SET_OPTION(rig, object_class, 2);
    click(rig, sc_vec3(1, 0, 1));
    ck_assert_ptr_null(object_of(rig, 1)->class_name);
    assert_steps(rig, "Place Object");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_click_places_the_class_once);
    tcase_add_test(tests, a_drag_sets_the_facing_that_the_marker_shows);
    tcase_add_test(tests, it_takes_the_piece_if_asked);
    tcase_add_test(tests, a_profile_without_classes_still_takes_objects);
}
