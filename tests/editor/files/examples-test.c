#include "support/support.h"

#include "editor/bake/casters.h"
#include "editor/budget/budget.h"
#include "editor/edits/starter-set.h"
#include "editor/files/level-file.h"
#include "editor/problems/problems.h"
#include "editor/visibility/visibility.h"
#include "model/file/level-json.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"

#define ACTOR_HEIGHT 1.8F
#define ACTOR_RADIUS 0.35F
#define STEP_HEIGHT 0.45F
#define STRIDE 0.25F
#define UP sc_vec3(0, 1, 0)

static const struct {
    const char *name;
    size_t max_triangles;
} levels[] = {{"village", 28000}, {"crypt", 5000}, {"island", 4000}, {"room", 1000}};

static ScLevel *open_named(const char *name)
{
    g_autofree char *file = g_strdup_printf("data/examples/%s.sconce", name);
    g_autofree char *path = source_path(file);
    g_autoptr(GError) error = NULL;
    ScLevel *level = sc_level_open(path, &error);
    assert_no_error(error);
    return level;
}

static ScLevel *open_example(void)
{
    return open_named("village");
}

START_TEST(each_is_small_sound_and_made_of_the_starter_set)
{
    g_autoptr(ScLevel) level = open_named(levels[_i].name);
    ck_assert_uint_lt(sc_level_counts(level).triangles, levels[_i].max_triangles);
    g_autoptr(GBytes) json = sc_level_to_json(level);
    ck_assert_uint_lt(g_bytes_get_size(json), 2000000);
    g_autoptr(GPtrArray) problems = sc_problems_find(level, SC_SEVERITY_INFO);
    if (problems->len > 0)
        ck_abort_msg("%s", ((const ScProblem *)problems->pdata[0])->message);

    /* The window adds the set, and must not show its pieces twice. */
    g_autoptr(ScLevel) set = open_named("starter-set");
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_add_starter_set(edit, set);
    ck_assert(sc_edit_apply(edit, level, NULL));
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (ScWalk walk = sc_level_walk_all(level, SC_ALL_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_mesh_cast(walk.record);
        if (mesh != NULL ? mesh->in_palette : sc_is_prefab(walk.record))
            ck_assert_msg(g_hash_table_add(names, walk.record->name), "%s", walk.record->name);
    }
}
END_TEST

START_TEST(the_examples_fit_both_consoles)
{
    g_autoptr(ScLevel) level = open_named(levels[_i].name);
    g_autoptr(ScViewpoints) viewpoints = sc_viewpoints_new(level, NULL, NULL);
    static const guint limits[] = {[SC_PLATFORM_PS1] = 3000, [SC_PLATFORM_N64] = 4000};
    for (ScPlatform platform = SC_PLATFORM_PS1; platform <= SC_PLATFORM_N64; platform++) {
        const ScBudgetRequest request = {.platform = platform, .viewpoints = viewpoints};
        g_autoptr(ScBudget) budget = sc_budget_new(level, request, NULL, NULL);
        ck_assert_uint_le(budget->views.p95, limits[platform]);
        ck_assert(sc_budget_fits(budget));
    }
}
END_TEST

START_TEST(has_a_start_and_the_sun_of_its_bake)
{
    g_autoptr(ScLevel) level = open_example();
    int start_zones = 0;
    int player_starts = 0;
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_ZONE) | SC_KIND_BIT(SC_KIND_OBJECT);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        const ScObject *object = sc_object_cast(walk.record);
        start_zones += zone != NULL && zone->start;
        player_starts +=
            object != NULL && sc_profile_class(sc_level_profile(level), object->class_name)->role ==
                                  SC_OBJECT_PLAYER_START;
    }
    ck_assert_int_eq(start_zones, 1);
    ck_assert_int_eq(player_starts, 1);

    const ScBakeSettings *bake = sc_level_bake(level);
    const ScLight *sun = sc_level_sun(level);
    ck_assert_float_eq(sun->azimuth, bake->sun_azimuth);
    ck_assert_float_eq(sun->elevation, bake->sun_elevation);
    const vec3s baked = glms_vec3_scale(sc_color_unit(bake->sun_color), bake->sun_strength);
    ck_assert_float_lt(glms_vec3_distance(sc_color_doubled(sun->color), baked), 0.01F);
}
END_TEST

