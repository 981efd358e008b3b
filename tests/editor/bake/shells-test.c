/* Lamps in bulbs and lanterns, shells that are inside out, and sky boxes; and what only looks like
 * one of them. Most cases compare a level with the same one that lacks the shell. */
#include "scenes.h"

#include "editor/bake/incremental.h"
#include "editor/bake/trace.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

#define LAMP                                                                                       \
    "'lights': [{'position': [0, 2, 0], 'color': '#c8c8c8', 'full_radius': 6, 'falloff_radius': "  \
    "9}]"
#define AT_LAMP sc_vec3(0, 2, 0)
#define DAY "sky_color=#c8c8c8 sun_color=#505050 sun_strength=1 "
#define ORIGIN glms_vec3_zero()
#define ANY glms_vec3_zero()
#define BAKE_KEY ((ScKey){SC_KIND_BAKE})

static const char *const methods[] = {"quality=classic", "quality=final",
                                      "quality=final bounces=1"};
#define METHODS ((int)G_N_ELEMENTS(methods))

static ScLevel *level_for(int method, const char *settings, const char *members)
{
    ScLevel *level = final_level(settings, members);
    assign(level, BAKE_KEY, methods[method % METHODS]);
    return level;
}

typedef struct {
    vec3s middle;
    float radius;
    bool inward;
    int first_ring, end_ring; /* of 8, from the top; 0 for the end means all */
    bool cut;                 /* into a tile for each triangle */
} Ball;

static vec3s on_ball(int ring, int side)
{
    return sc_direction_from_angles(side % 12 * 30, 90 - ring * 22.5F);
}

static void add_triangle(ScMeshBuilder *builder, vec3s a, vec3s b, vec3s c)
{
    const ScFacet facet = {{a, b, c}};
    const uint32_t first = sc_mesh_builder_vertex_count(builder);
    for (int i = 0; i < 3; i++)
        sc_mesh_builder_add_vertex(builder, (ScVertex){facet.corners[i], sc_facet_normal(&facet),
                                                       .color = SC_NEUTRAL_RGBA});
    sc_mesh_builder_add_triangle(builder, SC_NO_ID, first, first + 1, first + 2);
}

static ScKey put_built(ScLevel *level, ScMeshBuilder *builder)
{
    const ScId mesh = put(level, SC_RECORD(sc_mesh_builder_build(builder)));
    return (ScKey){SC_KIND_TILE, put_tile(level, mesh, ORIGIN)};
}

/* Returns the last tile. */
static ScKey put_ball(ScLevel *level, Ball ball)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    ScKey key = {0};
    for (int i = 24 * ball.first_ring; i < 24 * (ball.end_ring > 0 ? ball.end_ring : 8); i++) {
        const int ring = i / 24;
        const int side = i % 24 / 2;
        vec3s corners[] = {on_ball(ring, side),
                           i % 2 == 0 ? on_ball(ring, side + 1) : on_ball(ring + 1, side + 1),
                           i % 2 == 0 ? on_ball(ring + 1, side + 1) : on_ball(ring + 1, side)};
        if (ring == (i % 2 == 0 ? 0 : 7))
            continue;
        for (int j = 0; j < 3; j++)
            corners[j] = sc_vec3_step(ball.middle, corners[j], ball.radius);
        add_triangle(builder, corners[0], corners[ball.inward ? 2 : 1],
                     corners[ball.inward ? 1 : 2]);
        if (ball.cut) {
            key = put_built(level, builder);
            sc_mesh_builder_free(builder);
            builder = sc_mesh_builder_new();
        }
    }
    return ball.cut ? key : put_built(level, builder);
}

