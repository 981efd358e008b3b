/* A scene for each way in which baking to vertices usually goes wrong.
 *
 * A byte is 127.5 * light, so a sky, sun or lamp colour of 200 at full strength gives 100. */
#include "scenes.h"

#include "model/level/level-query.h"

#define SKY "sky_color=#c8c8c8 ground_color=#c8c8c8 "
#define SUN "sun_color=#c8c8c8 sun_strength=1 "
#define AO "ao_amount=1 ao_radius=3 ao_rays=256 "
#define TWO_SIDED "'materials': [{'double_sided': true}]"
#define ORIGIN glms_vec3_zero()
#define ANY glms_vec3_zero()

static ScKey put_box_of(ScLevel *level, vec3s position, vec3s size, const char *changes)
{
    const ScKey key = {SC_KIND_BRUSH, put_box(level, position, size)};
    assign(level, key, changes);
    return key;
}

START_TEST(an_open_surface_gets_the_classic_terms)
{
    static const char *const placings[] = {"", "scale=-1,1,1", "scale=0.3,5,-2 rotation=40,20,0",
                                           "scale=1,-1,1", "rotation=90,0,0"};
    g_autoptr(ScLevel) level = final_level(
        "sky_color=#506070 ground_color=#302010 sun_elevation=50 ao_amount=1 " SUN,
        "'lights': [{'position': [1, 2, 1.5]}, {'type': 'negative', 'position': [-2, 1, 1]}]");
    /* Sloping, so that an uneven scale bends its normal. */
    assign(level,
           put_sheet(level, sc_vec3(-3, -1, -3), sc_vec3(0, 0, 6), sc_vec3(6, 2, 0), 6, SC_NO_ID),
           placings[_i]);
    g_autoptr(ScLevel) final = baked_copy(level, (ScBakeOptions){0});
    assign(level, (ScKey){SC_KIND_BAKE}, "quality=classic");
    bake(level);
    ck_assert(
        sc_record_equal(sc_level_at(level, SC_KIND_TILE, 0), sc_level_at(final, SC_KIND_TILE, 0)));
}
END_TEST

START_TEST(a_negative_light_darkens_only_what_it_sees)
{
    g_autoptr(ScLevel) level = final_level(
        SKY, "'lights': [{'type': 'negative', 'color': '#000000', 'position': [0, 1, 0]}]");
    put_floor(level, 4);
    put_box(level, sc_vec3(1.5F, 0, 0), sc_vec3(0.1F, 4, 9));
    bake(level);
    /* 100 - 127.5 * 0.5 * 0.5 */
    ck_assert_int_eq(light_at(level, ORIGIN, UP).r, 68);
    ck_assert_int_eq(light_at(level, sc_vec3(2, 0, 0), UP).r, 100);
}
END_TEST

/* Pillars that cover one vertex and nine, and a two-sided one. */
START_TEST(the_floor_in_a_pillar_takes_the_light_around_it)
{
    static const char *const pillars[] = {"size=0.6,4,0.6", "size=3.5,4,3.5", "material=1"};
    g_autoptr(ScLevel) level = final_level(SUN "sun_elevation=89", TWO_SIDED);
    put_floor(level, 5);
    put_box_of(level, sc_vec3(0, -1, 0), sc_vec3(0.6F, 4, 0.6F), pillars[_i]);
    bake(level);
    ck_assert_int_ge(light_at(level, ORIGIN, UP).r, 70);
    assign(level, (ScKey){SC_KIND_BAKE}, "quality=classic");
    bake(level);
    ck_assert_int_eq(light_at(level, ORIGIN, UP).r, 0);
}
END_TEST

