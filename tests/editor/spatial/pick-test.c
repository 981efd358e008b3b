#include "editor/files/image.h"
#include "editor/spatial/pick.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"
#include "support/kit.h"
#include "support/rig.h"

static ScHit pick_down(const ScLevel *level, float x, float z, ScPickMode mode)
{
    return sc_pick(level, (ScRay){sc_vec3(x, 10, z), sc_vec3(0, -1, 0)}, mode);
}

static ScLevel *two_squares(void)
{
    ScLevel *level = sc_level_new();
    const ScId square = put_square_mesh(level, 2, SC_NO_ID);
    put_tile(level, square, sc_vec3(0, 1, 0));
    put_tile(level, square, sc_vec3(1, 3, 0));
    return level;
}

START_TEST(the_nearest_triangle_is_hit)
{
    g_autoptr(ScLevel) level = two_squares();
    const ScHit hit = pick_down(level, 1.5F, 0.5F, SC_PICK_SURFACE);
    ck_assert_uint_eq(hit.key.id, 2);
    ck_assert_float_eq_tol(hit.distance, 7, 1e-5F);
    assert_vec3(hit.point, 1.5F, 3, 0.5F);
    assert_vec3(hit.normal, 0, 1, 0);
    ck_assert_uint_eq(pick_down(level, 0.5F, 0.5F, SC_PICK_SURFACE).key.id, 1);
    ck_assert(!pick_down(level, 3.1F, 0.5F, SC_PICK_SURFACE).found);
    const ScRay between = {sc_vec3(1.5F, 2, 0.5F), sc_vec3(0, -1, 0)};
    ck_assert_uint_eq(sc_pick(level, between, SC_PICK_SURFACE).key.id, 1);
}
END_TEST

START_TEST(each_mode_sees_its_own_things)
{
    g_autoptr(ScLevel) level = two_squares();
    set_property(level, SC_KIND_TILE, 2, "locked", "true");
    ck_assert_uint_eq(pick_down(level, 1.5F, 1, SC_PICK_SURFACE).key.id, 2);
    ck_assert_uint_eq(pick_down(level, 1.5F, 1, SC_PICK_SELECTABLE).key.id, 1);
    set_property(level, SC_KIND_TILE, 2, "visible", "false");
    ck_assert_uint_eq(pick_down(level, 1.5F, 1, SC_PICK_SURFACE).key.id, 2);
    ck_assert_uint_eq(pick_down(level, 1.5F, 1, SC_PICK_VISIBLE_SURFACE).key.id, 1);
    set_property(level, SC_KIND_TILE, 2, "hidden", "true");
    ck_assert_uint_eq(pick_down(level, 1.5F, 1, SC_PICK_SURFACE).key.id, 1);

    put_object(level, "Prop", sc_vec3(1.5F, 1, 1));
    ck_assert_int_eq(pick_down(level, 1.5F, 1, SC_PICK_SURFACE).key.kind, SC_KIND_TILE);
    const ScHit marker = pick_down(level, 1.5F, 1, SC_PICK_SELECTABLE);
    ck_assert_int_eq(marker.key.kind, SC_KIND_OBJECT);
    assert_vec3(marker.point, 1.5F, 2, 1);
}
END_TEST

START_TEST(backs_are_hit_only_if_they_are_drawn)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScId material = put(level, sc_record_new(SC_KIND_MATERIAL));
    put_tile(level, put_square_mesh(level, 2, material), sc_vec3(0, 0, 0));
    const ScRay up = {sc_vec3(1, -1, 0.5F), sc_vec3(0, 1, 0)};
    ck_assert(!sc_pick(level, up, SC_PICK_SURFACE).found);

    set_property(level, SC_KIND_TILE, 1, "scale", "-1,1,1");
    assert_vec3(pick_down(level, -1, 0.5F, SC_PICK_SURFACE).normal, 0, 1, 0);

    set_property(level, SC_KIND_TILE, 1, "scale", "1,1,1");
    set_property(level, SC_KIND_MATERIAL, material, "double_sided", "true");
    assert_vec3(sc_pick(level, up, SC_PICK_SURFACE).normal, 0, -1, 0);
}
END_TEST