static void put_cube(ScLevel *level, vec3s middle, float side, bool inward)
{
    const vec3s corner = glms_vec3_subs(middle, side / 2);
    for (int axis = 0; axis < 3; axis++) {
        vec3s edges[3] = {0};
        for (int i = 0; i < 3; i++)
            edges[i].raw[(axis + i) % 3] = side;
        put_sheet(level, corner, edges[inward ? 1 : 2], edges[inward ? 2 : 1], 2, SC_NO_ID);
        put_sheet(level, glms_vec3_add(corner, edges[0]), edges[inward ? 2 : 1],
                  edges[inward ? 1 : 2], 2, SC_NO_ID);
    }
}

/* A ball whose top ring carries a long tube, all in one mesh. */
static void put_bulb_on_a_stem(ScLevel *level)
{
    put_ball(level, (Ball){AT_LAMP, 0.3F, .first_ring = 1});
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (int side = 0; side < 12; side++) {
        const vec3s a = sc_vec3_step(AT_LAMP, on_ball(1, side), 0.3F);
        const vec3s b = sc_vec3_step(AT_LAMP, on_ball(1, side + 1), 0.3F);
        add_triangle(builder, b, a, sc_vec3_step(a, UP, 4));
        add_triangle(builder, b, sc_vec3_step(a, UP, 4), sc_vec3_step(b, UP, 4));
    }
    put_built(level, builder);
}

static void put_lantern_of_panes(ScLevel *level)
{
    for (int i = 0; i < 6; i++) {
        vec3s size = glms_vec3_broadcast(0.47F);
        vec3s middle = AT_LAMP;
        size.raw[i / 2] = 0.02F;
        middle.raw[i / 2] += i % 2 == 0 ? 0.25F : -0.25F;
        put_box(level, sc_vec3_step(middle, UP, -size.y / 2), size);
    }
}

enum {
    BULB,
    CUT_BULB,
    FLAME,
    OPEN_BULB,
    STEM,
    BRUSH,
    LARGE_BRUSH,
    PANES,
    NESTED,
    ON_A_WALL,
    HOUSINGS
};

static void put_housing(ScLevel *level, int kind)
{
    if (kind == BULB || kind == CUT_BULB || kind == FLAME || kind == NESTED)
        put_ball(level, (Ball){AT_LAMP, 0.15F, kind == FLAME, .cut = kind == CUT_BULB});
    if (kind == OPEN_BULB)
        put_ball(level, (Ball){AT_LAMP, 0.3F, .first_ring = 2});
    if (kind == STEM)
        put_bulb_on_a_stem(level);
    if (kind == BRUSH || kind == NESTED)
        put_box(level, sc_vec3(0, 1.7F, 0), sc_vec3(0.5F, 0.7F, 0.5F));
    if (kind == LARGE_BRUSH)
        put_box(level, sc_vec3(0, 1.5F, 0), glms_vec3_one());
    if (kind == PANES)
        put_lantern_of_panes(level);
    if (kind == ON_A_WALL) {
        put_box(level, sc_vec3(0, 1.8F, 0), sc_vec3(0.2F, 0.4F, 0.4F));
        put_sheet(level, sc_vec3(-0.1F, -1, -5), sc_vec3(0, 8, 0), sc_vec3(0, 0, 10), 20, SC_NO_ID);
    }
}

START_TEST(a_lamp_shines_out_of_its_housing_and_lights_it)
{
    const int kind = _i / METHODS;
    g_autoptr(ScLevel) level = level_for(_i, "", LAMP);
    put_floor(level, 4);
    put_housing(level, kind);
    bake(level);
    /* 100 * cos 45, and a little more with bounces */
    const int red = light_at(level, sc_vec3(2, 0, 0), UP).r;
    ck_assert_int_ge(red, 71);
    ck_assert_int_le(red, _i % METHODS < 2 ? 71 : 100);
    if (kind == ON_A_WALL)
        ck_assert_int_le(light_at(level, sc_vec3(-2, 0, 0), UP).r, _i % METHODS < 2 ? 0 : 5);
    else if (kind != PANES && kind != STEM)
        ck_assert_int_ge(survey(level, sc_vec3(-1, 1, -1), sc_vec3(1, 3, 1), ANY).minimum.r, 40);
}
END_TEST

