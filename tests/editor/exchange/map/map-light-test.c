/* A map's light, against the bytes that ericw-tools' formulas give. */
#include "editor/bake/bake.h"
#include "editor/bake/presets.h"
#include "editor/exchange/export.h"
#include "editor/exchange/maps.h"

#define TOLERANCE 4

/* clang-format off */
#define FLOOR BOX(-128, -128, -16, 128, 128, 0, "a")
#define SLAB(texture) BOX(-40, -40, 24, 40, 40, 32, texture)
#define WALLS                                                                                      \
    BOX(-144, -144, 0, -128, 144, 128, "a") BOX(128, -144, 0, 144, 144, 128, "a")                  \
    BOX(-128, -144, 0, 128, -128, 128, "a") BOX(-128, 128, 0, 128, 144, 128, "a")
#define ROOF(texture) BOX(-144, -144, 128, 144, 144, 144, texture)
#define AT(origin, keys) ENTITY("light", KEY("origin", origin) keys) /* NOLINT(bugprone-macro-parentheses) */
/* With no keys, (300 - 64) / 2 = 118 below it. */
#define LAMP(keys) AT("0 0 65", keys)
#define MAP(world, entities) WORLD(world FLOOR) entities
#define GREY(byte) {byte, byte, byte}

static const struct {
    const char *text;
    ScColor light; /* of the floor at the origin */
} cases[] = {
    /* Curves, slant and spots. */
    {MAP("", AT("0 0 101", "")), GREY(100)},
    {MAP("", AT("86.6 0 51", KEY("wait", "2"))), GREY(37)},
    {MAP("", AT("0 0 257", KEY("delay", "1"))), GREY(75)},
    {MAP("", LAMP(KEY("delay", "2"))), GREY(255)},
    {MAP("", AT("0 0 257", KEY("delay", "inverse2"))), GREY(37)},
    {MAP("", AT("0 0 2000", KEY("delay", "3") KEY("light", "80"))), GREY(40)},
    {MAP("", AT("110.85 0 65", KEY("delay", "5"))), GREY(28)},
    {MAP("", AT("86.6 0 51", KEY("_anglescale", "1"))), GREY(50)},
    {MAP(KEY("_anglesense", "0"), AT("86.6 0 51", "")), GREY(100)},
    {MAP("", AT("100 0 3", "")), GREY(51)},
    {MAP("", AT("100 0 0", "")), GREY(0)},
    {MAP(KEY("_dist", "0.5"), LAMP("")), GREY(134)},
    {MAP("", LAMP(KEY("light", "100") KEY("_falloff", "800"))), GREY(46)},
    {MAP("", AT("0 0 101", KEY("mangle", "0 -70 0") KEY("angle", "60") KEY("_softangle", "20"))),
     GREY(62)},
    {MAP("", LAMP(KEY("mangle", "0 -75") KEY("angle", "0"))), GREY(118)},
    {MAP("", LAMP(KEY("mangle", "0 -65 0"))), GREY(0)},
    {MAP("", LAMP(KEY("mangle", "0 -45 0") KEY("angle", "10") KEY("_cone", "50"))), GREY(118)},
    {MAP("", LAMP(KEY("mangle", "0 90 0") KEY("target", "T"))
             ENTITY("info_null", KEY("targetname", "t") KEY("origin", "0 0 0"))), GREY(118)},
    /* Levels and colours. */
    {MAP("", LAMP(KEY("light", "0"))), GREY(0)},
    {MAP("", LAMP(KEY("color", "255 128 0"))), {118, 59, 0}},
    {MAP("", LAMP(KEY("_color", "0.5 0.25 0"))), {59, 29, 0}},
    {MAP("", LAMP(KEY("light", "255 0 0 100"))), {18, 0, 0}},
    {MAP("", LAMP(KEY("_light", "1 0.5 0.5 300"))), {118, 59, 59}},
    {MAP("", LAMP(KEY("_color", "0 255 0") KEY("_light", "255 0 0 100"))), {0, 18, 0}},
    {MAP("", LAMP(KEY("delay", "2") KEY("_color", "1 0.5 0.25"))), {255, 127, 63}},
    {MAP("", LAMP(KEY("_nostaticlight", "1"))), GREY(0)},
    {MAP("", LAMP(KEY("targetname", "a") KEY("spawnflags", "1"))), GREY(0)},
    {MAP("", LAMP(KEY("spawnflags", "1"))), GREY(118)},
    /* The sum. */
    {MAP(KEY("_minlight", "200") KEY("_mincolor", "255 0 0"), ""), {100, 0, 0}},
    {MAP(KEY("light", "200"), LAMP(KEY("delay", "4") KEY("light", "100"))), GREY(100)},
    {MAP("", LAMP(KEY("light", "100")) AT("90 0 9", KEY("delay", "4") KEY("light", "120"))), GREY(60)},
    {MAP(KEY("_minlight", "200"), LAMP(KEY("light", "-164") KEY("_color", "1 0 0"))), {50, 100, 100}},
    {WORLD(KEY("_minlight", "20")) ENTITY("func_group", KEY("_minlight", "90") FLOOR), GREY(45)},
    {MAP(KEY("_range", "1"), LAMP(KEY("light", "100"))), GREY(36)},
    {MAP(KEY("_gamma", "2"), LAMP(KEY("light", "100"))), GREY(67)},
    /* Suns and domes. */
    {MAP(KEY("_sunlight", "200") KEY("_sun_mangle", "0 -15 0"), ""), GREY(62)},
    {MAP(KEY("_sun_light", "200") KEY("_sun_angle", "45 -30") KEY("_sun_color", "255 0 0"), ""),
     {75, 0, 0}},
    {MAP(KEY("_sunlight", "20") KEY("_sun2", "100"),
         LAMP(KEY("_sun", "1") KEY("light", "250") KEY("mangle", "0 -45 0"))), GREY(166)},
    {MAP(KEY("_sunlight2", "100") KEY("_minlight", "50"), ""), GREY(38)},
    {MAP(KEY("_sunlight2", "100") KEY("_sunlight_color2", "0 0 255"), ""), {0, 0, 38}},
    {MAP("", LAMP(KEY("_sunlight2", "1") KEY("light", "200"))), GREY(77)},
    {MAP(KEY("_sunlight3", "200"), ""), GREY(0)},
    {MAP(KEY("_sunlight", "200") WALLS ROOF("a"), ""), GREY(0)},
    {MAP(KEY("_sunlight", "200") WALLS ROOF("sky1") BOX(-99, -99, 200, 99, 99, 216, "a"), ""),
     GREY(100)},
    {MAP(KEY("_sunlight", "200") BOX(64, 64, 128, 96, 96, 144, "sky1"), ""), GREY(0)},
    /* Shadows. */
    {MAP("", LAMP("") ENTITY("func_detail", SLAB("a"))), GREY(0)},
    {MAP("", LAMP("") ENTITY("func_detail", KEY("_shadow", "-1") SLAB("a"))), GREY(118)},
    {MAP("", LAMP("") ENTITY("func_detail_illusionary", SLAB("a"))), GREY(118)},
    {MAP("", LAMP("") ENTITY("func_detail_illusionary", KEY("_shadow", "1") SLAB("a"))), GREY(0)},
    {MAP("", LAMP("") ENTITY("func_wall", SLAB("a"))), GREY(118)},
    {MAP("", LAMP("") ENTITY("func_illusionary", SLAB("a"))), GREY(118)},
    {MAP("", LAMP("") ENTITY("func_door", SLAB("a"))), GREY(118)},
    {MAP("", LAMP("") ENTITY("func_door", KEY("_shadow", "1") SLAB("a"))), GREY(0)},
    {MAP("", LAMP("") ENTITY("func_group", KEY("_omitbrushes", "1") SLAB("a"))), GREY(118)},
    {MAP(SLAB("*water"), LAMP("")), GREY(118)},
    {MAP(SLAB("{holes"), LAMP("")), GREY(118)},
    {MAP(SLAB("{bars"), LAMP("")), GREY(0)},
};
/* clang-format on */