START_TEST(a_mirrored_solid_still_has_its_inside_inside)
{
    g_autoptr(ScLevel) level = final_level(SUN, NULL);
    put_floor(level, 4);
    const ScKey box = {SC_KIND_BRUSH, put_box(level, ORIGIN, glms_vec3_one())};
    ScRecord *mesh = sc_record_copy(&sc_brush_cast(sc_level_find(level, box))->mesh->record);
    sc_record_unref(sc_level_swap(level, box, NULL));
    const ScKey tile = {SC_KIND_TILE, put_tile(level, put(level, mesh), sc_vec3(0, -0.5F, 0))};
    assign(level, tile, "scale=-0.5,1,0.8");
    bake(level);
    ck_assert_int_ge(light_at(level, ORIGIN, UP).r, 80);
}
END_TEST

/* The sun is in the east at 30 degrees, so the visible east face gets 100 * cos 30. */
START_TEST(the_foot_of_a_sunken_pillar_takes_the_light_above_ground)
{
    g_autoptr(ScLevel) level = final_level(SUN "sun_azimuth=90 sun_elevation=30", NULL);
    if (_i == 0)
        put_floor(level, 8);
    else
        put_box(level, sc_vec3(0, -2, 0), sc_vec3(16, 2, 16));
    put_box(level, sc_vec3(0, -0.7F, 0), sc_vec3(1, 4, 1));
    bake(level);
    const Survey face = survey(level, sc_vec3(0.5F, -1, -1), sc_vec3(0.5F, 4, 1), EAST);
    ck_assert_int_eq(face.minimum.r, 87);
    ck_assert_int_eq(face.maximum.r, 87);
}
END_TEST

