/* Pins each term of the classic bake to the formula in docs/reference/lighting.md.
 *
 * A byte is 127.5 * light, so a sky, ground, sun or point-light colour c at full strength gives
 * c / 2. Each case starts from darkness, and lights one vertex at the origin. */
#include "scenes.h"

#include "editor/bake/bake.h"

#define SKY "sky_color=#c86828 ground_color=#2878f0 " /* 200, 104, 40 and 40, 120, 240 */
#define SUN "sun_color=#f0a050 sun_strength=1 "       /* 240, 160, 80 */
/* Under a roof at height h, cosine-weighted rays of length r are blocked in the share 1 - (h/r)^2.
 * That is 0.75 under ROOF, so ao = 1 - 0.8 * 0.75 = 0.4. */
#define AO "ao_amount=0.8 ao_radius=2 "

#define ROOF_WITH(keys)                                                                            \
    "'brushes': [{'position': [0, 1, 0], 'size': [99, 1, 99], 'max_edge': 99, " keys "}],"
#define ROOF ROOF_WITH("")
#define ROOF_OF(alpha) "'materials': [{'alpha_mode': '" alpha "'}]," ROOF_WITH("'material': 1")
/* 200, 100, 40 */
#define LAMP(keys) "{'color': '#c86428', 'full_radius': 2, 'falloff_radius': 6, " keys "}"
#define LAMP_AT(position) "'lights': [" LAMP("'position': " position) "],"
#define SHADE "'lights': [{'type': 'negative', 'color': '#ff3300', 'position': [0, 0.5, 0]}],"

#define FACING_DOWN "rotation=180,0,0"
#define FACING_SOUTH "rotation=90,0,0"
#define FACING_EAST "rotation=0,0,-90"

typedef struct {
    const char *name;
    ScColor expected;
    const char *settings;
    const char *members; /* of the level */
    const char *probe;   /* changes to the lit tile, which starts facing up */
} Case;

static const Case cases[] = {
    {"darkness", {0, 0, 0}, ""},
    {"a floor sees the sky", {100, 52, 20}, SKY},
    {"a ceiling sees the ground", {20, 60, 120}, SKY, .probe = FACING_DOWN},
    {"a wall sees half of each", {60, 56, 70}, SKY, .probe = FACING_SOUTH},
    {"N.y = 0.5 sees 3/4 sky", {80, 54, 45}, SKY, .probe = "rotation=60,0,0"},
    {"mirrored across, it still faces up", {100, 52, 20}, SKY, .probe = "scale=-1,1,1"},
    {"mirrored upside down, it faces down", {20, 60, 120}, SKY, .probe = "scale=1,-1,1"},
    {"a mirrored tile does not shade itself", {220, 132, 60}, SKY SUN AO, .probe = "scale=-2,1,3"},

    {"sun overhead", {120, 80, 40}, SUN},
    {"sin 30 = 0.5", {60, 40, 20}, SUN "sun_elevation=30"},
    {"bytes stop at 255", {255, 240, 120}, SUN "sun_strength=3"},
    {"sun below the horizon", {0, 0, 0}, SUN "sun_elevation=-30 shadow_light=1"},
    {"180 is south", {120, 80, 40}, SUN "sun_azimuth=180 sun_elevation=0", .probe = FACING_SOUTH},
    {"0 is north", {0, 0, 0}, SUN "sun_azimuth=0 sun_elevation=0", .probe = FACING_SOUTH},
    {"90 is east", {60, 40, 20}, SUN "sun_azimuth=90 sun_elevation=60", .probe = FACING_EAST},
    {"far from the origin", {220, 132, 60}, SKY SUN AO, .probe = "position=9e4,7e4,-8e4"},

    {"shadow", {0, 0, 0}, SUN, ROOF},
    {"shadow_light", {30, 20, 10}, SUN "shadow_light=0.25", ROOF},
    {"shadow_light leaves sunlight alone", {120, 80, 40}, SUN "shadow_light=0.25"},
    {"shadows have no range", {0, 0, 0}, SUN, "'brushes': [{'position': [0, 9000, 0]}],"},
    {"a roof leaves ambient light alone", {100, 52, 20}, SKY, ROOF},
    {"a non-casting roof", {220, 132, 60}, SKY SUN AO, ROOF_WITH("'casts_shadow': false")},
    {"a blended roof", {220, 132, 60}, SKY SUN AO, ROOF_OF("blend")},
    {"a cut-out roof casts", {0, 0, 0}, SUN, ROOF_OF("cutout")},
    {"an invisible roof casts", {0, 0, 0}, SUN, ROOF_WITH("'visible': false, 'hidden': true")},

    {"ambient * 0.4", {40, 21, 8}, SKY AO, ROOF},
    {"the same with more rays", {40, 21, 8}, SKY AO "ao_rays=400", ROOF},
    {"a roof beyond ao_radius", {100, 52, 20}, SKY AO "ao_radius=0.9", ROOF},
    {"no rays, no occlusion", {100, 52, 20}, SKY AO "ao_rays=0", ROOF},
    {"every ray blocked", {20, 10, 4}, SKY AO "ao_radius=40", ROOF},
    {"sun * (0.6 + 0.4 * 0.4)", {91, 61, 30}, SUN AO "shadow_light=1", ROOF},

    {"within full_radius", {100, 50, 20}, "", LAMP_AT("[0, 1, 0]")},
    {"halfway down the falloff", {50, 25, 10}, "", LAMP_AT("[0, 4, 0]")},
    {"beyond falloff_radius", {0, 0, 0}, "", LAMP_AT("[0, 6.5, 0]")},
    {"falloff 0.25, N.L 0.8", {20, 10, 4}, "", LAMP_AT("[3, 4, 0]")},
    {"a lamp behind the surface", {0, 0, 0}, "", LAMP_AT("[3, -1, 0]")},
    {"a lamp behind a roof", {0, 0, 0}, "shadow_light=1", ROOF LAMP_AT("[0, 3, 0]")},
    {"a lamp on a roof's face", {100, 50, 20}, "", ROOF LAMP_AT("[0, 1, 0]")},
    {"occlusion leaves lamps alone", {100, 50, 20}, AO, ROOF LAMP_AT("[0, 0.5, 0]")},
    {"point_lights off", {0, 0, 0}, "point_lights=false", LAMP_AT("[0, 1, 0]")},
    {"lamps add up, and flicker is not baked",
     {150, 75, 30},
     "",
     "'lights': [" LAMP("'position': [0, 1, 0], 'flicker': true") "," LAMP(
         "'position': [0, 4, 0]") "],"},
    {"other types are ignored",
     {0, 0, 0},
     "",
     "'lights': [{'type': 'directional', 'position': [0, 1, 0]},"
     "           {'type': 'laser', 'position': [0, 1, 0]}],"},

    /* 1 - 0.5 * (1.5, 0.7, 0.5) */
    {"a negative light", {32, 83, 96}, "sky_color=#ffffff", SHADE},
    {"bytes stop at 0", {0, 0, 0}, "", SHADE},
    {"min_light is a floor for each channel", {100, 100, 20}, SKY "min_light=#40c810"},
    {"min_light comes after negative lights", {32, 16, 8}, "min_light=#402010", SHADE},

    /* (sky * 0.4 + sun * 0.5 * (0.5 * 0.5) * 0.76 + lamp) / 2 = 151.4, 78.4, 31.8 */
    {"every term",
     {151, 78, 32},
     SKY SUN AO "sun_strength=0.5 sun_elevation=30 shadow_light=0.5",
     ROOF LAMP_AT("[0, 0.5, 0]")},
};