START_TEST(a_housing_still_shades_the_sun_and_other_lamps)
{
    g_autoptr(ScLevel) level = level_for(
        _i, "sun_color=#0000c8 sun_strength=1",
        "'lights': [{'position': [0, 2, 0], 'color': '#c80000', 'full_radius': 6, "
        "'falloff_radius': 7},"
        "{'position': [0, 4, 0], 'color': '#00c800', 'full_radius': 6, 'falloff_radius': 7}]");
    put_sheet(level, sc_vec3(-0.1F, 0, -0.1F), sc_vec3(0, 0, 0.2F), sc_vec3(0.2F, 0, 0), 2,
              SC_NO_ID);
    put_housing(level, LARGE_BRUSH);
    bake(level);
    const ScColor light = light_at(level, ORIGIN, UP);
    assert_rgb(light, 100, 0, 0);
}
END_TEST

START_TEST(a_prop_beside_a_bulb_still_casts_a_shadow)
{
    g_autoptr(ScLevel) level = level_for(_i, "", LAMP);
    put_floor(level, 4);
    put_housing(level, BULB);
    put_box(level, sc_vec3(0, 1.05F, 0), sc_vec3(0.8F, 0.8F, 0.8F));
    bake(level);
    ck_assert_int_eq(light_at(level, ORIGIN, UP).r, 0);
}
END_TEST

enum {
    WALL,
    THIN_WALL,
    SLAB,
    BLOCKS,
    LOOSE_BLOCKS,
    FILLED_GAP,
    CORNER,
    CLOSET,
    NICHE,
    SOLIDS
};

static void put_solid(ScLevel *level, int kind)
{
    if (kind == WALL || kind == THIN_WALL)
        put_box(level, sc_vec3(0, 0.5F, 0), sc_vec3(kind == WALL ? 1 : 0.1F, 3, 6));
    if (kind == SLAB)
        put_box(level, sc_vec3(0, 1.9F, 0), sc_vec3(6, 0.2F, 6));
    for (int i = 0; (kind == BLOCKS || kind == LOOSE_BLOCKS) && i < 9; i++) {
        const div_t place = div(i, 3);
        put_box(level, sc_vec3(0, 0.5F + place.quot, place.rem - 1),
                glms_vec3_broadcast(kind == BLOCKS ? 1 : 0.995F));
    }
    if (kind == FILLED_GAP) {
        put_box(level, sc_vec3(0, 1.6F, 0), sc_vec3(0.2F, 0.8F, 0.8F));
        put_box(level, sc_vec3(0, 0.3F, 1.9F), sc_vec3(0.2F, 4, 3));
        put_box(level, sc_vec3(0, 0.3F, -1.9F), sc_vec3(0.2F, 4, 3));
    }
    if (kind == CORNER)
        assign(
            level,
            (ScKey){SC_KIND_BRUSH, put_box(level, sc_vec3(-1.9F, 1.9F, -1.9F), sc_vec3(4, 4, 4))},
            "max_edge=0.25");
    if (kind == CLOSET)
        put_cube(level, AT_LAMP, 2, true);
    /* A round hollow in a ceiling's upper side. */
    if (kind == NICHE) {
        put_ball(level, (Ball){AT_LAMP, 0.3F, true, .first_ring = 2});
        g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
        for (int side = 0; side < 12; side++) {
            const vec3s a = sc_vec3_step(AT_LAMP, on_ball(2, side), 0.3F);
            const vec3s b = sc_vec3_step(AT_LAMP, on_ball(2, side + 1), 0.3F);
            add_triangle(builder, a, b, sc_vec3_step(b, on_ball(4, side + 1), 3));
            add_triangle(builder, a, sc_vec3_step(b, on_ball(4, side + 1), 3),
                         sc_vec3_step(a, on_ball(4, side), 3));
        }
        put_built(level, builder);
    }
}