/* The mean of the vertices at a point of the map that face this way. */
static vec3s light_at(const ScLevel *level, vec3s point, vec3s normal)
{
    const vec3s wanted = sc_vec3(point.x / 32, point.z / 32, -point.y / 32);
    vec3s sum = glms_vec3_zero();
    int count = 0;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        for (guint i = 0; tile->visible && i < data->vertex_count; i++) {
            const vec3s place = sc_matrix_point(&tile->placed.matrix, data->positions[i]);
            if (glms_vec3_distance(place, wanted) > 1e-3F ||
                glms_vec3_dot(data->normals[i], normal) < 0.99F)
                continue;
            const ScColor light = ((const ScColor *)g_bytes_get_data(tile->light, NULL))[i];
            sum = glms_vec3_add(sum, sc_vec3(light.r, light.g, light.b));
            count++;
        }
    }
    ck_assert_int_gt(count, 0);
    return glms_vec3_divs(sum, (float)count);
}

static vec3s baked_middle(ScLevel *level)
{
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    return light_at(level, glms_vec3_zero(), sc_vec3(0, 1, 0));
}

static void assert_light(vec3s light, ScColor wanted)
{
    const vec3s off = glms_vec3_sub(light, sc_vec3(wanted.r, wanted.g, wanted.b));
    ck_assert_msg(glms_vec3_max(glms_vec3_abs(off)) <= TOLERANCE, "%g %g %g is not %d %d %d",
                  light.r, light.g, light.b, wanted.r, wanted.g, wanted.b);
}

