/* The move, turn and scale tools, and the keys that do the same. */
#include "editor/tools/gizmo.h"
#include "editor/tools/marks.h"
#include "support/kit.h"
#include "support/rig.h"

/* Wall 1 is selected and stands at the origin; barrel 2 is aside. */
static Rig *wall_in_hand(const char *tool)
{
    ScLevel *level = kit_level(1);
    put_tile(level, KIT_WALL, sc_vec3(0, 0, 0));
    put_tile(level, KIT_BARREL, sc_vec3(-8, 0, 4));
    Rig *rig = rig_new(level, tool);
    select_one(rig, SC_KIND_TILE, 1);
    return rig;
}

/* A point in radii of a gizmo at the origin. */
static vec3s on_gizmo(const Rig *rig, float x, float y, float z)
{
    return glms_vec3_scale(sc_vec3(x, y, z), sc_gizmo_radius(&rig->pointer.view, sc_vec3(0, 0, 0)));
}

static const ScTransform *transform_of(const Rig *rig)
{
    return &tile_of(rig, 1)->placed.transform;
}

START_TEST(an_arrow_moves_along_its_axis)
{
    g_autoptr(Rig) rig = wall_in_hand("move");
    const vec3s axis = sc_vec3(_i == 0, _i == 1, _i == 2);
    const vec3s grip = on_gizmo(rig, 0.9F * axis.x, 0.9F * axis.y, 0.9F * axis.z);
    press(rig, grip);
    slide(rig, sc_vec3_step(grip, axis, 3.3F));
    assert_vec3(transform_of(rig)->position, 3 * axis.x, 3 * axis.y, 3 * axis.z);
    rig->pointer.control = true;
    release(rig);
    assert_vec3(transform_of(rig)->position, 3.3F * axis.x, 3.3F * axis.y, 3.3F * axis.z);
    assert_steps(rig, "Move");
}
END_TEST

START_TEST(a_square_moves_in_its_plane)
{
    g_autoptr(Rig) rig = wall_in_hand("move");
    SET_OPTION(rig, grid_step, 0.5F);
    const vec3s grip = on_gizmo(rig, 0.4F, 0.4F, 0);
    drag(rig, grip, glms_vec3_add(grip, sc_vec3(-2.1F, 1.4F, 0)));
    assert_vec3(transform_of(rig)->position, -2, 1.5F, 0);
}
END_TEST

START_TEST(the_handle_under_the_pointer_lights_up_at_one_size)
{
    g_autoptr(Rig) rig = wall_in_hand("move");
    ScView *view = &rig->pointer.view;
    *view = view_from(sc_vec3(0, 0, _i == 0 ? 10 : 200), sc_vec3(0, 0, 0));
    view->scale = _i == 2 ? 2 : 1;
    hover(rig, sc_vec3(0, 0, 0));
    ck_assert(sc_bounds_is_empty(lines_bounds(rig, SC_ACTIVE_COLOR)));
    hover_by(rig, 70 * view->scale, 3);
    /* An arrow is 90 pixels long, and its head is the last fifth. */
    vec2s neck;
    sc_view_project(view, lines_bounds(rig, SC_ACTIVE_COLOR).max, &neck);
    ck_assert_float_eq_tol(neck.x, 500 + 72 * view->scale, 0.1F);
    ck_assert_float_eq_tol(neck.y, 400, 0.1F);
}
END_TEST

START_TEST(off_the_gizmo_a_click_selects)
{
    g_autoptr(Rig) rig = wall_in_hand((const char *[]){"move", "turn", "scale"}[_i]);
    click(rig, sc_vec3(-8, 1, 4));
    assert_selected(rig, "t2");
    click(rig, sc_vec3(10, 0, 10));
    assert_selected(rig, "");
    assert_hint(rig, "Click selects");
}
END_TEST

START_TEST(a_ring_turns_in_steps)
{
    g_autoptr(Rig) rig = wall_in_hand("turn");
    /* From south-east towards the east is anticlockwise from above. */
    const float diagonal = sqrtf(0.5F);
    press(rig, on_gizmo(rig, diagonal, 0, diagonal));
    slide(rig, sc_vec3(9, 0, 0.5F));
    assert_hint(rig, "45° about Y");
    assert_vec3(transform_of(rig)->rotation, 0, 45, 0);
    rig->pointer.control = true;
    release(rig);
    ck_assert_float_eq_tol(transform_of(rig)->rotation.y, 45 - glm_deg(atanf(0.5F / 9)), 1e-2F);
    assert_vec3(transform_of(rig)->position, 0, 0, 0);
    assert_steps(rig, "Turn");
}
END_TEST

START_TEST(a_ring_seen_edge_on_still_turns)
{
    g_autoptr(Rig) rig = wall_in_hand("turn");
    key(rig, SC_KEY_TURN_ANTICLOCKWISE);
    rig->pointer.view = view_from_above(0, 0);
    /* The ring about X is a line from north to south. Pulling its top south tips the wall there. */
    drag(rig, on_gizmo(rig, 0, 0, 0.4F), on_gizmo(rig, 0, 0, 0.4F + GLM_PI_2f));
    assert_bounds(bounds_of(rig, tile_of(rig, 1)), -0.5F, -2, 0, 0.5F, 2, 4);
}
END_TEST