static const ScZone *zone_behind(const ScLevel *level, const char *door)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        if (g_strcmp0(walk.record->name, door) == 0)
            return sc_level_zone_fired(level, sc_placed_cast(walk.record)->transform.position);
    }
    return NULL;
}

START_TEST(has_doors_into_other_fogs_and_back)
{
    static const char *const doors[][2] = {{"Door: Inn", "Door: Out of the inn"},
                                           {"Door: Cave", "Door: Out of the cave"}};
    g_autoptr(ScLevel) level = open_example();
    const ScZone *village = sc_level_start_zone(level);
    for (size_t i = 0; i < G_N_ELEMENTS(doors); i++) {
        const ScZone *in = zone_behind(level, doors[i][0]);
        const ScZone *out = zone_behind(level, doors[i][1]);
        ck_assert(in != NULL && out != NULL);
        ck_assert(!sc_color_equal(in->fog_color, village->fog_color));
        ck_assert(sc_color_equal(out->fog_color, village->fog_color));
        ck_assert_uint_eq(out->sky, village->sky);
    }
}
END_TEST

START_TEST(is_baked_warm_and_cool_with_nothing_black)
{
    g_autoptr(ScLevel) level = open_example();
    size_t warm = 0;
    size_t cool = 0;
    int darkest = UINT8_MAX;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        GBytes *layer = sc_tile_or_brush(walk.record)->light;
        ck_assert_msg(layer != NULL, "%s is not baked", walk.record->name);
        const ScColor *light = g_bytes_get_data(layer, NULL);
        for (size_t i = 0; i < g_bytes_get_size(layer) / sizeof *light; i++) {
            warm += light[i].r > light[i].b;
            cool += light[i].r < light[i].b;
            darkest = MIN(darkest, MAX(light[i].r, light[i].b));
        }
    }
    const size_t vertices = sc_level_counts(level).vertices;
    ck_assert_uint_gt(warm, vertices / 5);
    ck_assert_uint_gt(cool, vertices / 5);
    ck_assert_int_ge(darkest, 16);
}
END_TEST

START_TEST(has_regions_that_cull_without_pop_in)
{
    g_autoptr(ScLevel) level = open_example();
    const ScRegionCosts costs = sc_region_costs(level);
    ck_assert_msg(costs.used == SC_ALL_REGIONS && costs.mean < costs.total, "no culling");
    ScVisibilityOptions options = sc_visibility_defaults(level);
    options.draw_distance -= 2; /* leaves out slivers deep in the fog, which chance decides */
    g_autoptr(GArray) found = sc_visibility_find_pop_in(level, &options, NULL, NULL);
    ck_assert_msg(found->len == 0, "%u cases of pop-in", found->len);
}
END_TEST

/* The bake's ray scene, of what is solid instead of what casts shadows. */
static ScRayScene *obstacles_of(const ScLevel *level)
{
    g_autoptr(ScLevel) copy = sc_level_copy(level);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        ScTile *tile = (ScTile *)sc_record_copy(walk.record);
        tile->casts_shadow = tile->solid;
        put(copy, SC_RECORD(tile));
    }
    g_autoptr(GArray) inside_out = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    return sc_casters_scene_new(copy, &(ScSkyBox){0}, sc_level_bounds(level), 1, inside_out, NULL);
}

/* Puts `feet` on the floor, which has to be within a step, with room for an actor above it. */
static vec3s stand(const ScRayScene *scene, vec3s feet)
{
    const float probe = 0.05F;
    const ScRay down = {sc_vec3_step(feet, UP, STEP_HEIGHT), sc_vec3(0, -1, 0)};
    float drop = probe;
    while (!sc_ray_scene_blocked(scene, down, drop)) {
        drop += probe;
        if (drop > 2 * STEP_HEIGHT)
            ck_abort_msg("no floor at %g, %g, %g", feet.x, feet.y, feet.z);
    }
    feet.y += STEP_HEIGHT - drop;
    const vec3s waist = sc_vec3_step(feet, UP, STEP_HEIGHT + probe);
    bool blocked = sc_ray_scene_blocked(scene, (ScRay){waist, UP}, ACTOR_HEIGHT - STEP_HEIGHT);
    for (int azimuth = 0; azimuth < 360; azimuth += 30)
        blocked |= sc_ray_scene_blocked(scene, (ScRay){waist, sc_direction_from_angles(azimuth, 0)},
                                        ACTOR_RADIUS);
    if (blocked)
        ck_abort_msg("no room at %g, %g, %g", feet.x, feet.y, feet.z);
    return feet;
}