START_TEST(a_lamp_in_a_wall_a_floor_or_a_room_stays_in)
{
    g_autoptr(ScLevel) level = level_for(_i % 2, "", LAMP);
    put_floor(level, 4);
    put_solid(level, _i / 2);
    bake(level);
    ck_assert_int_eq(survey(level, sc_vec3(-4, 0, -4), sc_vec3(4, 0, 4), UP).maximum.r, 0);
}
END_TEST

/* Under an even sky of 200 an open vertex gets 100. */
START_TEST(a_flame_that_is_inside_out_is_not_black)
{
    g_autoptr(ScLevel) level =
        level_for(_i, "sky_color=#c8c8c8 ground_color=#c8c8c8 ao_amount=1", NULL);
    const ScKey flame = put_ball(level, (Ball){AT_LAMP, 0.2F, true, .cut = _i / METHODS == 1});
    if (_i / METHODS == 2)
        assign(level, flame, "scale=-1,1,1");
    bake(level);
    ck_assert_int_eq(survey(level, sc_vec3(-1, 1, -1), sc_vec3(1, 3, 1), ANY).minimum.r, 100);
}
END_TEST

static ScLevel *yard_for(int method)
{
    ScLevel *level = level_for(method, DAY "sun_elevation=50 ao_amount=1", NULL);
    put_floor(level, 4);
    put_box(level, ORIGIN, sc_vec3(1, 2, 1));
    return level;
}

enum {
    CUBE,
    OUTWARD_CUBE,
    DOME,
    OUTWARD_DOME,
    CUT_DOME,
    LAYERS,
    SKIES
};

static void put_sky(ScLevel *level, int kind)
{
    if (kind == CUBE || kind == OUTWARD_CUBE || kind == LAYERS)
        put_cube(level, sc_vec3(3, 5, 0), kind == LAYERS ? 200 : 30, kind != OUTWARD_CUBE);
    if (kind != CUBE && kind != OUTWARD_CUBE)
        put_ball(level,
                 (Ball){ORIGIN, 40, kind != OUTWARD_DOME, .end_ring = 4, .cut = kind == CUT_DOME});
}

START_TEST(a_sky_box_lets_the_sky_and_the_sun_in)
{
    g_autoptr(ScLevel) level = yard_for(_i);
    g_autoptr(ScLevel) open = baked_copy(level, (ScBakeOptions){0});
    put_sky(level, _i / METHODS);
    bake(level);
    ck_assert(
        sc_record_equal(sc_level_at(level, SC_KIND_TILE, 0), sc_level_at(open, SC_KIND_TILE, 0)));
    const Survey sky = survey(level, sc_vec3(-200, 6, -200), sc_vec3(200, 200, 200), ANY);
    assert_rgb(sky.minimum, 128, 128, 128);
    assert_rgb(sky.maximum, 128, 128, 128);

    const ScKey floor = {SC_KIND_TILE, 1};
    g_autoptr(ScLevel) chosen = baked_copy(level, (ScBakeOptions){1, &floor, 1});
    ck_assert(sc_record_equal(sc_level_find(chosen, floor), sc_level_find(open, floor)));
}
END_TEST

/* With a prop floating in a small room, and in a hall; and with a yard on the hall's floor. */
START_TEST(a_sealed_room_stays_dark)
{
    const int kind = _i / 2;
    g_autoptr(ScLevel) level = level_for(_i % 2 * 2, "sun_strength=1", NULL);
    const float side = kind == 0 ? 8 : 30;
    put_cube(level, sc_vec3(0, side / 2, 0), side, true);
    put_box(level, sc_vec3(0, kind == 2 ? 0 : side / 2, 0),
            kind == 2 ? sc_vec3(8, 1, 8) : sc_vec3(2, 1, 2));
    bake(level);
    ck_assert_int_eq(survey(level, sc_vec3(-50, -1, -50), sc_vec3(50, 50, 50), ANY).maximum.r, 0);
}
END_TEST