/* Boxes that overlap each other and the ground confuse the count of surfaces that a ray crosses. */
START_TEST(a_wall_among_overlapping_sunken_boxes_has_no_black_foot)
{
    g_autoptr(ScLevel) level = final_level(SUN "sun_azimuth=90 sun_elevation=30", NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    put_floor(level, 8);
    put_box(level, sc_vec3(0, -0.7F, 0), sc_vec3(1, 4, 1));
    /* These stay under the ground, so they shade nothing. */
    for (int i = 0; i < 4; i++) {
        const vec3s aside = random_point(random, -1, 1);
        put_box(level, sc_vec3(1 + aside.x, -1.5F + aside.y / 4, aside.z), sc_vec3(1, 1.2F, 1));
    }
    bake(level);
    const Survey face = survey(level, sc_vec3(0.5F, -1, -1), sc_vec3(0.5F, 4, 1), EAST);
    /* 100 * cos 30 */
    ck_assert_int_eq(face.minimum.r, 87);
}
END_TEST

/* Rays from inside the second box go down through the ground and then out of the box, just as if
 * they had gone through a solid from outside. */
START_TEST(a_wall_that_ends_in_a_sunken_box_takes_the_light_of_its_open_part)
{
    g_autoptr(ScLevel) level = final_level(SUN "sun_azimuth=90 sun_elevation=30", NULL);
    put_floor(level, 8);
    put_box(level, sc_vec3(0, -1, 0), sc_vec3(3, 3, 2));
    put_sheet(level, sc_vec3(0, 0.1F * (_i + 1), 0.2F), UP, sc_vec3(0, 0, 4), 2, SC_NO_ID);
    bake(level);
    /* 100 * cos 30, but for a sliver of the box's soft shadow. */
    ck_assert_int_ge(survey(level, sc_vec3(0, 0, 0), sc_vec3(0, 3, 5), EAST).minimum.r, 83);
}
END_TEST

/* One sheet that faces up, so that the floor and the wall see its back. */
START_TEST(an_overhang_is_not_an_inside)
{
    g_autoptr(ScLevel) level = final_level(SUN "sun_azimuth=90 sun_elevation=80", NULL);
    put_floor(level, 8);
    put_sheet(level, sc_vec3(-4, 1.2F, -4), sc_vec3(0, 0, 8), sc_vec3(8, 0, 0), 1, SC_NO_ID);
    put_sheet(level, sc_vec3(0.5F, 0, -2), sc_vec3(0, 4, 0), sc_vec3(0, 0, 4), 8, SC_NO_ID);
    bake(level);
    ck_assert_int_eq(survey(level, sc_vec3(-3, 0, -3), sc_vec3(3, 0, 3), UP).maximum.r, 0);
    ck_assert_int_eq(survey(level, sc_vec3(0, 0, -2), sc_vec3(1, 1, 2), EAST).maximum.r, 0);
    /* 100 * cos 80 */
    ck_assert_int_eq(light_at(level, sc_vec3(0.5F, 3, 0), EAST).r, 17);
}
END_TEST

START_TEST(a_two_sided_shell_is_a_room)
{
    g_autoptr(ScLevel) level = final_level(SUN, TWO_SIDED);
    put_floor(level, 5);
    put_box_of(level, sc_vec3(0, -0.5F, 0), sc_vec3(4.5F, 3, 4.5F), "material=1");
    bake(level);
    ck_assert_int_eq(survey(level, sc_vec3(-2, 0, -2), sc_vec3(2, 0, 2), UP).maximum.r, 0);
}
END_TEST

/* light_at() fails unless the tiles that meet in a place agree. */
START_TEST(tiles_meet_without_a_seam)
{
    g_autoptr(ScLevel) level = final_level(SKY SUN "sun_elevation=35 ao_amount=1",
                                           "'lights': [{'position': [1.3, 1, 0]}]");
    assign(level, (ScKey){SC_KIND_BAKE}, _i == 0 ? "" : "bounces=2");
    const float side = 1.1F;
    const ScId mesh = put_square_mesh(level, side, SC_NO_ID);
    for (int x = -3; x < 3; x++) {
        for (int z = -3; z < 3; z++) {
            const bool mirrored = (x + z) % 2 != 0;
            const ScId id = put_tile(level, mesh, sc_vec3((x + mirrored) * side, 0, z * side));
            assign(level, (ScKey){SC_KIND_TILE, id}, mirrored ? "scale=-1,1,1" : "");
        }
    }
    put_box(level, sc_vec3(0, -0.2F, 0), sc_vec3(0.7F, 2, 0.7F));
    bake(level);
    int minimum = 255;
    int maximum = 0;
    for (int x = -3; x <= 3; x++) {
        for (int z = -3; z <= 3; z++) {
            const int red = light_at(level, sc_vec3(x * side, 0, z * side), UP).r;
            minimum = MIN(minimum, red);
            maximum = MAX(maximum, red);
        }
    }
    ck_assert_int_gt(maximum - minimum, 50);
}
END_TEST

START_TEST(hard_edges_stay_hard)
{
    g_autoptr(ScLevel) level = final_level(SUN "sun_azimuth=90 sun_elevation=30 bounces=1", NULL);
    put_box(level, ORIGIN, sc_vec3(2, 2, 2));
    bake(level);
    const vec3s corner = sc_vec3(1, 2, 1);
    ck_assert_int_eq(light_at(level, corner, UP).r, 50);
    ck_assert_int_eq(light_at(level, corner, EAST).r, 87);
    ck_assert_int_eq(light_at(level, corner, SOUTH).r, 0);
}
END_TEST

/* A sheet or a thin box, between the floor's vertices or on the line where two floors meet. */
START_TEST(no_light_gets_through_a_thin_wall)
{
    const float x = _i & 1 ? 0.15F : 0;
    g_autoptr(ScLevel) level = final_level(
        "bounces=2",
        "'lights': [{'position': [0.3, 0.4, 0], 'falloff_radius': 8, 'full_radius': 3}]");
    const ScKey dark =
        put_sheet(level, sc_vec3(-4, 0, -2), sc_vec3(0, 0, 4), sc_vec3(4, 0, 0), 4, SC_NO_ID);
    put_sheet(level, sc_vec3(0, 0, -2), sc_vec3(0, 0, 4), sc_vec3(4, 0, 0), 4, SC_NO_ID);
    if (_i & 2)
        put_box(level, sc_vec3(x, -1, 0), sc_vec3(0.02F, 20, 20));
    else
        put_sheet(level, sc_vec3(x, -1, -10), sc_vec3(0, 20, 0), sc_vec3(0, 0, 20), 2, SC_NO_ID);
    bake(level);
    ck_assert_int_gt(light_at(level, sc_vec3(1, 0, 0), UP).r, 30);
    GBytes *light = sc_tile_cast(sc_level_find(level, dark))->light;
    const uint8_t *bytes = g_bytes_get_data(light, NULL);
    for (size_t i = 0; i < g_bytes_get_size(light); i++)
        ck_assert_int_eq(bytes[i], 0);
}
END_TEST

/* The shadow's edge is at x = 0. The penumbra widens with the distance to what casts it. */
START_TEST(shadows_are_soft)
{
    g_autoptr(ScLevel) level =
        _i == 0 ? final_level(SUN, NULL)
                : final_level("", "'lights': [{'position': [0, 12, 0], 'color': '#c8c8c8', "
                                  "'full_radius': 20, 'falloff_radius': 30}]");
    put_sheet(level, sc_vec3(-1, 0, -1), sc_vec3(0, 0, 2), sc_vec3(2, 0, 0), 20, SC_NO_ID);
    put_sheet(level, sc_vec3(0, _i == 0 ? 10 : 7.5F, -9), sc_vec3(0, 0, 18), sc_vec3(9, 0, 0), 1,
              SC_NO_ID);
    bake(level);
    ck_assert_int_ge(light_at(level, sc_vec3(-0.8F, 0, 0), UP).r, 99);
    ck_assert_float_eq_tol(light_at(level, sc_vec3(-0.1F, 0, 0), UP).r, 65, 20);
    ck_assert_float_eq_tol(light_at(level, ORIGIN, UP).r, 50, 15);
    ck_assert_float_eq_tol(light_at(level, sc_vec3(0.1F, 0, 0), UP).r, 35, 20);
    ck_assert_int_eq(light_at(level, sc_vec3(0.8F, 0, 0), UP).r, 0);
}
END_TEST

START_TEST(light_falls_through_the_holes_of_a_cut_out)
{
    static const ScRgba leaf_and_hole[] = {{0, 255, 0, 255}, {0, 0, 0, 0}};
    g_autoptr(ScLevel) level = final_level(SUN, NULL);
    put_floor(level, 4);
    const ScId leaves = put_textured_material(level, leaf_and_hole, 2, SC_ALPHA_CUTOUT);
    put_sheet(level, sc_vec3(-4, 2, -4), sc_vec3(8, 0, 0), sc_vec3(0, 0, 8), 1, leaves);
    bake(level);
    ck_assert_int_eq(light_at(level, sc_vec3(-2, 0, 0), UP).r, 0);
    ck_assert_int_eq(light_at(level, sc_vec3(2, 0, 0), UP).r, 100);
}
END_TEST

/* Under a roof at height 1, rays of length 2 are blocked in the share 0.75 everywhere. */
START_TEST(occlusion_is_the_classic_one)
{
    g_autoptr(ScLevel) level = final_level(SKY AO "ao_radius=2", NULL);
    put_floor(level, 3);
    put_box_of(level, sc_vec3(0, 1, 0), sc_vec3(40, 1, 40), "max_edge=99");
    bake(level);
    const Survey floor = survey(level, sc_vec3(-3, 0, -3), sc_vec3(3, 0, 3), UP);
    ck_assert_int_eq(floor.minimum.r, 25);
    ck_assert_int_eq(floor.maximum.r, 25);
}
END_TEST

START_TEST(odd_meshes_and_settings_bake)
{
    static const char *const settings[] = {"ao_rays=0 bounces=4", "ao_rays=1 bounces=1",
                                           "ao_radius=0"};
    g_autoptr(ScLevel) level = final_level(SKY, NULL);
    assign(level, (ScKey){SC_KIND_BAKE}, settings[_i]);
    put_floor(level, 1);
    const ScKey flat = put_floor(level, 1);
    assign(level, flat, "scale=1e-6,1,1e-6 position=9e5,0,0");
    bake(level);
    const Survey all = survey(level, sc_vec3(-1, 0, -1), sc_vec3(1e6F, 0, 1), ANY);
    ck_assert_int_eq(all.minimum.r, 100);
    ck_assert_int_eq(all.maximum.r, 100);
}
END_TEST

START_TEST(a_box_on_the_floors_vertices_has_no_dark_rim)
{
    g_autoptr(ScLevel) level = final_level(SUN, NULL);
    put_floor(level, 4);
    put_box(level, ORIGIN, sc_vec3(2, 1, 2));
    bake(level);
    /* The sun is overhead, and the box hides only a sliver of it. */
    ck_assert_int_ge(survey(level, sc_vec3(-1, 0, -1), sc_vec3(1, 0, 1), UP).minimum.r, 70);
}
END_TEST

#define COARSE_CELLS 12
#define COARSE_EDGE 2
#define PLATES 9
#define PLATE_HEIGHT 0.05F

/* A plate that faces down, just over the floor. Its shadow under a sun overhead is its own outline.
 */
typedef struct {
    vec3s corner, first, second;
} Plate;

static bool is_under(const Plate *plates, vec3s point)
{
    for (const Plate *plate = plates; plate < plates + PLATES; plate++) {
        const vec3s offset = glms_vec3_sub(point, plate->corner);
        const float u = glms_vec3_dot(offset, plate->first) / glms_vec3_norm2(plate->first);
        const float v = glms_vec3_dot(offset, plate->second) / glms_vec3_norm2(plate->second);
        if (u > 0 && u < 1 && v > 0 && v < 1)
            return true;
    }
    return false;
}

/* The root mean square, in bytes, over all of the floor. In truth it has 50 in shadow, and 100 more
 * in the sun. */
static double error_of_floor(const ScLevel *level, ScKey floor, const Plate *plates)
{
    const ScMeshData *mesh = &sc_level_mesh_of(level, sc_level_find(level, floor))->data;
    const ScColor *light = g_bytes_get_data(sc_tile_cast(sc_level_find(level, floor))->light, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const int count = 100000;
    double squares = 0;
    for (int i = 0; i < count; i++) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)(i % mesh->triangle_count)];
        const double root = sqrt(g_rand_double(random));
        const double along = g_rand_double(random);
        const double weights[] = {1 - root, root * along, root * (1 - along)};
        vec3s point = {0};
        double shown = 0;
        for (int j = 0; j < 3; j++) {
            point = sc_vec3_step(point, mesh->positions[corners[j]], weights[j]);
            shown += weights[j] * light[corners[j]].r;
        }
        squares += pow(shown - (is_under(plates, point) ? 50 : 150), 2);
    }
    return sqrt(squares / count);
}

