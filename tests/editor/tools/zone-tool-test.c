/* The zone tool, the rings by which zones are picked, and the commands on zones. */
#include "editor/edits/commands.h"
#include "editor/edits/zones.h"
#include "editor/problems/problems.h"
#include "support/rig.h"

#define TELEPORT_COLOR ((ScRgba){70, 210, 255})

/* A floor at height 1, and a player start in the north-west. */
static Rig *on_a_floor(const char *tool, const char *more_zones)
{
    g_autofree char *members =
        g_strdup_printf("'objects': [{'class': 'Player start', 'position': [-8, 1, -8]}],"
                        "'zones': [{'id': 1, 'name': 'Town', 'start': true, 'fog_mode': 'vertex',"
                        " 'fog_max': [3, 9], 'fog_color': '#010203', 'music': 'Boss'}%s]",
                        more_zones);
    ScLevel *level = level_from(members);
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(30, 1, 30));
    Rig *rig = rig_new(level, tool);
    SET_OPTION(rig, markers, true);
    return rig;
}

static Rig *with_a_teleport(const char *tool)
{
    return on_a_floor(tool, ", {'id': 2, 'trigger': [2, 1, 3], 'target': [8, 1, 0]}");
}

static const ScZone *zone(const Rig *rig, ScId id)
{
    return sc_zone_cast(sc_level_find(level_of(rig), (ScKey){SC_KIND_ZONE, id}));
}

static vec3s trigger_of(const Rig *rig, ScId id)
{
    return sc_vec3(zone(rig, id)->trigger[0], zone(rig, id)->trigger[1], zone(rig, id)->trigger[2]);
}

START_TEST(a_click_makes_a_teleport_and_the_next_sets_its_target)
{
    g_autoptr(Rig) rig = on_a_floor("zone", "");
    click(rig, sc_vec3(-2.2F, 1, 3.8F));
    const ScZone *made = zone(rig, 2);
    ck_assert_ptr_eq(sc_selected_zone(rig->document), made);
    ck_assert(!made->start && made->moves_player && made->record.name == NULL);
    ck_assert(made->fog_mode == SC_FOG_VERTEX && made->fog_max[1] == 9);
    assert_rgb(made->fog_color, 1, 2, 3);
    ck_assert_str_eq(made->music, "Boss");
    assert_vec3(trigger_of(rig, 2), -3, 1, 3);
    assert_vec3(made->target, -2.5F, 1, 3.5F);

    click(rig, sc_vec3(6.4F, 1, 1.1F));
    assert_vec3(zone(rig, 2)->target, 6.5F, 1, 1);
    press(rig, sc_vec3(0, 1, 0));
    slide(rig, sc_vec3(4, 1, 7));
    assert_vec3(zone(rig, 2)->target, 4, 1, 7);
    assert_hint(rig, "X 4, Y 1, Z 7");
    release(rig);
    assert_steps(rig, "Add Teleport|Set Target|Set Target");

    key(rig, SC_KEY_ESCAPE);
    drag(rig, sc_vec3(-5.5F, 1, 0.5F), sc_vec3(9, 1, -4));
    assert_vec3(trigger_of(rig, 3), -6, 1, 0);
    assert_vec3(zone(rig, 3)->target, 9, 1, -4);
}
END_TEST

START_TEST(shift_and_the_keys_turn_it_in_steps)
{
    g_autoptr(Rig) rig = with_a_teleport("zone");
    select_one(rig, SC_KIND_ZONE, 2);
    rig->pointer.shift = true;
    drag(rig, sc_vec3(8, 1, -2), sc_vec3(4, 1, 1.9F)); /* 244.6 degrees */
    ck_assert_float_eq(zone(rig, 2)->facing, 247.5F);
    assert_vec3(zone(rig, 2)->target, 8, 1, 0);
    key(rig, SC_KEY_FACE_CLOCKWISE);
    ck_assert_float_eq(zone(rig, 2)->facing, 270);
    click(rig, sc_vec3(7.9F, 1, -4));
    ck_assert_float_eq(zone(rig, 2)->facing, 0);
    key(rig, SC_KEY_FACE_ANTICLOCKWISE);
    ck_assert_float_eq(zone(rig, 2)->facing, 337.5F);
    assert_steps(rig, "Set Facing|Turn Zone|Set Facing|Turn Zone");
}
END_TEST

START_TEST(a_mode_moves_the_trigger_and_an_environment_zone_needs_none)
{
    g_autoptr(Rig) rig = with_a_teleport("zone");
    select_one(rig, SC_KIND_ZONE, 2);
    SET_OPTION(rig, zone_mode, SC_ZONE_MOVES_TRIGGER);
    click(rig, sc_vec3(-0.5F, 1, 6.5F));
    assert_vec3(trigger_of(rig, 2), -1, 1, 6);
    assert_vec3(zone(rig, 2)->target, 8, 1, 0);

    SET_OPTION(rig, zone_mode, SC_ZONE_SETS_TARGET);
    ck_assert(sc_add_environment_zone(rig->document, sc_vec3(1.2F, 1, 1.7F), NULL));
    ck_assert(!zone(rig, 3)->moves_player && zone(rig, 3)->fog_mode == SC_FOG_VERTEX);
    assert_vec3(trigger_of(rig, 3), 1, 1, 1);
    click(rig, sc_vec3(4.5F, 1, 4.5F));
    assert_vec3(trigger_of(rig, 3), 4, 1, 4);
    key(rig, SC_KEY_RIGHT);
    assert_vec3(trigger_of(rig, 3), 5, 1, 4);
}
END_TEST

