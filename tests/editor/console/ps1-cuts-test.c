/* The PlayStation's cuts keep the surface and its texture, and open no cracks. */
#include "support/support.h"

#include "editor/console/ps1-cuts.h"
#include "editor/console/ps1-meshes.h"
#include "editor/console/texture-fitter.h"
#include "editor/files/image.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

typedef struct {
    vec3s positions[3]; /* in the level */
    vec2s uvs[3];
    ScRgba colors[3];
} Triangle;

static ScMaterial *new_material(ScLevel *level, int side, ScWrap wrap)
{
    const size_t count = (size_t)side * side;
    ScRgba *pixels = g_new(ScRgba, count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = (ScRgba){i % 2 * 255, 0, 0, 255};
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, count * sizeof *pixels);
    ScTexture *texture = sc_texture_from_pixels(bytes, side, side, NULL);
    texture->console_size = SC_CONSOLE_SIZE_8 + g_bit_nth_lsf(side / 8, -1);
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(texture));
    material->wrap_u = material->wrap_v = wrap;
    return material;
}

/* Its texture coordinates are `start` + `repeats` * the share of the way east and south. Red rises
 * and alpha falls to the east. */
static ScId put_square(ScLevel *level, ScMaterial *material, vec3s corner, float side, float start,
                       float repeats)
{
    static const vec2s shares[] = {{{0, 0}}, {{0, 1}}, {{1, 1}}, {{1, 0}}};
    const ScId id = put(level, SC_RECORD(material));
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (int i = 0; i < 4; i++) {
        const vec2s share = shares[i];
        sc_mesh_builder_add_vertex(
            builder, (ScVertex){sc_vec3(side * share.x, 0, side * share.y),
                                sc_vec3(0, 1, 0),
                                glms_vec2_adds(glms_vec2_scale(share, repeats), start),
                                {200 * share.x, 0, 0, 255 * (1 - share.x)}});
    }
    sc_mesh_builder_add_triangle(builder, id, 0, 1, 2);
    sc_mesh_builder_add_triangle(builder, id, 0, 2, 3);
    return put_tile(level, put(level, SC_RECORD(sc_mesh_builder_build(builder))), corner);
}

static bool cut(ScLevel *level, GError **error)
{
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    g_autoptr(ScTextureFit) fit = sc_texture_fitter_fit(fitter, level, SC_PLATFORM_PS1, NULL, NULL);
    return sc_ps1_cut_level(level, NULL, fit, NULL, error);
}

static GArray *cut_triangles(ScLevel *level)
{
    ck_assert(cut(level, NULL));
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(Triangle));
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        g_autofree ScRgba *colors = g_new(ScRgba, mesh->data.vertex_count);
        sc_tile_final_colors(tile, mesh, 0, colors);
        for (guint first = 0; first < 3 * mesh->data.triangle_count; first += 3) {
            Triangle triangle;
            for (int i = 0; i < 3; i++) {
                const uint32_t index = mesh->data.indices[first + i];
                const ScVertex vertex = sc_mesh_vertex(mesh, index);
                triangle.positions[i] = sc_matrix_point(&tile->placed.matrix, vertex.position);
                triangle.uvs[i] = vertex.uv;
                triangle.colors[i] = colors[index];
            }
            g_array_append_val(triangles, triangle);
        }
    }
    return triangles;
}

/* As seen from above; what faces down counts against it. */
static float area_of(const GArray *triangles)
{
    double area = 0;
    for (guint i = 0; i < triangles->len; i++) {
        const vec3s *at = g_array_index(triangles, Triangle, i).positions;
        area += glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0])).y / 2;
    }
    return (float)area;
}

START_TEST(a_texture_window_saves_the_cuts_and_a_mirror_needs_them)
{
    /* Eight repeats of 32 texels are the 256 that a byte counts. */
    static const struct {
        int side;
        ScWrap wrap;
        float repeats;
        guint fewest, most;
    } cases[] = {{32, SC_WRAP_REPEAT, 8, 2, 2},
                 {32, SC_WRAP_REPEAT, 9, 8, 16},
                 {256, SC_WRAP_REPEAT, 1, 2, 2},
                 {256, SC_WRAP_REPEAT, 2, 8, 8},
                 {32, SC_WRAP_MIRROR, 2, 8, 8}};
    g_autoptr(ScLevel) level = sc_level_new();
    put_square(level, new_material(level, cases[_i].side, cases[_i].wrap), glms_vec3_zero(), 4, -3,
               cases[_i].repeats);
    g_autoptr(GArray) triangles = cut_triangles(level);
    ck_assert_uint_ge(triangles->len, cases[_i].fewest);
    ck_assert_uint_le(triangles->len, cases[_i].most);
}
END_TEST

static float wrapped(float place, int side, ScWrap wrap)
{
    if (wrap == SC_WRAP_CLAMP)
        return CLAMP(place, 0, side);
    const float within = place - 2 * side * floorf(place / (2 * side));
    return wrap == SC_WRAP_MIRROR && within > side ? 2 * side - within : within;
}