START_TEST(holes_of_cut_outs_let_the_ray_through)
{
    static const ScRgba west_solid[] = {{9, 9, 9, 255}, {9, 9, 9, 0}};
    g_autoptr(GBytes) pixels = g_bytes_new_static(west_solid, sizeof west_solid);
    g_autoptr(ScLevel) level = sc_level_new();
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(sc_texture_from_pixels(pixels, 2, 1, NULL)));
    put_tile(level, put_square_mesh(level, 2, put(level, SC_RECORD(material))), sc_vec3(0, 0, 0));
    ck_assert(pick_down(level, 1.5F, 1, SC_PICK_SURFACE).found);
    set_property(level, SC_KIND_MATERIAL, 1, "alpha_mode", "cutout");
    ck_assert(pick_down(level, 0.9F, 1, SC_PICK_SURFACE).found);
    ck_assert(!pick_down(level, 1.1F, 1, SC_PICK_SURFACE).found);
}
END_TEST

START_TEST(no_ray_slips_between_tiles)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScId square = put_square_mesh(level, 1, SC_NO_ID);
    for (int z = 0; z < 2; z++) {
        for (int x = 0; x < 2; x++)
            put_tile(level, square, sc_vec3(100 + x, 0, 100 + z));
    }
    for (int azimuth = 0; azimuth < 360; azimuth += 7) {
        const vec3s back = sc_direction_from_angles(azimuth, 30);
        const ScRay ray = {sc_vec3_step(sc_vec3(101, 0, 101), back, 40), glms_vec3_negate(back)};
        ck_assert(sc_pick(level, ray, SC_PICK_SURFACE).found);
    }
}
END_TEST

static vec3s random_point(GRand *random, double low, double high)
{
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = g_rand_double_range(random, low, high);
    return point;
}

/* A box brush is hit where the ray enters its bounds, which needs no triangles to work out. */
START_TEST(boxes_are_hit_where_their_bounds_are)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ScLevel) level = sc_level_new();
    for (int i = 0; i < 30; i++) {
        const vec3s position = random_point(random, -8, 8);
        const ScId id = put_box(level, position, random_point(random, 0.5, 4));
        set_property(level, SC_KIND_BRUSH, id, "rotation", i % 2 == 0 ? "90,0,0" : "0,-90,180");
    }
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        const vec3s eye = glms_vec3_scale_as(random_point(random, -1, 1), 30);
        const ScRay ray = {eye,
                           glms_vec3_normalize(glms_vec3_sub(random_point(random, -8, 8), eye))};
        float nearest = INFINITY;
        for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);)
            nearest =
                fminf(nearest, sc_ray_enter_bounds(ray, sc_level_bounds_of(level, walk.record)));
        const ScHit hit = sc_pick(level, ray, SC_PICK_SURFACE);
        ck_assert_int_eq(hit.found, isfinite(nearest));
        ck_assert(!hit.found || fabsf(hit.distance - nearest) < 1e-3F);
        hits += hit.found;
    }
    ck_assert_int_gt(hits, 100);
}
END_TEST

/* A strip of `length` unit squares from the origin eastwards, at `height`, in parts of 50. */
static ScMesh *strip_new(int length, float height)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (int x = 0; x <= length; x++) {
        for (int z = 0; z < 2; z++)
            sc_mesh_builder_add_vertex(builder, (ScVertex){sc_vec3(x, height, z)});
    }
    for (int x = 0; x < length; x++) {
        sc_mesh_builder_add_triangle(builder, x / 50 % 2, 2 * x, 2 * x + 1, 2 * x + 3);
        sc_mesh_builder_add_triangle(builder, x / 50 % 2, 2 * x, 2 * x + 3, 2 * x + 2);
    }
    return sc_mesh_builder_build(builder);
}

START_TEST(every_part_of_a_large_mesh_is_hit)
{
    const int length = 700;
    g_autoptr(ScLevel) level = sc_level_new();
    put(level, sc_record_new(SC_KIND_MATERIAL));
    put_tile(level, put(level, SC_RECORD(strip_new(length, 2))), sc_vec3(-5, 1, 0));
    for (int x = 0; x < length; x++) {
        for (int half = 0; half < 2; half++)
            ck_assert_float_eq_tol(
                pick_down(level, x - 4.5F, 0.25F + 0.5F * half, SC_PICK_SURFACE).distance, 7, 1e-3);
    }
}
END_TEST

