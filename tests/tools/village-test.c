#include "support/support.h"

#include "editor/bake/casters.h"
#include "editor/files/level-file.h"
#include "editor/visibility/visibility.h"
#include "land/plan.h"
#include "model/file/level-json.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"
#include "village.h"

#define REMAKE "; remake it with `meson compile -C build example`"
#define ACTOR_HEIGHT 1.8F
#define ACTOR_RADIUS 0.35F
#define STEP_HEIGHT 0.45F
#define STRIDE 0.25F

static ScLevel *open_example(void)
{
    g_autofree char *path = source_path("data/examples/village.sconce");
    g_autoptr(GError) error = NULL;
    ScLevel *level = sc_level_open(path, &error);
    assert_no_error(error);
    return level;
}

static ScLevel *generate(void)
{
    g_autoptr(GError) error = NULL;
    ScLevel *level = village_new(&error);
    assert_no_error(error);
    return level;
}

START_TEST(has_the_promised_size)
{
    g_autoptr(ScLevel) level = open_example();
    const ScLevelCounts counts = sc_level_counts(level);
    ck_assert_float_eq_tol(counts.tiles, 1400, 140);
    ck_assert_float_eq_tol(counts.triangles, 26000, 2600);
    g_autoptr(GBytes) json = sc_level_to_json(level);
    ck_assert_uint_lt(g_bytes_get_size(json), 2000000);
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

START_TEST(is_generated_the_same_every_time)
{
    g_autoptr(ScLevel) first = generate();
    g_autoptr(ScLevel) second = generate();
    g_autoptr(GBytes) first_json = sc_level_to_json(first);
    g_autoptr(GBytes) second_json = sc_level_to_json(second);
    ck_assert(g_bytes_equal(first_json, second_json));
}
END_TEST

/* Another libm or processor may move a number by a hair, and so turn a few rays or pixels. */
#define NUMBER_TOLERANCE 0.002
#define BYTE_TOLERANCE 2
#define STRAY_SHARE 0.005

typedef struct {
    size_t bytes, strays;
} Tally;

static bool tally_bytes(GBytes *a, GBytes *b, Tally *tally)
{
    if (sc_bytes_size(a) != sc_bytes_size(b))
        return false;
    const uint8_t *first = g_bytes_get_data(a, NULL);
    const uint8_t *second = g_bytes_get_data(b, NULL);
    for (size_t i = 0; i < sc_bytes_size(a); i++)
        tally->strays += abs(first[i] - second[i]) > BYTE_TOLERANCE;
    tally->bytes += sc_bytes_size(a);
    return true;
}

static bool floats_agree(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(a[i] - b[i]) <= NUMBER_TOLERANCE))
            return false;
    }
    return true;
}

static bool agree(const ScProperty *property, const ScRecord *a, const ScRecord *b, Tally *tally)
{
    /* The fingerprint follows the last bit of every float. */
    if (g_str_equal(property->key, "baked_from"))
        return true;
    if (property->flags & SC_PROPERTY_DERIVED)
        return true;
    if (property->type == SC_VALUE_FLOAT)
        return floats_agree(SC_FIELD(float, a, property), SC_FIELD(float, b, property),
                            sc_property_length(property));
    if (property->type != SC_VALUE_BYTES || sc_property_is_empty(property, a) ||
        g_str_equal(property->key, "indices"))
        return sc_property_equal(property, a, b);
    /* Compressors differ, so pixels are compared and not files. */
    if (a->kind == SC_KIND_TEXTURE)
        return tally_bytes(sc_texture_cast(a)->pixels, sc_texture_cast(b)->pixels, tally);
    GBytes *first = *SC_FIELD(GBytes *, a, property);
    GBytes *second = *SC_FIELD(GBytes *, b, property);
    if (a->kind != SC_KIND_MESH || g_str_equal(property->key, "colors"))
        return tally_bytes(first, second, tally);
    return sc_bytes_size(first) == sc_bytes_size(second) &&
           floats_agree(g_bytes_get_data(first, NULL), g_bytes_get_data(second, NULL),
                        sc_bytes_size(first) / sizeof(float));
}