START_TEST(the_floor_gets_the_compilers_byte)
{
    write_png("{holes.png", (ScColor){9, 9, 9}, (const uint8_t[]){0, 0, 0, 0});
    write_solid_png("{bars.png", (ScColor){9, 9, 9});
    g_autoptr(ScImport) import = import_map(cases[_i].text);
    assert_light(baked_middle(import->level), cases[_i].light);
}

#define ROOM(keys, roof)                                                                           \
    WORLD(keys FLOOR WALLS ROOF(roof)) ENTITY("info_null", KEY("origin", "0 0 9"))
#define SUNNY_ROOM                                                                                 \
    WORLD(KEY("_sunlight", "200") FLOOR WALLS ROOF("sky1") BOX(-99, -99, 200, 99, 99, 216, "a"))

START_TEST(editable_sky_brushes_and_final_quality_let_the_sun_in_too)
{
    g_autoptr(ScImport) import = _i == 0 ? import_editable(SUNNY_ROOM) : import_map(SUNNY_ROOM);
    ScBakeSettings *bake = (ScBakeSettings *)sc_record_copy(&sc_level_bake(import->level)->record);
    bake->quality = _i == 0 ? SC_QUALITY_CLASSIC : SC_QUALITY_FINAL;
    put(import->level, SC_RECORD(bake));
    assert_light(baked_middle(import->level), (ScColor)GREY(100));
    /* The sun grazes the walls. */
    assert_light(light_at(import->level, sc_vec3(-128, 0, 64), sc_vec3(1, 0, 0)),
                 (ScColor)GREY(50));
}

/* In a closed room of even light, each bounce adds the same share of the one before. */
START_TEST(light_bounces_off_any_texture_as_off_grey)
{
    write_solid_png("a.png", (ScColor){20, 0, 0});
    g_autoptr(ScImport) import = import_map(ROOM(KEY("_bounce", "1") KEY("_anglescale", "0"), "a")
                                                LAMP(KEY("delay", "3") KEY("light", "100")));
    assert_light(baked_middle(import->level), (ScColor)GREY(85));
}

START_TEST(dirt_darkens_a_corner_and_not_the_open_floor)
{
    g_autoptr(ScImport) import = import_map(ROOM(KEY("_dirt", "1") KEY("_minlight", "200"), "a"));
    assert_light(baked_middle(import->level), (ScColor)GREY(100));
    /* Half of the rays at the foot of a wall hit it at once. */
    ck_assert_float_eq_tol(light_at(import->level, sc_vec3(-128, 0, 0), sc_vec3(0, 1, 0)).r, 50,
                           10);
}

START_TEST(a_preset_replaces_the_maps_sun_and_the_levels_sun_brings_it_back)
{
    g_autoptr(ScImport) import = import_map(MAP(KEY("_sunlight", "200"), ""));
    ScBakeSettings *bake = (ScBakeSettings *)sc_record_copy(&sc_level_bake(import->level)->record);
    ck_assert(sc_preset_apply(SC_PRESET_NIGHT, import->level, bake, NULL));
    bake->sky_color = bake->min_light = (ScColor){0};
    bake->sun_color = (ScColor){0};
    if (_i == 1)
        ck_assert(sc_preset_apply(SC_PRESET_LEVEL_SUN, import->level, bake, NULL));
    put(import->level, SC_RECORD(bake));
    assert_light(baked_middle(import->level), (ScColor)GREY(100 * _i));
}

static const ScLight *light_of(const ScImport *import, guint index)
{
    return sc_light_cast(sc_level_at(import->level, SC_KIND_LIGHT, index));
}

START_TEST(a_glowing_texture_has_a_lamp_for_each_piece_on_doors_too)
{
    /* The top and the bottom are cut in two, as are two of the sides. */
    g_autoptr(ScImport) import = import_map(MAP(
        "", ENTITY("func_door", BOX(0, 0, 16, 256, 64, 32, "glow")) LAMP(KEY("_surface", "GLOW"))));
    ck_assert_uint_eq(sc_level_count(import->level, SC_KIND_LIGHT), 10);
    int found = 0;
    for (guint i = 0; i < 10; i++)
        found +=
            glms_vec3_distance(light_of(import, i)->position, sc_vec3(6, 34 / 32.0F, -1)) < 1e-3F;
    ck_assert_int_eq(found, 1);
}