START_TEST(far_walls_without_a_roof_still_cast_shadows)
{
    g_autoptr(ScLevel) level = level_for(_i, "sun_strength=1 sun_elevation=10", NULL);
    put_floor(level, 4);
    put_ball(level, (Ball){ORIGIN, 40, true, 2, 4});
    bake(level);
    ck_assert_int_eq(light_at(level, ORIGIN, UP).r, 0);
}
END_TEST

static ScLevel *with_everything(int method)
{
    ScLevel *level = level_for(method, DAY "ao_amount=1", LAMP);
    put_floor(level, 8);
    put_housing(level, PANES);
    put_ball(level, (Ball){sc_vec3(5, 2, 5), 0.2F, true, .cut = true});
    put_sky(level, CUT_DOME);
    return level;
}

START_TEST(any_number_of_threads_gives_the_same)
{
    g_autoptr(ScLevel) level = with_everything(_i);
    g_autoptr(ScLevel) one = baked_copy(level, (ScBakeOptions){.threads = 1});
    g_autoptr(ScLevel) three = baked_copy(level, (ScBakeOptions){.threads = 3});
    g_autofree char *first = level_text(one);
    g_autofree char *second = level_text(three);
    ck_assert(g_str_equal(first, second));
}
END_TEST

/* Out of the lantern, into the flame, and back. */
START_TEST(live_relighting_of_a_lamp_equals_a_fresh_bake)
{
    static const char *const places[] = {"position=0,3,0", "position=5,2,5", "position=0.1,2,0"};
    g_autoptr(ScLevel) level = with_everything(0);
    g_autoptr(ScLighting) lighting = sc_lighting_new(level, &(ScBakeOptions){0});
    ck_assert(sc_lighting_trace(lighting, NULL, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        /* It is then built again. */
        if (_i == 1)
            sc_lighting_drop_scene(lighting);
        assign(level, (ScKey){SC_KIND_LIGHT, 1}, places[i]);
        lighting = sc_lighting_update(lighting, level, NULL, NULL);
        ck_assert(!lighting->approximate);
        g_autoptr(ScBakeResult) live = sc_lighting_result(lighting, true, 0);
        g_autoptr(ScBakeResult) fresh = sc_bake(level, NULL, NULL, NULL);
        guint count;
        const ScLitTile *ours = sc_bake_result_tiles(live, &count);
        const ScLitTile *theirs = sc_bake_result_tiles(fresh, &count);
        for (guint j = 0; j < count; j++)
            ck_assert(g_bytes_equal(ours[j].light, theirs[j].light));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_lamp_shines_out_of_its_housing_and_lights_it, 0,
                        HOUSINGS * METHODS);
    tcase_add_loop_test(tests, a_housing_still_shades_the_sun_and_other_lamps, 0, 2);
    tcase_add_loop_test(tests, a_prop_beside_a_bulb_still_casts_a_shadow, 0, 2);
    tcase_add_loop_test(tests, a_lamp_in_a_wall_a_floor_or_a_room_stays_in, 0, SOLIDS * 2);
    tcase_add_loop_test(tests, a_flame_that_is_inside_out_is_not_black, 0, 3 * METHODS);
    tcase_add_loop_test(tests, a_sky_box_lets_the_sky_and_the_sun_in, 0, SKIES * METHODS);
    tcase_add_loop_test(tests, a_sealed_room_stays_dark, 0, 6);
    tcase_add_loop_test(tests, far_walls_without_a_roof_still_cast_shadows, 0, 2);
    tcase_add_loop_test(tests, any_number_of_threads_gives_the_same, 0, METHODS);
    tcase_add_loop_test(tests, live_relighting_of_a_lamp_equals_a_fresh_bake, 0, 2);
}
