/* Walks through imported maps. The player starts at the origin and faces north, where something
 * stands 64 units, or two cells, away. */
#include "editor/exchange/maps.h"
#include "editor/play/walker.h"
#include "model/effects/knight.h"

#define RATE 30
#define FLOOR BOX(-512, -512, -16, 512, 512, 0, "a")
#define SLAB(texture) BOX(-32, 64, 0, 32, 80, 96, texture)
/* Its face, less the body's radius. */
#define AT_SLAB (-1.7F)

static ScImport *import;
static ScWalker *walker;

static void start_with(const char *brushes, const char *entities)
{
    g_autofree char *text =
        g_strdup_printf(WORLD(FLOOR "%s") "%s" ENTITY("info_player_start",
                                                      KEY("origin", "0 0 24") KEY("angle", "90")),
                        brushes, entities);
    import = import_text("a.map", text, (ScImportOptions){0});
    g_autoptr(ScCharacter) knight = sc_knight_new();
    walker = sc_walker_new(import->level, knight, RATE, NULL);
}

static void tear_down(void)
{
    g_clear_pointer(&walker, sc_walker_free);
    g_clear_pointer(&import, sc_import_free);
}

/* Returns where the feet are then. */
static vec3s go(float ahead, float seconds)
{
    for (int frame = 0; frame < seconds * RATE; frame++)
        sc_walker_advance(walker, (ScWalkerInput){.ahead = ahead}, 1000.0 / RATE);
    return sc_walker_stance(walker).position;
}

static void use(void)
{
    sc_walker_act(walker, SC_WALKER_USE);
    go(0, 3.1F);
}

/* Of an object in the walk from where the level has it, in a map's units. */
static vec3s shift_of(guint index)
{
    const ScPlaced *now =
        sc_placed_cast(sc_level_at(sc_walker_level(walker), SC_KIND_OBJECT, index));
    const ScPlaced *before = sc_placed_cast(sc_level_at(import->level, SC_KIND_OBJECT, index));
    const vec3s way = glms_vec3_sub(now->transform.position, before->transform.position);
    return glms_vec3_scale(sc_vec3(way.x, -way.z, way.y), 32);
}

static const struct {
    const char *brushes, *entities;
    bool stops;
} obstacles[] = {
    {SLAB("clip"), "", true},
    {SLAB("CLIPHULL1"), "", true},
    {SLAB("common/playerclip"), "", true},
    {SLAB("common/full_clip"), "", true},
    {BOX_WITH(-32, 64, 0, 32, 80, 96, "e1u1/any 0 0 0 1 1 196608 128 0"), "", true},
    {BOX_WITH(-32, 64, 0, 32, 80, 96, "e1u1/clip 0 0 0 1 1 131072 128 0"), "", false},
    {SLAB("e1u1/clip_mon") SLAB("common/monsterclip") SLAB("common/weapclip") SLAB("cliphull2")
         SLAB("hint"),
     "", false},
    {"", ENTITY("func_detail", SLAB("clip")), true},
    {"", ENTITY("func_train", SLAB("a")), true},
    {"", ENTITY("func_water", SLAB("a")) ENTITY("trigger_once", SLAB("a")), false},
};

START_TEST(what_is_solid_stops_the_walker)
{
    start_with(obstacles[_i].brushes, obstacles[_i].entities);
    ck_assert_float_eq_tol(go(1, 2).z, obstacles[_i].stops ? AT_SLAB : -4.3F, 0.1);
}

