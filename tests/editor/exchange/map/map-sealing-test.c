/* The outer faces of sealed maps, and where others leak. */
#include "editor/bake/bake.h"
#include "editor/exchange/maps.h"

/* A room of 4 by 4 by 4 cells with walls half a cell thick, but for its roof. */
/* clang-format off */
#define WALLS                                                                                      \
    BOX(-16, -16, -16, 144, 144, 0, "a") BOX(-16, -16, 0, 0, 144, 128, "a")                        \
    BOX(128, -16, 0, 144, 144, 128, "a") BOX(0, -16, 0, 128, 0, 128, "a")                          \
    BOX(0, 128, 0, 128, 144, 128, "a")
/* clang-format on */
#define ROOF(texture) BOX(-16, -16, 128, 144, 144, 144, texture)
#define START ENTITY("info_player_start", KEY("origin", "32 32 24"))
#define INNER_SIDE 16.0F
#define OUTER_SIDE 25.0F
/* Five sides within, the bottom and four sides without, and the tops of the walls. */
#define WALLS_AREA (5 * INNER_SIDE + OUTER_SIDE + 4 * 5 * 4.5F + OUTER_SIDE - INNER_SIDE)

static bool leaks(const ScImport *import)
{
    g_autofree char *warnings = g_strjoinv("\n", import->warnings);
    return strstr(warnings, "leaks") != NULL;
}

static const struct {
    const char *text;
    float area;
    bool leaks;
} rooms[] = {
    {WORLD(WALLS ROOF("a")) START, 6 * INNER_SIDE},
    {WORLD(WALLS ROOF("sky1")) START, 5 * INNER_SIDE},
    {WORLD(WALLS ROOF("common/caulk")) START, 5 * INNER_SIDE},
    {WORLD(WALLS) ENTITY("func_geo", ROOF("a")) START, 6 * INNER_SIDE},
    /* What stands outside goes, and an entity inside a wall says nothing. */
    {WORLD(WALLS ROOF("a") BOX(256, 0, 0, 288, 32, 32, "a"))
         START ENTITY("light", KEY("origin", "-8 9 9")),
     6 * INNER_SIDE},
    /* Without an entity there is no inside. */
    {WORLD(WALLS ROOF("a")), 6 * INNER_SIDE + 6 * OUTER_SIDE},
    {WORLD(WALLS ROOF("a")) ENTITY("light", KEY("origin", "-8 9 9")),
     6 * INNER_SIDE + 6 * OUTER_SIDE},
    {WORLD(WALLS ROOF("a")) START ENTITY("light", KEY("origin", "999 9 9")),
     6 * INNER_SIDE + 6 * OUTER_SIDE, true},
    {WORLD(WALLS) START, WALLS_AREA, true},
    {WORLD(WALLS ROOF("clip")) START, WALLS_AREA, true},
    {WORLD(WALLS ROOF("hint")) START, WALLS_AREA, true},
    {WORLD(WALLS) ENTITY("func_door", ROOF("a")) START, WALLS_AREA, true},
    /* It casts no shadow, so the walls keep their tops. */
    {WORLD(WALLS) ENTITY("func_wall", ROOF("a")) START, 5 * INNER_SIDE + 7 * OUTER_SIDE, true},
    /* These three are drawn, but for the rim that lies on the walls. */
    {WORLD(WALLS ROOF("*water")) START, WALLS_AREA + INNER_SIDE + OUTER_SIDE + 10, true},
    {WORLD(WALLS ROOF("{grate")) START, WALLS_AREA + INNER_SIDE + OUTER_SIDE + 10, true},
    {WORLD(WALLS) ENTITY("func_detail_illusionary", ROOF("a")) START,
     WALLS_AREA + INNER_SIDE + OUTER_SIDE + 10, true},
};

START_TEST(only_a_sealed_map_loses_its_outer_faces)
{
    g_autoptr(ScImport) import = import_map(rooms[_i].text);
    ck_assert_float_eq_tol(area_of(import->level), rooms[_i].area, 1e-2);
    ck_assert_int_eq(leaks(import), rooms[_i].leaks);
}

static const char *const leak_reports[][2] = {
    {START WORLD(WALLS BOX(-16, -16, 128, 96, 144, 144, "a") BOX(104, -16, 128, 144, 144, 144, "a")
                     BOX(96, -16, 128, 104, 64, 144, "a") BOX(96, 72, 128, 104, 144, 144, "a")),
     "“info_player_start” from line 1 reaches the outside through a gap at (100 68 144)"},
    {START WORLD(WALLS), "gap at (64 64 128)"},
    {START WORLD(BOX(0, 0, -16, 64, 64, 0, "a")), "from line 1 stands in the open at (32 32 24)"},
};

START_TEST(a_leak_names_the_entity_and_the_gap)
{
    g_autoptr(ScImport) import = import_map(leak_reports[_i][0]);
    assert_warning(import, leak_reports[_i][1]);
}

static void append_point(GString *text, const mat4s *turn, vec3s point)
{
    point = sc_matrix_point(turn, point);
    g_string_append_printf(text, "%.3f %.3f %.3f", point.x, point.y, point.z);
}

