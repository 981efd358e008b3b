/* The player starts at the origin and faces north, on a floor from -10 to 10. */
#include "support/support.h"

#include "editor/files/level-file.h"
#include "editor/play/walker.h"
#include "model/effects/knight.h"

#define RATE 30
#define FLOOR "{'position': [0, -1, 0], 'size': [20, 1, 20], 'max_edge': 20}"
#define EXIT_FLOOR "{'position': [0.5, 0, -2.5], 'size': [3, 0.1, 1], 'surface': 'Exit floor'}"

static const ScWalkerInput forward = {.ahead = 1};
static const ScWalkerInput still = {0};
static ScWalker *walker;

static void start_in(const ScLevel *level, const vec3s *start)
{
    g_autoptr(ScCharacter) knight = sc_knight_new();
    walker = sc_walker_new(level, knight, RATE, start);
}

static void start_with(const char *brushes, const char *zones)
{
    g_autofree char *members =
        g_strdup_printf("'effects': {'cloak': false}, 'brushes': [" FLOOR "%s],"
                        "'zones': [{'start': true, 'target': [0.5, 0, 0], 'ambient': '#336699'}%s]",
                        brushes, zones);
    g_autoptr(ScLevel) level = level_from(members);
    start_in(level, NULL);
}

static void tear_down(void)
{
    g_clear_pointer(&walker, sc_walker_free);
}

static vec3s feet(void)
{
    return sc_walker_stance(walker).position;
}

static const char *zone_name(void)
{
    return sc_text(sc_walker_zone(walker)->record.name);
}

/* Returns the greatest height that was reached. */
static float go(ScWalkerInput steer, float seconds)
{
    float highest = feet().y;
    for (int frame = 0; frame < seconds * RATE; frame++) {
        sc_walker_advance(walker, steer, 1000.0 / RATE);
        highest = fmaxf(highest, feet().y);
    }
    return highest;
}

START_TEST(walking_and_running_follow_the_camera)
{
    start_with("", "");
    go(forward, 2);
    ck_assert_float_eq_tol(feet().z, -4.4, 0.2);
    sc_walker_look(walker, 90, 0);
    go((ScWalkerInput){.ahead = 1, .run = true}, 1);
    ck_assert_float_eq_tol(feet().x, 0.5 + 5.2, 0.4);
    ck_assert_float_eq_tol(sc_walker_stance(walker).facing, 90, 0.1);
    ck_assert_float_lt(sc_walker_eye(walker).x, feet().x - 3);
    const ScActor *actor = sc_walker_actor(walker);
    const int clip = sc_animator_clip(sc_actor_animator(actor));
    ck_assert_str_eq(sc_rig_clip(sc_actor_character(actor)->rig, clip)->name, "Run");
}
END_TEST

/* The Brush tool's stairs for two storeys, in their well. The camera turns with the way round. */
START_TEST(spiral_stairs_can_be_climbed)
{
    start_with(
        ", {'position': [0, 0, -1], 'size': [4, 9, 4]}, {'operation': 'subtract', 'shape': "
        "'cylinder', "
        "'position': [0, 0, -1], 'size': [3, 9, 3]}, {'shape': 'spiral', 'position': [0, 0, -1], "
        "'size': [3, 6, 3], 'steps': 24, 'turn': 540}",
        "");
    float heading = 0;
    float highest = 0;
    for (int frame = 0; frame < 8 * RATE; frame++) {
        const float wanted = glm_deg(atan2f(feet().x, -(feet().z + 1))) - 95;
        sc_walker_look(walker, remainderf(wanted - heading, 360), 0);
        heading = wanted;
        sc_walker_advance(walker, forward, 1000.0 / RATE);
        highest = fmaxf(highest, feet().y);
    }
    ck_assert_float_eq_tol(highest, 6, 0.01);
}
END_TEST

static const struct {
    const char *brush; /* from z = -2 northwards */
    float height;      /* that walking into it reaches */
} obstacles[] = {
    {"'position': [0, 0, -6], 'size': [8, 0.4, 8]", 0.4F},
    {"'position': [0, 0, -6], 'size': [8, 0.5625, 8]", 0.5625F},
    {"'position': [0, 0, -6], 'size': [8, 0.6, 8]", 0},
    {"'position': [0, 0, -2.01], 'size': [8, 3, 0.02]", 0},
    {"'position': [0, 1.2, -6], 'size': [8, 1, 8]", 0},
    {"'position': [0, 0, -3], 'size': [8, 1.6, 2], 'shape': 'ramp'", 1.6F},
    {"'position': [0, 0, -3], 'size': [8, 4, 2], 'shape': 'ramp'", 0},
    {"'position': [0, 0, -3], 'size': [8, 1.2, 2], 'shape': 'stairs', 'steps': 5", 1.2F},
};