/* A square tile whose first vertex is at the origin, in a level with these settings. */
static ScKey put_probe(ScLevel *level, const char *settings)
{
    assign(level, (ScKey){SC_KIND_BAKE}, DARK);
    assign(level, (ScKey){SC_KIND_BAKE}, settings);
    const ScId mesh = put_square_mesh(level, 1, SC_NO_ID);
    return (ScKey){SC_KIND_TILE, put_tile(level, mesh, glms_vec3_zero())};
}

static ScColor baked_light(ScLevel *level, ScKey probe)
{
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    const ScTile *tile = sc_tile_cast(sc_level_find(level, probe));
    return *(const ScColor *)g_bytes_get_data(tile->light, NULL);
}

START_TEST(follows_the_formula)
{
    const Case *each = &cases[_i];
    g_autoptr(ScLevel) level = level_from(sc_text(each->members));
    const ScKey probe = put_probe(level, each->settings);
    assign(level, probe, each->probe);
    const ScColor light = baked_light(level, probe);
    ck_assert_msg(sc_color_equal(light, each->expected), "%s: got (%d, %d, %d)", each->name,
                  light.r, light.g, light.b);
}
END_TEST

START_TEST(exact_halves_round_up)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    const ScKey probe = put_probe(level, "");
    for (int odd = 1; odd <= 255; odd += 2) {
        g_autofree char *sky = g_strdup_printf("ground_color=#ffffff sky_color=#%02x0000", odd);
        assign(level, (ScKey){SC_KIND_BAKE}, sky);
        ck_assert_int_eq(baked_light(level, probe).r, (odd + 1) / 2);
    }
}
END_TEST

START_TEST(either_side_of_a_triangle_casts)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    const ScKey probe = put_probe(level, SUN);
    const ScKey roof = {SC_KIND_TILE, put_tile(level, 1, sc_vec3(-0.5F, 2, -0.5F))};
    assign(level, roof, _i == 0 ? "scale=1,1,1" : "scale=1,-1,1");
    const ScColor light = baked_light(level, probe);
    assert_rgb(light, 0, 0, 0);
}
END_TEST

START_TEST(objects_cast_nothing)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    const ScKey probe = put_probe(level, SUN);
    ScObject *object = sc_object_new();
    object->mesh = 1;
    object->placed.transform.position = sc_vec3(-0.5F, 2, -0.5F);
    put(level, SC_RECORD(object));
    const ScColor light = baked_light(level, probe);
    assert_rgb(light, 120, 80, 40);
}
END_TEST

/* The vertex lies in the wall's plane, and belongs to the floor on the wall's east side. */
START_TEST(the_foot_of_a_wall_is_half_occluded_and_not_black)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    const ScKey probe = put_probe(level, "sky_color=#c8c8c8 ao_amount=1 ao_rays=1000");
    put_box(level, sc_vec3(-0.5F, -1, 0), sc_vec3(1, 8, 8));
    ck_assert_float_eq_tol(baked_light(level, probe).r, 50, 1.5F);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, follows_the_formula, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, exact_halves_round_up);
    tcase_add_loop_test(tests, either_side_of_a_triangle_casts, 0, 2);
    tcase_add_test(tests, objects_cast_nothing);
    tcase_add_test(tests, the_foot_of_a_wall_is_half_occluded_and_not_black);
}