START_TEST(a_knob_stretches_along_the_levels_axis)
{
    g_autoptr(Rig) rig = wall_in_hand("scale");
    key(rig, SC_KEY_TURN_CLOCKWISE);
    press(rig, on_gizmo(rig, 0, 0, 1));
    slide(rig, on_gizmo(rig, 0, 0, 1.55F));
    assert_hint(rig, "X 1, Y 1, Z 1.5");
    assert_vec3(transform_of(rig)->scale, 1.5F, 1, 1);
    slide(rig, on_gizmo(rig, 0, 0, -2));
    release(rig);
    assert_vec3(transform_of(rig)->scale, 0.25F, 1, 1);
    assert_steps(rig, "Turn|Scale");
}
END_TEST

START_TEST(the_hub_scales_a_group_evenly)
{
    g_autoptr(Rig) rig = wall_in_hand("scale");
    select_one(rig, SC_KIND_TILE, 2);
    press(rig, sc_vec3(-4, 0, 2));
    hover_by(rig, 90, 0);
    release(rig);
    assert_vec3(transform_of(rig)->scale, 2, 2, 2);
    assert_vec3(transform_of(rig)->position, 4, 0, -2);
    assert_vec3(tile_of(rig, 2)->placed.transform.position, -12, 0, 6);
}
END_TEST

START_TEST(nudges_follow_the_view)
{
    g_autoptr(Rig) rig = wall_in_hand("move");
    SET_OPTION(rig, grid_step, 2);
    key(rig, SC_KEY_RIGHT);
    key(rig, SC_KEY_AWAY);
    key(rig, SC_KEY_RAISE);
    assert_vec3(transform_of(rig)->position, 2, 2, -2);
    /* From the east, left is south. */
    rig->pointer.view = view_from(sc_vec3(20, 9, 3), sc_vec3(0, 0, 0));
    key(rig, SC_KEY_LEFT);
    key(rig, SC_KEY_NEARER);
    key(rig, SC_KEY_LOWER);
    assert_vec3(transform_of(rig)->position, 4, 0, 0);
    assert_steps(rig, "Nudge");
}
END_TEST

START_TEST(quarter_turns_stay_on_the_grid_and_do_not_drift)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(11.5F, 0, 11), sc_vec3(3, 1, 2));
    g_autoptr(Rig) rig = rig_new(level, "turn");
    select_one(rig, SC_KIND_BRUSH, 1);
    key(rig, SC_KEY_TURN_CLOCKWISE);
    ck_assert_float_eq(brush_of(rig, 1)->tile.placed.transform.rotation.y, -90);
    assert_bounds(bounds_of(rig, &brush_of(rig, 1)->tile), 11, 0, 10, 13, 1, 13);
    for (int i = 0; i < 3; i++)
        key(rig, SC_KEY_TURN_CLOCKWISE);
    ck_assert_float_eq(brush_of(rig, 1)->tile.placed.transform.rotation.y, 0);
    assert_bounds(bounds_of(rig, &brush_of(rig, 1)->tile), 10, 0, 10, 13, 1, 12);
}
END_TEST

START_TEST(only_a_light_with_a_place_moves)
{
    g_autoptr(Rig) rig =
        rig_new(level_from("'lights': [{'position': [1, 2, 3]}, {'type': 'directional'}]"), "move");
    select_one(rig, SC_KIND_LIGHT, 1);
    select_one(rig, SC_KIND_LIGHT, 2);
    key(rig, SC_KEY_RAISE);
    assert_vec3(sc_light_cast(sc_level_at(level_of(rig), SC_KIND_LIGHT, 0))->position, 1, 3, 3);
    assert_vec3(sc_light_cast(sc_level_at(level_of(rig), SC_KIND_LIGHT, 1))->position, 0, 0, 0);
}
END_TEST

START_TEST(nudges_are_one_step_until_something_else_happens)
{
    g_autoptr(Rig) rig = wall_in_hand("move");
    g_autofree char *before = level_text(level_of(rig));
    key(rig, SC_KEY_RIGHT);
    key(rig, SC_KEY_RIGHT);
    const ScRevision saved = sc_history_revision(sc_document_history(rig->document));
    sc_document_mark_saved(rig->document, "saved.sconce", saved);
    key(rig, SC_KEY_RIGHT);
    key(rig, SC_KEY_RIGHT);
    key(rig, SC_KEY_ESCAPE);
    select_one(rig, SC_KIND_TILE, 1);
    key(rig, SC_KEY_RIGHT);
    key(rig, SC_KEY_TURN_CLOCKWISE);
    key(rig, SC_KEY_RIGHT);
    assert_steps(rig, "Nudge|Nudge|Nudge|Turn|Nudge");
    sc_document_go_to(rig->document, 1);
    assert_vec3(transform_of(rig)->position, 2, 0, 0);
    ck_assert(!sc_document_is_modified(rig->document));
    sc_document_undo(rig->document);
    assert_level_text(rig, before);
    sc_document_go_to(rig->document, 2);
    assert_vec3(transform_of(rig)->position, 4, 0, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_arrow_moves_along_its_axis, 0, 3);
    tcase_add_test(tests, a_square_moves_in_its_plane);
    tcase_add_loop_test(tests, the_handle_under_the_pointer_lights_up_at_one_size, 0, 3);
    tcase_add_loop_test(tests, off_the_gizmo_a_click_selects, 0, 3);
    tcase_add_test(tests, a_ring_turns_in_steps);
    tcase_add_test(tests, a_ring_seen_edge_on_still_turns);
    tcase_add_test(tests, a_knob_stretches_along_the_levels_axis);
    tcase_add_test(tests, the_hub_scales_a_group_evenly);
    tcase_add_test(tests, nudges_follow_the_view);
    tcase_add_test(tests, quarter_turns_stay_on_the_grid_and_do_not_drift);
    tcase_add_test(tests, only_a_light_with_a_place_moves);
    tcase_add_test(tests, nudges_are_one_step_until_something_else_happens);
}