START_TEST(is_what_the_generator_makes)
{
    g_autoptr(ScLevel) saved = open_example();
    g_autoptr(ScLevel) made = generate();
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        /* One turned ray can move a border, so the regions are judged by what they do. */
        if (kind == SC_KIND_REGIONS)
            continue;
        const ScRecordType *type = sc_record_type(kind);
        ck_assert_msg(sc_level_count(saved, kind) == sc_level_count(made, kind),
                      "the number of %s differs" REMAKE, type->key);
        Tally tally = {0};
        for (guint i = 0; i < sc_level_count(made, kind); i++) {
            const ScRecord *a = sc_level_at(saved, kind, i);
            const ScRecord *b = sc_level_at(made, kind, i);
            for (const ScProperty *property = type->properties; property->key != NULL; property++) {
                if (a->id != b->id || !agree(property, a, b, &tally))
                    ck_abort_msg("%s[%u].%s differs" REMAKE, type->key, i, property->key);
            }
        }
        ck_assert_msg(tally.strays <= STRAY_SHARE * tally.bytes,
                      "%zu colour bytes of %s differ" REMAKE, tally.strays, type->key);
    }
}
END_TEST

START_TEST(has_regions_that_cull_without_pop_in)
{
    g_autoptr(ScLevel) level = open_example();
    const ScRegionCosts costs = sc_region_costs(level);
    ck_assert_msg(costs.used == SC_ALL_REGIONS && costs.mean < costs.total, "no culling" REMAKE);
    ScVisibilityOptions options = sc_visibility_defaults(level);
    options.draw_distance -= 2; /* leaves out slivers deep in the fog, which chance decides */
    g_autoptr(GArray) found = sc_visibility_find_pop_in(level, &options, NULL, NULL);
    ck_assert_msg(found->len == 0, "%u cases of pop-in" REMAKE, found->len);
}
END_TEST

static bool is_ground(const ScRecord *record)
{
    return sc_tile_or_brush(record)->solid &&
           (g_str_has_prefix(record->name, "Ground ") || g_str_has_prefix(record->name, "Cave "));
}

static char *edge_name(vec3s from, vec3s to)
{
    return g_strdup_printf("%a %a %a, %a %a %a", from.x, from.y, from.z, to.x, to.y, to.z);
}

/* In a closed surface each edge is run along once in each direction, to the very bit. */
START_TEST(has_no_cracks_in_the_ground_above_the_sea)
{
    g_autoptr(ScLevel) level = open_example();
    g_autoptr(GHashTable) edges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func(g_free);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMeshData *mesh = &sc_level_mesh_of(level, walk.record)->data;
        const mat4s *matrix = &sc_placed_cast(walk.record)->matrix;
        for (guint i = 0; is_ground(walk.record) && i < 3 * mesh->triangle_count; i++) {
            const guint next = i - i % 3 + (i + 1) % 3;
            const vec3s from = sc_matrix_point(matrix, mesh->positions[mesh->indices[i]]);
            const vec3s to = sc_matrix_point(matrix, mesh->positions[mesh->indices[next]]);
            g_hash_table_add(edges, edge_name(from, to));
            if (MAX(from.y, to.y) > SEA_LEVEL)
                g_ptr_array_add(wanted, edge_name(to, from));
        }
    }
    ck_assert_uint_gt(wanted->len, 10000);
    for (guint i = 0; i < wanted->len; i++) {
        if (!g_hash_table_contains(edges, wanted->pdata[i]))
            ck_abort_msg("no triangle has the edge %s", (char *)wanted->pdata[i]);
    }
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
    const ScRay down = {sc_vec3_step(feet, UP, STEP_HEIGHT), V(0, -1, 0)};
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
    for (int i = 0; i < COUNT(walks); i++) {
        vec3s feet = stand(scene, start);
        for (const vec2s *stop = walks[i].stops; stop->x != 0 || stop->y != 0; stop++) {
            while (map_distance(feet, V(stop->x, 0, stop->y)) > STRIDE) {
                const vec3s ahead = V(stop->x - feet.x, 0, stop->y - feet.z);
                feet = stand(scene, sc_vec3_step(feet, glms_vec3_normalize(ahead), STRIDE));
            }
        }
        ck_assert_float_eq_tol(feet.y, walks[i].height, 0.2F);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, has_the_promised_size);
    tcase_add_test(tests, has_a_start_and_the_sun_of_its_bake);
    tcase_add_test(tests, has_doors_into_other_fogs_and_back);
    tcase_add_test(tests, is_baked_warm_and_cool_with_nothing_black);
    tcase_add_test(tests, is_generated_the_same_every_time);
    tcase_add_test(tests, is_what_the_generator_makes);
    tcase_add_test(tests, has_regions_that_cull_without_pop_in);
    tcase_add_test(tests, has_no_cracks_in_the_ground_above_the_sea);
    tcase_add_test(tests, can_be_walked_by_an_actor);
}