START_TEST(corners_keep_their_texel_and_colour_within_a_byte_and_the_safe_size)
{
    const ScWrap wrap = _i % 3;
    const int side = _i < 3 ? 32 : 256;
    g_autoptr(ScLevel) level = sc_level_new();
    put_square(level, new_material(level, side, wrap), glms_vec3_zero(), 20, -2.3F, 11.7F);
    g_autoptr(GArray) triangles = cut_triangles(level);
    ck_assert_float_eq_tol(area_of(triangles), 400, 0.01);
    for (guint i = 0; i < 3 * triangles->len; i++) {
        const Triangle *triangle = &g_array_index(triangles, Triangle, i / 3);
        const vec3s position = triangle->positions[i % 3];
        ck_assert_float_le(glms_vec3_distance(position, triangle->positions[(i + 1) % 3]), 6.01);
        ck_assert_float_eq(position.x * 256, roundf(position.x * 256));
        ck_assert_float_eq_tol(triangle->colors[i % 3].r, position.x * 10, 0.6);
        for (int axis = 0; axis < 2; axis++) {
            const float got = triangle->uvs[i % 3].raw[axis] * side;
            const float want = (position.raw[2 * axis] / 20 * 11.7F - 2.3F) * side;
            const float apart = got - wrapped(want, side, wrap);
            ck_assert(got > 0 && got < 256);
            ck_assert_float_le(fabsf(wrap == SC_WRAP_REPEAT ? remainderf(apart, side) : apart), 1);
        }
    }
}
END_TEST

START_TEST(neighbours_share_every_cut_of_their_edges)
{
    g_autoptr(ScLevel) level = sc_level_new();
    put_square(level, sc_material_new(), sc_vec3(0, 0, 0), 9, 0, 0);
    put_square(level, new_material(level, 32, SC_WRAP_MIRROR), sc_vec3(9, 0, 0), 9, 0.3F, 3);
    put_square(level, new_material(level, 256, SC_WRAP_REPEAT), sc_vec3(18, 0, 0), 9, 0.1F, 5);
    g_autoptr(GArray) triangles = cut_triangles(level);
    const Triangle *all = (const Triangle *)triangles->data;
    float open = 0;
    for (guint i = 0; i < 3 * triangles->len; i++) {
        const vec3s from = all[i / 3].positions[i % 3];
        const vec3s to = all[i / 3].positions[(i + 1) % 3];
        bool shared = false;
        for (guint j = 0; j < 3 * triangles->len; j++)
            shared |= glms_vec3_eqv(all[j / 3].positions[j % 3], to) &&
                      glms_vec3_eqv(all[j / 3].positions[(j + 1) % 3], from);
        open += shared ? 0 : glms_vec3_distance(from, to);
    }
    ck_assert_float_eq_tol(open, 2 * (27 + 9), 0.01);
}
END_TEST

START_TEST(a_cut_out_ends_where_its_vertex_alpha_does)
{
    g_autoptr(ScLevel) level = sc_level_new();
    ScMaterial *material = new_material(level, 32, SC_WRAP_REPEAT);
    material->alpha_mode = SC_ALPHA_CUTOUT;
    material->alpha_cutoff = 0.25F;
    put_square(level, material, glms_vec3_zero(), 4, 0, 1);
    g_autoptr(GArray) triangles = cut_triangles(level);
    ck_assert_float_eq_tol(area_of(triangles), 12, 0.01);
    ck_assert_uint_eq(triangles->len, 3);
}
END_TEST

START_TEST(a_square_takes_a_mesh_of_four_vertices_and_two_triangles)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScKey key = {SC_KIND_TILE,
                       put_square(level, sc_material_new(), glms_vec3_zero(), 4, 0, 1)};
    ck_assert(cut(level, NULL));
    ck_assert_uint_eq(sc_ps1_mesh_bytes(level, sc_placed_cast(sc_level_find(level, key))),
                      32 + 4 * 12 + 2 * 12);
}
END_TEST

START_TEST(a_vast_face_is_refused_by_name)
{
    g_autoptr(ScLevel) level =
        level_from("'brushes': [{'name': 'Plain', 'size': [9000, 1, 9000]}]");
    g_autoptr(GError) error = NULL;
    ck_assert(!cut(level, &error));
    assert_error_contains(error, "Plain: ");
    assert_error_contains(error, "make it smaller");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_texture_window_saves_the_cuts_and_a_mirror_needs_them, 0, 5);
    tcase_add_loop_test(tests, corners_keep_their_texel_and_colour_within_a_byte_and_the_safe_size,
                        0, 6);
    tcase_add_test(tests, neighbours_share_every_cut_of_their_edges);
    tcase_add_test(tests, a_cut_out_ends_where_its_vertex_alpha_does);
    tcase_add_test(tests, a_square_takes_a_mesh_of_four_vertices_and_two_triangles);
    tcase_add_test(tests, a_vast_face_is_refused_by_name);
}