static void append_box(GString *text, const mat4s *turn, ScBounds box)
{
    static const int faces[6][3] = {{0, 2, 4}, {0, 4, 1}, {0, 1, 2},
                                    {4, 6, 5}, {2, 3, 6}, {1, 5, 3}};
    g_string_append(text, "{\n");
    for (int face = 0; face < 6; face++) {
        for (int i = 0; i < 3; i++) {
            g_string_append(text, "( ");
            append_point(text, turn, sc_bounds_corner(box, faces[face][i]));
            g_string_append(text, " ) ");
        }
        g_string_append(text, "a 0 0 0 1 1\n");
    }
    g_string_append(text, "}\n");
}

enum {
    SIDE = 7,
    CUBES = SIDE * SIDE * SIDE,
    UNIT = 64
};

static const int strides[] = {1, SIDE, SIDE *SIDE};

static int coordinate(int cube, int axis)
{
    return cube / strides[axis] % SIDE;
}

/* A cave dug through a block of cubes, which is turned off the grid and rounded as an editor saves
 * it. Odd seeds dig a shaft to the outside too. */
START_TEST(a_turned_cave_keeps_exactly_its_inner_faces)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    bool dug[CUBES] = {0};
    for (int step = 0, cube = CUBES / 2; step < 80; step++) {
        dug[cube] = true;
        const int axis = g_rand_int_range(random, 0, 3);
        const int way = g_rand_boolean(random) ? 1 : -1;
        if (coordinate(cube, axis) + way > 0 && coordinate(cube, axis) + way < SIDE - 1)
            cube += way * strides[axis];
    }
    const bool shaft = _i % 2 == 1;
    for (int i = 0; shaft && i <= SIDE / 2; i++)
        dug[CUBES / 2 + i] = true;
    ScTransform transform = sc_transform_identity();
    for (int axis = 0; axis < 3; axis++)
        transform.rotation.raw[axis] = g_rand_double_range(random, -180, 180);
    const mat4s turn = sc_transform_matrix(&transform);
    g_autoptr(GString) text = g_string_new("{\n" KEY("classname", "worldspawn"));
    int faces = 0;
    for (int cube = 0; cube < CUBES; cube++) {
        if (dug[cube])
            continue;
        const vec3s low = glms_vec3_scale(
            sc_vec3(coordinate(cube, 0), coordinate(cube, 1), coordinate(cube, 2)), UNIT);
        append_box(text, &turn, (ScBounds){low, glms_vec3_adds(low, UNIT)});
        for (int side = 0; side < 6; side++) {
            const int way = side % 2 == 0 ? 1 : -1;
            const int next = coordinate(cube, side / 2) + way;
            faces += next < 0 || next == SIDE ? shaft : dug[cube + way * strides[side / 2]];
        }
    }
    g_string_append(text, "}\n{\n" KEY("classname", "light") "\"origin\" \"");
    append_point(text, &turn, glms_vec3_broadcast(SIDE * UNIT / 2.0F));
    g_autoptr(ScImport) import =
        import_text("a.map", g_string_append(text, "\"\n}")->str, (ScImportOptions){0});
    ck_assert_int_eq(leaks(import), shaft);
    ck_assert_float_eq_tol(area_of(import->level), faces * 4, 0.5);
}

/* The second roof has nothing left to draw once its outer faces are gone. */
START_TEST(the_sun_stays_out_of_a_sealed_room)
{
    g_autoptr(GString) text = g_string_new(WORLD(KEY("_sunlight", "255") KEY(
        "_sunlight_color", "255 0 0") KEY("_sun_mangle", "30 -60 0") WALLS ROOF("ROOF")) START);
    g_string_replace(text, "ROOF", "a", _i == 0 ? 0 : 2);
    g_string_replace(text, "ROOF", "skip", 0);
    g_autoptr(ScImport) import = import_map(text->str);
    const ScLevel *level = import->level;
    ck_assert_float_eq_tol(area_of(level), (6 - _i) * INNER_SIDE, 1e-2);
    ck_assert(sc_bake_in_place(import->level, NULL, NULL, NULL, NULL));
    int reddest = 0;
    for (guint tile = 0; tile < sc_level_count(level, SC_KIND_TILE); tile++) {
        const ScColor *light = g_bytes_get_data(tile_at(level, tile)->light, NULL);
        for (guint i = 0;
             tile_at(level, tile)->visible && i < mesh_of_tile(level, tile)->data.vertex_count; i++)
            reddest = MAX(reddest, light[i].r - light[i].g);
    }
    ck_assert_int_eq(reddest, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_a_sealed_map_loses_its_outer_faces, 0, G_N_ELEMENTS(rooms));
    tcase_add_loop_test(tests, a_leak_names_the_entity_and_the_gap, 0, G_N_ELEMENTS(leak_reports));
    tcase_add_loop_test(tests, a_turned_cave_keeps_exactly_its_inner_faces, 0, 6);
    tcase_add_loop_test(tests, the_sun_stays_out_of_a_sealed_room, 0, 2);
}