START_TEST(steps_and_slopes_are_climbed_and_walls_stop)
{
    g_autofree char *brush = g_strdup_printf(", {%s}", obstacles[_i].brush);
    start_with(brush, "");
    ck_assert_float_eq_tol(go((ScWalkerInput){.ahead = 1, .run = true}, 1.5F), obstacles[_i].height,
                           0.15);
    ck_assert(obstacles[_i].height > 0 ? feet().z < -4 : feet().z > -2.2F);
}
END_TEST

START_TEST(a_wall_is_slid_along_and_the_camera_keeps_before_one)
{
    start_with(", {'position': [0, 0, 1.5], 'size': [20, 4, 1]}", "");
    ck_assert_float_lt(sc_walker_eye(walker).z, 1);
    go((ScWalkerInput){.ahead = -1, .right = 1}, 2);
    ck_assert_float_eq_tol(feet().z, 0.7, 0.01);
    ck_assert_float_gt(feet().x, 3);
}
END_TEST

/* 7.2² / (2 × 22) = 1.18 */
START_TEST(a_jump_reaches_a_ledge_but_not_through_a_ceiling)
{
    start_with(", {'position': [0, 0, -2], 'size': [8, 1, 2]},"
               " {'position': [0, 2.1, -6], 'size': [8, 1, 3]}",
               "");
    sc_walker_act(walker, SC_WALKER_JUMP);
    ck_assert_float_eq_tol(go(forward, 1), 1.18, 0.05);
    ck_assert_float_eq_tol(feet().y, 1, 1e-3);
    go(forward, 2);
    sc_walker_act(walker, SC_WALKER_JUMP);
    ck_assert_float_eq_tol(go(still, 1), 0.3, 0.07);
}
END_TEST

/* The floor ends at z = -10, and goes on after half a cell. */
START_TEST(a_crack_narrower_than_the_body_is_walked_over)
{
    start_with(", {'position': [0, -1, -20.5], 'size': [20, 1, 20], 'max_edge': 20}", "");
    while (feet().z > -10.1F)
        go(forward, 0.01F);
    go(still, 1);
    ck_assert_float_eq_tol(feet().z, -10.25, 0.2);
    ck_assert_float_eq(feet().y, 0);
    go(forward, 1);
    ck_assert_float_lt(feet().z, -12);
}
END_TEST

static const char *const pits[] = {
    ", {'position': [0, -3, 0], 'size': [60, 0.1, 60], 'max_edge': 60, 'surface': 'Death plane'}",
    ", {'position': [0, -1, -20], 'size': [20, 1, 20], 'max_edge': 20, 'surface': 'No floor'}",
};

START_TEST(a_fall_puts_the_player_back)
{
    start_with(pits[_i], "");
    for (int frame = 0; frame < 5 * RATE && sc_walker_fade(walker) == 0; frame++)
        sc_walker_advance(walker, (ScWalkerInput){.ahead = 1, .run = true}, 1000.0 / RATE);
    ck_assert(_i == 0 ? feet().y < -3 && feet().y > -4 : feet().y < -9);
    go(still, 1);
    assert_vec3(feet(), 0.5F, 0, 0);
}
END_TEST

START_TEST(a_teleport_fades_and_arriving_on_an_exit_fires_nothing)
{
    start_with(
        ", " EXIT_FLOOR,
        ", {'name': 'There', 'trigger': [0, 0, -3], 'target': [1.5, 0.1, -2.5], 'facing': 90}"
        ", {'name': 'Beyond', 'trigger': [1, 0, -3], 'target': [5, 0, 5]}");
    for (int frame = 0; frame < 2 * RATE && zone_name()[0] == '\0'; frame++)
        sc_walker_advance(walker, forward, 1000.0 / RATE);
    ck_assert_float_eq(sc_walker_fade(walker), 1);
    assert_vec3(feet(), 1.5F, 0.1F, -2.5F);
    go(forward, 1);
    ck_assert_str_eq(zone_name(), "There");
    ck_assert_float_eq(sc_walker_fade(walker), 0);
    ck_assert_float_gt(feet().x, 3);
}
END_TEST

START_TEST(an_environment_zone_needs_an_exit_floor_and_leaves_the_player)
{
    start_with(", " EXIT_FLOOR, ", {'name': 'Plain', 'trigger': [0, 0, -1]}"
                                ", {'name': 'Mist', 'trigger': [0, 0, -3], 'moves_player': false}");
    go(forward, 2);
    ck_assert_str_eq(zone_name(), "Mist");
    ck_assert_float_eq_tol(feet().z, -4.4, 0.2);
}
END_TEST