/* The wedge's slope meets its floor at 135 degrees, and its sides at 90. */
static const struct {
    const char *world, *own;
    bool smooth;
} phongs[] = {
    {"", KEY("_phong", "1"), false},
    {"", KEY("_phong_angle", "100"), true},
    {KEY("_phong_angle", "100"), "", true},
    {KEY("_phong_angle", "100"), KEY("_phong", "1") KEY("_phong_angle", "20"), false},
};

START_TEST(the_phong_angle_says_which_edges_are_round)
{
    g_autofree char *text =
        g_strdup_printf(WORLD("%s") ENTITY("func_detail", "%s" WEDGE("a 0 0 0 1 1")),
                        phongs[_i].world, phongs[_i].own);
    g_autoptr(ScImport) import = import_text("a.map", text, (ScImportOptions){0});
    bool rounded = false;
    const ScMeshData *data = &mesh_of_tile(import->level, 0)->data;
    for (guint i = 0; i < data->vertex_count; i++)
        rounded = rounded || (data->normals[i].z != 0 && fabsf(data->normals[i].z) < 0.99F);
    ck_assert_int_eq(rounded, phongs[_i].smooth);
}

START_TEST(lights_stay_where_they_are_and_ignored_keys_are_named)
{
    g_autoptr(ScImport) import = import_map(MAP(
        KEY("_maxlight", "99") KEY("_credits", "x") KEY("fog", "0.1 0.2 0.4 0.6") WALLS,
        ENTITY("light_torch_small_walltorch", KEY("origin", "124 32 64") KEY("style", "1"))
            LAMP(KEY("_project_texture", "a") KEY("_dirt", "-1") KEY("_tb_group", "1")
                     KEY("light", "much")) ENTITY("func_wall", KEY("_shadowself", "1") SLAB("a"))));
    assert_vec3(light_of(import, 0)->position, 3.875F, 2, -1);
    ck_assert(light_of(import, 0)->flicker && !light_of(import, 1)->flicker);
    assert_warning(import, "ignored: _maxlight, _project_texture, _shadowself");
    assert_warning(import, "“light” from line");
    const ScZone *start = sc_level_start_zone(import->level);
    ck_assert_int_eq(start->fog_mode, SC_FOG_PIXEL);
    assert_rgb(start->fog_color, 51, 102, 153);
    ck_assert_float_eq_tol(start->fog_max[1], 1.6 * 64 / 0.1 / 32, 1e-3);
}

static const char *const round_trips[] = {
    MAP(KEY("_range", "1") KEY("_gamma", "2"), AT("86.6 0 51", KEY("wait", "2"))),
    MAP("", AT("0 0 257", KEY("delay", "1")) AT("99 0 257", KEY("delay", "2"))
                AT("110 0 65", KEY("delay", "5")) LAMP(KEY("_nostaticlight", "1"))),
    MAP("", AT("0 0 101", KEY("mangle", "0 -70 0") KEY("angle", "60") KEY("_softangle", "20"))),
    MAP("", LAMP(KEY("delay", "4")) LAMP(KEY("light", "-164") KEY("_color", "1 0 0"))),
    MAP(KEY("_sunlight", "200") KEY("_sun_mangle", "0 -15 0") KEY("_sunlight2", "100"), ""),
};

START_TEST(an_exported_map_comes_back_with_the_same_light)
{
    g_autoptr(ScImport) first = import_editable(round_trips[_i]);
    const vec3s wanted = baked_middle(first->level);
    g_autofree char *path = scratch_path("out.map");
    ck_assert(sc_export(first->level, path, (ScExportOptions){0}, NULL, NULL, NULL));
    g_autoptr(ScImport) second = import_scratch("out.map", sc_import_defaults(path));
    assert_light(baked_middle(second->level),
                 (ScColor){(uint8_t)wanted.r, (uint8_t)wanted.g, (uint8_t)wanted.b});
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_floor_gets_the_compilers_byte, 0, G_N_ELEMENTS(cases));
    tcase_add_loop_test(tests, editable_sky_brushes_and_final_quality_let_the_sun_in_too, 0, 2);
    tcase_add_test(tests, light_bounces_off_any_texture_as_off_grey);
    tcase_add_test(tests, dirt_darkens_a_corner_and_not_the_open_floor);
    tcase_add_loop_test(tests, a_preset_replaces_the_maps_sun_and_the_levels_sun_brings_it_back, 0,
                        2);
    tcase_add_test(tests, a_glowing_texture_has_a_lamp_for_each_piece_on_doors_too);
    tcase_add_loop_test(tests, the_phong_angle_says_which_edges_are_round, 0, G_N_ELEMENTS(phongs));
    tcase_add_test(tests, lights_stay_where_they_are_and_ignored_keys_are_named);
    tcase_add_loop_test(tests, an_exported_map_comes_back_with_the_same_light, 0,
                        G_N_ELEMENTS(round_trips));
}
