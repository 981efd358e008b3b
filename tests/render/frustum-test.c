/* Frustum culling saves triangles and changes no pixel. */
#include "support/picture.h"

#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"
#include "render/camera.h"

#define WIDTH 96
#define HEIGHT 40
#define FIELD_QUADS 40
#define TILES 150
#define VIEWS 60

static vec3s random_point(GRand *random, double low, double high)
{
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = g_rand_double_range(random, low, high);
    return point;
}

/* Unit squares from the origin on, in random colours and in stripes of materials 1 and 2. */
static ScId put_field(ScLevel *level, GRand *random, int side)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (int z = 0; z <= side; z++) {
        for (int x = 0; x <= side; x++) {
            const guint32 bits = g_rand_int(random);
            const ScRgba color = {bits & 127U, bits >> 8U & 127U, bits >> 16U & 127U, 255};
            sc_mesh_builder_add_vertex(builder, (ScVertex){sc_vec3(x, 0, z), .color = color});
        }
    }
    for (int i = 0; i < side * side; i++) {
        const int corner = i + i / side;
        const int below = corner + side + 1;
        const ScId material = 1 + i / side / 3 % 2;
        sc_mesh_builder_add_triangle(builder, material, corner, below, below + 1);
        sc_mesh_builder_add_triangle(builder, material, corner, below + 1, corner + 1);
    }
    return put(level, SC_RECORD(sc_mesh_builder_build(builder)));
}

static ScLevel *level_with_materials(void)
{
    return level_from("'materials': [{'double_sided': true},"
                      " {'double_sided': true, 'alpha_mode': 'blend', 'opacity': 0.5}]");
}

/* Some lie in one plane, where the order of drawing decides what shows. */
static void scatter(ScLevel *level, GRand *random, ScId id)
{
    ScPlaced *placed = (ScPlaced *)sc_record_copy(sc_level_find(level, (ScKey){SC_KIND_TILE, id}));
    placed->transform = (ScTransform){random_point(random, -30, 30),
                                      random_point(random, -180, 180), random_point(random, -2, 2)};
    if (id % 3 == 0) {
        placed->transform.position.y = 0;
        placed->transform.rotation = glms_vec3_zero();
    }
    put(level, SC_RECORD(placed));
}

START_TEST(no_pixel_changes_in_random_views)
{
    g_autoptr(ScOffscreen) offscreen = sc_offscreen_new(_i, NULL);
    g_autoptr(ScRenderer) renderer = sc_renderer_new(NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ScLevel) level = level_with_materials();
    const ScId small = put_field(level, random, 6);
    const ScId large = put_field(level, random, FIELD_QUADS);
    for (int i = 0; i < TILES; i++)
        scatter(level, random, put_tile(level, i < 3 ? large : small, glms_vec3_zero()));
    size_t all = 0;
    size_t sent = 0;
    for (int i = 0; i < VIEWS; i++) {
        /* A move changes bounds and no indices. */
        scatter(level, random, 1 + i % 6);
        const vec3s eye = random_point(random, -25, 25);
        ScCamera camera = sc_camera_looking(eye, glms_vec3_add(eye, random_point(random, -15, 15)));
        camera.orthographic = i % 4 == 0;
        const ScKey selected = {SC_KIND_TILE, 1 + i % 3};
        ScFrame frame = {level, sc_camera_view(&camera, sc_level_bounds(level), WIDTH, HEIGHT),
                         .wireframe = i % 5 == 0, .selected = &selected, .selected_count = i % 2};
        if (i % 3 == 0)
            frame.fog = (ScFog){SC_FOG_PIXEL, {200, 0, 0}, camera.pivot, 5, 15, 0.75F};
        ScFrameStats stats;
        g_autoptr(GBytes) culled = sc_renderer_capture(renderer, &frame, &stats, NULL);
        sent += stats.triangles_sent;
        frame.no_frustum_culling = true;
        g_autoptr(GBytes) whole = sc_renderer_capture(renderer, &frame, &stats, NULL);
        ck_assert_uint_eq(stats.triangles_sent, stats.triangles);
        all += stats.triangles;
        ck_assert_msg(g_bytes_equal(culled, whole), "view %d differs", i);
    }
    ck_assert_uint_lt(sent, all / 2);
}
END_TEST

START_TEST(a_close_view_of_one_large_mesh_sends_little_of_it)
{
    start_renderer(_i);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ScLevel) level = level_with_materials();
    put_tile(level, put_field(level, random, FIELD_QUADS), glms_vec3_zero());
    const size_t triangles = (size_t)2 * FIELD_QUADS * FIELD_QUADS;
    ScFrameStats stats = draw_frame(&(ScFrame){level, view_on_square(2)});
    ck_assert_uint_eq(stats.triangles, triangles);
    ck_assert_uint_lt(stats.triangles_sent, triangles / 5);

    /* The whole view takes a call for each material and phase, as it does without culling. */
    stats = draw_frame(&(ScFrame){level, view_on_square(FIELD_QUADS)});
    ck_assert_uint_eq(stats.triangles_sent, triangles);
    ck_assert_uint_eq(stats.draw_calls, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const cases[] = {
        no_pixel_changes_in_random_views,
        a_close_view_of_one_large_mesh_sends_little_of_it,
    };
    add_picture_tests(tests, cases, G_N_ELEMENTS(cases));
}