/* Points on the map from the player start on, up to a (0, 0), and the height at the last one. */
/* clang-format off */
static const struct {
    float height;
    vec2s stops[12];
} walks[] = {
    /* The inn, the bakery, the weaver, the cottage, the farm and the fisher's hut. */
    {0, {{-8, 6}, {-9, 1}, {-9, -4}}},
    {0, {{-8, 6}, {-16, 6}}},
    {0, {{-4, 6}, {0, 3}, {0, -0.8F}}},
    {0, {{-11, 14}, {-12.9F, 14}, {-13.2F, 15.2F}, {-15, 15.2F}}},
    {0, {{-3, 5}, {19, 5}, {25, 5}, {25, 1}}},
    {0, {{-3, 5}, {13, 5}, {19, 6.2F}, {21.5F, 10}, {19.5F, 15}, {17, 15}, {17, 12}}},
    /* The miller's hut and the sexton's. */
    {0, {{-8, 3}, {-14, 1.6F}, {-19, 1.6F}, {-20, 1}, {-22.5F, 1}}},
    {5, {{-8, 3}, {-14, 0.6F}, {-17, -3}, {-18, -8}, {-16, -12.5F}, {-17.6F, -16}, {-19, -17}, {-19, -19.6F}}},
    /* The far end of the cave, the chapel, the lighthouse and the pier. */
    {0, {{-3, 5}, {14, 5}, {16.6F, 1}, {16, -9}, {18.4F, -14}, {17.4F, -17}, {15, -19}, {9, -20}}},
    {5, {{-8, 3}, {-14, 0.6F}, {-17, -3}, {-18, -8}, {-16, -12.5F}, {-13, -14.4F}, {-8, -14.8F}, {-8, -18}}},
    {2.5F, {{-3, 5}, {13, 5}, {19, 6.2F}, {21.5F, 10}, {22, 13}, {24.5F, 17}, {25.5F, 18}}},
    {-0.4F, {{-5, 17}, {-5, 26}}},
};
/* clang-format on */

START_TEST(can_be_walked_by_an_actor)
{
    g_autoptr(ScLevel) level = open_example();
    g_autoptr(ScRayScene) scene = obstacles_of(level);
    const vec3s start = sc_placed_cast(sc_level_at(level, SC_KIND_OBJECT, 0))->transform.position;
    for (int i = 0; i < (int)G_N_ELEMENTS(walks); i++) {
        vec3s feet = stand(scene, start);
        for (const vec2s *stop = walks[i].stops; stop->x != 0 || stop->y != 0; stop++) {
            while (hypotf(stop->x - feet.x, stop->y - feet.z) > STRIDE) {
                const vec3s ahead = sc_vec3(stop->x - feet.x, 0, stop->y - feet.z);
                feet = stand(scene, sc_vec3_step(feet, glms_vec3_normalize(ahead), STRIDE));
            }
        }
        ck_assert_float_eq_tol(feet.y, walks[i].height, 0.2F);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_is_small_sound_and_made_of_the_starter_set, 0,
                        G_N_ELEMENTS(levels));
    tcase_add_loop_test(tests, the_examples_fit_both_consoles, 0, 2);
    tcase_add_test(tests, has_a_start_and_the_sun_of_its_bake);
    tcase_add_test(tests, has_doors_into_other_fogs_and_back);
    tcase_add_test(tests, is_baked_warm_and_cool_with_nothing_black);
    tcase_add_test(tests, has_regions_that_cull_without_pop_in);
    tcase_add_test(tests, can_be_walked_by_an_actor);
}