/* A mean of the light round each vertex has 0.89 to 0.9 of the classic error, and the best colours,
 * found with no regard for ringing, have 0.82. */
START_TEST(a_coarse_floor_is_fitted_to_its_sharp_shadows)
{
    const float side = COARSE_CELLS * COARSE_EDGE;
    g_autoptr(ScLevel) level = final_level(SUN "sky_color=#646464 ambient_indoors=true", NULL);
    const ScKey floor =
        put_sheet(level, ORIGIN, sc_vec3(0, 0, side), sc_vec3(side, 0, 0), COARSE_CELLS, SC_NO_ID);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    Plate plates[PLATES];
    for (int i = 0; i < PLATES; i++) {
        const vec3s at = random_point(random, 0, side);
        const vec3s size = random_point(random, 2, 8);
        const vec3s way = sc_direction_from_angles(360 * at.y / side, 0);
        plates[i] = (Plate){sc_vec3(at.x, PLATE_HEIGHT, at.z), glms_vec3_scale(way, size.x),
                            glms_vec3_scale(glms_vec3_cross(way, UP), size.z)};
        put_sheet(level, plates[i].corner, plates[i].first, plates[i].second, 1, SC_NO_ID);
    }
    g_autoptr(ScLevel) fitted = baked_copy(level, (ScBakeOptions){0});
    assign(level, (ScKey){SC_KIND_BAKE}, "quality=classic");
    bake(level);
    ck_assert_double_lt(error_of_floor(fitted, floor, plates),
                        0.885 * error_of_floor(level, floor, plates));
    /* It overshoots by 20 at the most. */
    const Survey all = survey(fitted, ORIGIN, sc_vec3(side, 0, side), UP);
    ck_assert_int_ge(all.minimum.r, 30);
    ck_assert_int_le(all.maximum.r, 170);
}
END_TEST

