#include "support/support.h"

#include "model/game/zones.h"

/* 0 for none. */
static ScId fired(const ScLevel *level, float x, float y, float z)
{
    const ScZone *zone = sc_level_zone_fired(level, sc_vec3(x, y, z));
    return zone != NULL ? zone->record.id : SC_NO_ID;
}

static const ScZone *zone(const ScLevel *level, ScId id)
{
    return sc_level_zone_or_start(level, id);
}

START_TEST(the_lowest_trigger_at_or_above_the_player_fires)
{
    g_autoptr(ScLevel) level =
        level_from("'zones': [{'id': 1, 'start': true, 'trigger': [-1, 0, 2]},"
                   " {'id': 2, 'trigger': [-1, 5, 2]}, {'id': 3, 'trigger': [-1, 2, 2]},"
                   " {'id': 4, 'trigger': [4, 2, 4], 'height_test': 1},"
                   " {'id': 5, 'trigger': [6, 2, 4], 'height_test': -1}]");
    ck_assert_uint_eq(fired(level, -0.5F, 0, 2.5F), 3);
    ck_assert_uint_eq(fired(level, -0.5F, 2.9F, 2.5F), 3);
    ck_assert_uint_eq(fired(level, -0.5F, 3, 2.5F), 2);
    ck_assert_uint_eq(fired(level, -0.5F, 6, 2.5F), 0);
    ck_assert_uint_eq(fired(level, 0.5F, 0, 2.5F), 0);
    ck_assert_uint_eq(fired(level, 4, 1, 4), 4);
    ck_assert_uint_eq(fired(level, 4, 2, 4), 0);
    ck_assert_uint_eq(fired(level, 6, 3, 4), 5);
    ck_assert_uint_eq(fired(level, 6, 4, 4), 0);
}
END_TEST

START_TEST(firing_moves_turns_and_steps)
{
    g_autoptr(ScLevel) level =
        level_from("'zones': [{'id': 1, 'target': [10, 1, 20], 'facing': 90, 'step_forward': 2},"
                   " {'id': 2, 'moves_player': false, 'target': [9, 9, 9], 'step_forward': 1}]");
    const ScStance player = {sc_vec3(3, 0, 3), 200};
    const ScStance moved = sc_zone_carry(zone(level, 1), player);
    assert_vec3(moved.position, 12, 1, 20);
    ck_assert_float_eq(moved.facing, 90);
    const ScStance stepped = sc_zone_carry(zone(level, 2), player);
    assert_vec3(stepped.position, 3, 0, 2);
    ck_assert_float_eq(stepped.facing, 200);
}
END_TEST

START_TEST(the_cameras_zone_has_the_nearest_arrival)
{
    g_autoptr(ScLevel) level = level_from(
        "'objects': [{'class': 'Door'}, {'class': 'Player start', 'position': [20, 0, 0]}],"
        "'zones': [{'id': 1, 'trigger': [20, 0, 0], 'target': [40, 0, 0]}, {'id': 2, 'start': "
        "true},"
        " {'id': 3, 'moves_player': false, 'trigger': [0, 0, 9], 'target': [21, 0, 0]}]");
    ck_assert_uint_eq(sc_level_zone_near(level, sc_vec3(29, 0, 0))->record.id, 2);
    ck_assert_uint_eq(sc_level_zone_near(level, sc_vec3(31, 0, 0))->record.id, 1);
    ck_assert_uint_eq(sc_level_zone_near(level, sc_vec3(0, 0, 0))->record.id, 3);
    g_autoptr(ScLevel) bare = sc_level_new_bare();
    ck_assert_int_eq(sc_level_zone_near(bare, sc_vec3(0, 0, 0))->fog_mode, SC_FOG_NONE);
}
END_TEST

START_TEST(the_firings_of_all_zones_agree_with_the_rule)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScLevel) level = sc_level_new();
    for (int i = 0; i < 16; i++) {
        ScZone *zone = sc_zone_new();
        for (int axis = 0; axis < 3; axis++)
            zone->trigger[axis] = g_rand_int_range(random, -1, axis == 1 ? 4 : 1);
        zone->height_test = g_rand_int_range(random, -1, 2);
        put(level, SC_RECORD(zone));
    }
    g_autoptr(GArray) firings = sc_level_firings(level);
    ck_assert_uint_eq(firings->len, 16);
    for (guint i = 0; i < firings->len; i++) {
        const ScFiring *firing = &g_array_index(firings, ScFiring, i);
        const ScZone *zone = firing->zone;
        bool fires = false;
        bool ties = false;
        for (int y = -4; y < 7; y++) {
            const vec3s feet = sc_vec3(zone->trigger[0] + 0.5F, y, zone->trigger[2] + 0.5F);
            const ScZone *fired = sc_level_zone_fired(level, feet);
            ck_assert_int_eq(sc_firing_holds(firing, feet), fired == zone);
            fires = fires || fired == zone;
            ties = ties || (zone->trigger[1] >= y + zone->height_test && fired != zone &&
                            fired->trigger[1] == zone->trigger[1]);
        }
        ck_assert_int_eq(firing->rival != NULL, ties || !fires);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_firings_of_all_zones_agree_with_the_rule, 0, 20);
    tcase_add_test(tests, the_lowest_trigger_at_or_above_the_player_fires);
    tcase_add_test(tests, firing_moves_turns_and_steps);
    tcase_add_test(tests, the_cameras_zone_has_the_nearest_arrival);
}