/* An unbaked floor has the colour 128, which is scaled to 96. */
START_TEST(under_a_roof_the_ambient_is_the_floors)
{
    start_with(", {'position': [0, 3, -5], 'size': [8, 1, 6]}", "");
    assert_vec3(sc_actor_surroundings(sc_walker_actor(walker)).ambient, 0.2F, 0.4F, 0.6F);
    go(forward, 2);
    assert_vec3(sc_actor_surroundings(sc_walker_actor(walker)).ambient, 96 / 255.0F, 96 / 255.0F,
                96 / 255.0F);
}
END_TEST

static void run_to(float x, float z)
{
    for (int frame = 0; hypotf(x - feet().x, z - feet().z) > 0.3F; frame++) {
        if (frame > 10 * RATE)
            ck_abort_msg("stuck at (%g, %g, %g) on the way to (%g, %g)", feet().x, feet().y,
                         feet().z, x, z);
        const float bearing = glm_deg(atan2f(x - feet().x, feet().z - z));
        sc_walker_look(walker, bearing - sc_walker_heading(walker), 0);
        sc_walker_advance(walker, (ScWalkerInput){.ahead = 1, .run = true}, 1000.0 / RATE);
    }
}

static void use_door(const char *name, ScFogMode fog)
{
    sc_walker_act(walker, SC_WALKER_USE);
    go(still, 0.6F);
    ck_assert_str_eq(zone_name(), name);
    ck_assert_int_eq(sc_walker_zone(walker)->fog_mode, fog);
}

START_TEST(a_walk_through_the_example_enters_the_inn_and_the_cave)
{
    g_autofree char *path = source_path("data/examples/village.sconce");
    g_autoptr(ScLevel) level = sc_level_open(path, NULL);
    start_in(level, NULL);
    ck_assert_str_eq(zone_name(), "Village");
    run_to(-9, 8);
    run_to(-9, 0.3F);
    use_door("Inn", SC_FOG_VERTEX);
    ck_assert_str_eq(sc_walker_zone(walker)->music, "Indoors");
    use_door("Out of the inn", SC_FOG_PIXEL);
    run_to(-9, 8);
    run_to(-3, 8);
    run_to(0, 5);
    run_to(14, 5);
    run_to(16.6F, 1);
    run_to(16, -3.8F);
    use_door("Cave", SC_FOG_LANTERN);
    run_to(16, -12);
    ck_assert_str_eq(zone_name(), "Cave");
}
END_TEST

/* The hall is from z = -2 to -8, and the alcove in it from -4 to -6. A second is 2.2 cells. */
START_TEST(the_smallest_volume_holds_while_the_player_is_inside)
{
    start_with(
        "", ", {'name': 'Alcove', 'moves_player': false, 'target': [0, 0, -5], 'size': [4, 3, 2]},"
            "{'name': 'Hall', 'moves_player': false, 'target': [0, 0, -5], 'size': [8, 3, 6]}");
    static const struct {
        float z;
        const char *zone;
    } stops[] = {{-1, ""}, {-3, "Hall"}, {-5, "Alcove"}, {-7, "Hall"}, {-9, ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
        go(forward, (feet().z - stops[i].z) / 2.2F);
        ck_assert_str_eq(zone_name(), stops[i].zone);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, walking_and_running_follow_the_camera);
    tcase_add_test(tests, spiral_stairs_can_be_climbed);
    tcase_add_loop_test(tests, steps_and_slopes_are_climbed_and_walls_stop, 0,
                        G_N_ELEMENTS(obstacles));
    tcase_add_test(tests, a_wall_is_slid_along_and_the_camera_keeps_before_one);
    tcase_add_test(tests, a_jump_reaches_a_ledge_but_not_through_a_ceiling);
    tcase_add_test(tests, a_crack_narrower_than_the_body_is_walked_over);
    tcase_add_loop_test(tests, a_fall_puts_the_player_back, 0, G_N_ELEMENTS(pits));
    tcase_add_test(tests, a_teleport_fades_and_arriving_on_an_exit_fires_nothing);
    tcase_add_test(tests, an_environment_zone_needs_an_exit_floor_and_leaves_the_player);
    tcase_add_test(tests, the_smallest_volume_holds_while_the_player_is_inside);
    tcase_add_test(tests, under_a_roof_the_ambient_is_the_floors);
    tcase_add_test(tests, a_walk_through_the_example_enters_the_inn_and_the_cave);
}