/* The shadow's edge is at x = 0.3, between the vertices at 0 and 1. */
START_TEST(no_ripples_spread_from_the_edge_of_a_shadow)
{
    g_autoptr(ScLevel) level = final_level(SUN "sky_color=#646464 ambient_indoors=true", NULL);
    put_floor(level, 4);
    put_sheet(level, sc_vec3(0.3F, 0.05F, -9), sc_vec3(9, 0, 0), sc_vec3(0, 0, 18), 1, SC_NO_ID);
    bake(level);
    const Survey sunny = survey(level, sc_vec3(-4, 0, -4), sc_vec3(-1, 0, 4), UP);
    const Survey shaded = survey(level, sc_vec3(2, 0, -4), sc_vec3(4, 0, 4), UP);
    ck_assert(sunny.minimum.r == 150 && sunny.maximum.r == 150);
    ck_assert(shaded.minimum.r == 50 && shaded.maximum.r == 50);
}
END_TEST

static int running_threads(void)
{
    g_autoptr(GDir) tasks = g_dir_open("/proc/self/task", 0, NULL);
    int count = 0;
    while (g_dir_read_name(tasks) != NULL)
        count++;
    return count;
}

/* Embree keeps the threads that it builds a scene with, so they can be counted afterwards. */
START_TEST(a_bake_on_one_thread_starts_no_other)
{
    g_autoptr(ScLevel) level = final_level(_i == 0 ? "ao_rays=1" : "quality=classic", NULL);
    put_floor(level, 32);
    const int before = running_threads();
    sc_level_free(baked_copy(level, (ScBakeOptions){.threads = 1}));
    ck_assert_int_eq(running_threads(), before);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_bake_on_one_thread_starts_no_other, 0, 2);
    tcase_add_loop_test(tests, an_open_surface_gets_the_classic_terms, 0, 5);
    tcase_add_test(tests, a_negative_light_darkens_only_what_it_sees);
    tcase_add_loop_test(tests, the_floor_in_a_pillar_takes_the_light_around_it, 0, 3);
    tcase_add_test(tests, a_mirrored_solid_still_has_its_inside_inside);
    tcase_add_loop_test(tests, the_foot_of_a_sunken_pillar_takes_the_light_above_ground, 0, 2);
    tcase_add_loop_test(tests, a_wall_among_overlapping_sunken_boxes_has_no_black_foot, 0, 12);
    tcase_add_loop_test(tests, a_wall_that_ends_in_a_sunken_box_takes_the_light_of_its_open_part, 0,
                        3);
    tcase_add_test(tests, an_overhang_is_not_an_inside);
    tcase_add_test(tests, a_two_sided_shell_is_a_room);
    tcase_add_loop_test(tests, tiles_meet_without_a_seam, 0, 2);
    tcase_add_test(tests, hard_edges_stay_hard);
    tcase_add_loop_test(tests, no_light_gets_through_a_thin_wall, 0, 4);
    tcase_add_loop_test(tests, shadows_are_soft, 0, 2);
    tcase_add_test(tests, light_falls_through_the_holes_of_a_cut_out);
    tcase_add_test(tests, occlusion_is_the_classic_one);
    tcase_add_loop_test(tests, odd_meshes_and_settings_bake, 0, 3);
    tcase_add_loop_test(tests, a_coarse_floor_is_fitted_to_its_sharp_shadows, 0, 3);
    tcase_add_test(tests, no_ripples_spread_from_the_edge_of_a_shadow);
    tcase_add_test(tests, a_box_on_the_floors_vertices_has_no_dark_rim);
}