/* Tile n lies in row n, so one ray tells where it is. */
START_TEST(picks_follow_every_change_to_tiles_and_meshes)
{
    enum {
        TILES = 12,
        MESHES = 5
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ScLevel) level = sc_level_new();
    for (int i = 0; i < MESHES; i++)
        put(level, SC_RECORD(strip_new(1, 0)));
    for (int step = 0; step < 600; step++) {
        const ScKey key = {SC_KIND_TILE, g_rand_int_range(random, 1, TILES + 1)};
        const ScId mesh_id = g_rand_int_range(random, 1, MESHES + 1);
        const int height = g_rand_int_range(random, 0, 4);
        const int change = g_rand_int_range(random, 0, 3);
        if (change == 0) {
            sc_record_unref(sc_level_swap(level, key, NULL));
        } else if (change == 1) {
            ScMesh *mesh = strip_new(1, height);
            mesh->record.id = mesh_id;
            put(level, SC_RECORD(mesh));
        } else {
            ScTile *tile = sc_tile_new();
            tile->placed.record.id = key.id;
            tile->mesh = mesh_id;
            tile->placed.transform.position = sc_vec3(0, height, key.id);
            put(level, SC_RECORD(tile));
        }
        for (ScId id = 1; step % 3 == 0 && id <= TILES; id++) {
            const ScRecord *tile = sc_level_find(level, (ScKey){SC_KIND_TILE, id});
            const ScHit hit = pick_down(level, 0.5F, id + 0.5F, SC_PICK_SURFACE);
            ck_assert_int_eq(hit.found, tile != NULL);
            if (tile != NULL)
                assert_vec3(hit.point, 0.5F, sc_level_bounds_of(level, tile).max.y, id + 0.5F);
        }
    }
}
END_TEST

static vec2s pixel_of(const ScView *view, vec3s point)
{
    vec2s pixel;
    sc_view_project(view, point, &pixel);
    return pixel;
}

START_TEST(a_stroke_meets_all_that_it_crosses)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScId square = put_square_mesh(level, 1, SC_NO_ID);
    for (int x = 0; x < 10; x++)
        put_tile(level, square, sc_vec3(x, 0, 0));
    const ScView view =
        _i == 0 ? view_from_above(0, 0) : view_from(sc_vec3(2, 20, 20), sc_vec3(0, 0, 0));
    g_autoptr(GArray) hits =
        sc_pick_along(level, &view, pixel_of(&view, sc_vec3(1.5F, 0, 0.2F)),
                      pixel_of(&view, sc_vec3(8.5F, 0, 0.7F)), SC_PICK_SURFACE, 0);
    ScId last = 2;
    for (guint i = 0; i < hits->len; i++) {
        const ScId id = g_array_index(hits, ScHit, i).key.id;
        ck_assert(id == last || id == last + 1);
        last = id;
    }
    ck_assert_uint_eq(last, 9);
}
END_TEST

START_TEST(a_rectangle_takes_centres_before_the_eye)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const vec3s cube = sc_vec3(2, 2, 2);
    put_box(level, sc_vec3(0, 0, 0), cube);
    put_box(level, sc_vec3(3.5F, 0, 0), cube);
    put_box(level, sc_vec3(0, 0, 20), cube);
    set_property(level, SC_KIND_BRUSH, put_box(level, sc_vec3(1, 0, 0), cube), "locked", "true");
    const ScView view = view_from(sc_vec3(0, 1, 10), sc_vec3(0, 1, 0));
    g_autoptr(GArray) keys = sc_pick_in_rectangle(level, &view, pixel_of(&view, sc_vec3(3, -2, 0)),
                                                  pixel_of(&view, sc_vec3(-3, 4, 0)), 0);
    ck_assert_uint_eq(keys->len, 1);
    ck_assert_uint_eq(g_array_index(keys, ScKey, 0).id, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_nearest_triangle_is_hit);
    tcase_add_test(tests, each_mode_sees_its_own_things);
    tcase_add_test(tests, backs_are_hit_only_if_they_are_drawn);
    tcase_add_test(tests, holes_of_cut_outs_let_the_ray_through);
    tcase_add_test(tests, no_ray_slips_between_tiles);
    tcase_add_test(tests, boxes_are_hit_where_their_bounds_are);
    tcase_add_test(tests, every_part_of_a_large_mesh_is_hit);
    tcase_add_test(tests, picks_follow_every_change_to_tiles_and_meshes);
    tcase_add_loop_test(tests, a_stroke_meets_all_that_it_crosses, 0, 2);
    tcase_add_test(tests, a_rectangle_takes_centres_before_the_eye);
}