static const struct {
    const char *entity;
    vec3s shift;
} doors[] = {
    {ENTITY("func_door", SLAB("a")), {{56, 0, 0}}},
    {ENTITY("func_door", KEY("angle", "180") KEY("lip", "-4") KEY("targetname", "locked")
                             KEY("spawnflags", "16") SLAB("a")),
     {{-68, 0, 0}}},
    {ENTITY("func_door", KEY("angle", "-1") KEY("speed", "1") SLAB("a")), {{0, 0, 88}}},
    {ENTITY("func_door", KEY("angle", "-2") SLAB("a")), {{0, 0, -88}}},
    {ENTITY("func_door_secret", KEY("angle", "180") SLAB("a")), {{-64, 16, 0}}},
    /* Sliding by its keys would leave the first in the way, and the others have none. */
    {ENTITY("func_door", KEY("angle", "90") SLAB("a")), {{0, 0, 96}}},
    {ENTITY("func_door_rotating", SLAB("a")), {{0, 0, 96}}},
    {ENTITY("func_breakable", SLAB("a")), {{0, 0, 96}}},
};

START_TEST(a_door_stops_the_walker_until_it_is_used)
{
    start_with("", doors[_i].entity);
    ck_assert_ptr_null(sc_walker_door(walker));
    ck_assert_float_eq_tol(go(1, 2).z, AT_SLAB, 0.01);
    ck_assert(!sc_walker_door_is_open(walker, sc_walker_door(walker)));
    use();
    ck_assert_float_lt(glms_vec3_distance(shift_of(0), doors[_i].shift), 0.01);
    ck_assert_float_lt(go(1, 2).z, -5);
}

START_TEST(double_doors_open_together_and_do_not_close_on_the_walker)
{
    start_with("", ENTITY("func_door", BOX(0, 64, 0, 32, 80, 96, "a"))
                       ENTITY("func_door", KEY("angle", "180") BOX(-32, 64, 0, 0, 80, 96, "a"))
                           ENTITY("func_door", BOX(256, 64, 0, 320, 80, 96, "a")));
    go(1, 2);
    use();
    assert_vec3(shift_of(0), 24, 0, 0);
    assert_vec3(shift_of(1), -24, 0, 0);
    assert_vec3(shift_of(2), 0, 0, 0);
    ck_assert_float_eq_tol(go(1, 0.25F).z, -2.2, 0.2);
    ck_assert(sc_walker_door_is_open(walker, sc_walker_door(walker)));
    use();
    ck_assert_float_gt(shift_of(0).x, 4);
    ck_assert_float_lt(go(1, 3).z, -5);
    assert_vec3(shift_of(0), 0, 0, 0);
}

START_TEST(a_button_opens_its_target)
{
    start_with("", ENTITY("func_button", KEY("angle", "90") KEY("target", "far") SLAB("a")) ENTITY(
                       "func_door", KEY("targetname", "far") BOX(256, 64, 0, 320, 80, 96, "a")));
    go(1, 2);
    use();
    assert_vec3(shift_of(0), 0, 12, 0);
    assert_vec3(shift_of(1), 56, 0, 0);
}

START_TEST(a_lift_waits_below_carries_the_walker_up_and_returns)
{
    start_with(BOX(-64, 160, 0, 64, 512, 128, "a"),
               ENTITY("func_plat", KEY("height", "120") BOX(-64, 64, 112, 64, 160, 128, "a")));
    assert_vec3(shift_of(0), 0, 0, -120);
    go(1, 1.3F);
    ck_assert_float_eq_tol(go(0, 2).y, 4, 1e-3);
    ck_assert_float_lt(go(1, 2).z, -6);
    ck_assert_float_eq_tol(go(0, 3).y, 4, 1e-3);
    assert_vec3(shift_of(0), 0, 0, -120);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, what_is_solid_stops_the_walker, 0, G_N_ELEMENTS(obstacles));
    tcase_add_loop_test(tests, a_door_stops_the_walker_until_it_is_used, 0, G_N_ELEMENTS(doors));
    tcase_add_test(tests, double_doors_open_together_and_do_not_close_on_the_walker);
    tcase_add_test(tests, a_button_opens_its_target);
    tcase_add_test(tests, a_lift_waits_below_carries_the_walker_up_and_returns);
}