START_TEST(a_ring_selects_its_zone_which_then_shows_its_trigger)
{
    g_autoptr(Rig) rig = with_a_teleport(_i == 0 ? "select" : "zone");
    /* The ring, and the arrow to the north of it. */
    assert_bounds(lines_bounds(rig, TELEPORT_COLOR), 7.3F, 1.06F, -1.7F, 8.7F, 1.06F, 0.7F);
    click(rig, sc_vec3(8.7F, 1.06F, 0));
    ck_assert_ptr_eq(sc_selected_zone(rig->document), zone(rig, 2));
    assert_steps(rig, "");
    const ScBounds box_and_arc = lines_bounds(rig, TELEPORT_COLOR);
    assert_vec3(box_and_arc.min, 2, 1, 0);
    ck_assert(box_and_arc.max.x == 8 && box_and_arc.max.y > 2 && box_and_arc.max.z == 4);
}
END_TEST

START_TEST(the_player_start_comes_before_its_zone)
{
    g_autoptr(Rig) rig = with_a_teleport("select");
    click(rig, sc_vec3(-8, 1.4F, -8));
    assert_selected(rig, "o1");
    click(rig, sc_vec3(-8, 1.06F, -7.3F));
    ck_assert_ptr_eq(sc_selected_zone(rig->document), zone(rig, 1));
}
END_TEST

START_TEST(there_is_always_one_start_zone)
{
    g_autoptr(Rig) rig = with_a_teleport("select");
    ck_assert(sc_duplicate_zone(rig->document, zone(rig, 1), NULL));
    ck_assert(!zone(rig, 3)->start);
    ck_assert_str_eq(zone(rig, 3)->record.name, "Town (2)");
    ck_assert(sc_duplicate_zone(rig->document, zone(rig, 2), NULL));
    assert_vec3(trigger_of(rig, 4), 3, 1, 3);

    ck_assert(sc_make_start_zone(rig->document, zone(rig, 2), NULL));
    ck_assert(zone(rig, 2)->start && !zone(rig, 1)->start);
    assert_vec3(trigger_of(rig, 1), 2, 1, 3);
    assert_vec3(zone(rig, 1)->target, -8, 1, -8);
    key(rig, SC_KEY_ESCAPE);
    select_one(rig, SC_KIND_ZONE, 2);
    ck_assert(sc_delete_selection(rig->document, NULL));
    assert_steps(rig, "Duplicate Zone|Duplicate Zone|Make Start Zone");
}
END_TEST

START_TEST(a_roof_that_the_fog_leaves_undrawn_is_not_in_the_way)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(0, 0, 0), sc_vec3(30, 1, 30));
    put_box(level, sc_vec3(0, 9, 0), sc_vec3(30, 1, 30));
    g_autoptr(Rig) rig = rig_new(level, "zone");
    rig->pointer.view = view_from_above(0, 0);
    rig->pointer.fog = (ScFog){SC_FOG_PIXEL, .end = 6, .amount = 1};
    click(rig, sc_vec3(2.5F, 0, 2.5F));
    assert_vec3(trigger_of(rig, 2), 2, 1, 2);
    click(rig, sc_vec3(12, 0, 2));
    assert_vec3(zone(rig, 2)->target, 12, 10, 2);
}
END_TEST

START_TEST(one_drag_draws_a_volume_which_moves_turns_and_needs_no_exit_floor)
{
    g_autoptr(Rig) rig = on_a_floor("zone", "");
    SET_OPTION(rig, grid_step, 1);
    SET_OPTION(rig, zone_mode, SC_ZONE_DRAWS_BOX);
    drag(rig, sc_vec3(3.4F, 1, 1.2F), sc_vec3(-1.5F, 1, 2.7F));
    assert_steps(rig, "Add Volume");
    ck_assert_ptr_eq(sc_selected_zone(rig->document), zone(rig, 2));
    assert_vec3(zone(rig, 2)->target, 1, 1, 2);
    assert_vec3(zone(rig, 2)->size, 6, 3, 2);
    g_autoptr(GPtrArray) problems = sc_problems_find(level_of(rig), SC_SEVERITY_INFO);
    for (guint i = 0; i < problems->len; i++)
        ck_assert(strstr(((const ScProblem *)problems->pdata[i])->rule->code, "teleport") == NULL);

    sc_toolbox_set_tool(rig->toolbox, "select");
    key(rig, SC_KEY_ESCAPE);
    ck_assert_ptr_null(sc_selected_zone(rig->document));
    drag(rig, sc_vec3(5, 1, 5), sc_vec3(0.6F, 1, 1.6F));
    ck_assert_ptr_eq(sc_selected_zone(rig->document), zone(rig, 2));
    key(rig, SC_KEY_TURN_CLOCKWISE);
    assert_vec3(zone(rig, 2)->size, 2, 3, 6);
    const vec3s before = zone(rig, 2)->target;
    key(rig, SC_KEY_RIGHT);
    assert_vec3(zone(rig, 2)->target, before.x + 1, 1, before.z);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_click_makes_a_teleport_and_the_next_sets_its_target);
    tcase_add_test(tests, shift_and_the_keys_turn_it_in_steps);
    tcase_add_test(tests, a_mode_moves_the_trigger_and_an_environment_zone_needs_none);
    tcase_add_loop_test(tests, a_ring_selects_its_zone_which_then_shows_its_trigger, 0, 2);
    tcase_add_test(tests, the_player_start_comes_before_its_zone);
    tcase_add_test(tests, one_drag_draws_a_volume_which_moves_turns_and_needs_no_exit_floor);
    tcase_add_test(tests, there_is_always_one_start_zone);
    tcase_add_test(tests, a_roof_that_the_fog_leaves_undrawn_is_not_in_the_way);
}
