/* A reduced level is compared with the whole one at points of its surface, by a search of every
 * triangle. */
#include "support/support.h"

#include "editor/bake/bake.h"
#include "editor/exchange/export.h"
#include "editor/files/image.h"
#include "model/colors/blend.h"
#include "model/geometry/facet.h"
#include "model/geometry/mesh-builder.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"

#define SIDE 8
#define UP sc_vec3(0, 1, 0)

static ScLevel *reduced(const ScLevel *level, bool merge, float light_error)
{
    g_autoptr(GError) error = NULL;
    const ScExportOptions options = {.merge = merge, .reduce = true, .light_error = light_error};
    ScLevel *result = sc_export_preview(level, options, NULL, &error);
    assert_no_error(error);
    return result;
}

static size_t triangles_after(const ScLevel *level, bool merge, float light_error)
{
    g_autoptr(ScLevel) result = reduced(level, merge, light_error);
    return sc_level_counts(result).triangles;
}

typedef struct {
    bool found;
    vec3s color;
    vec2s uv;
} Look;

static Look look_at(const ScLevel *level, vec3s point, vec3s normal, guint frame)
{
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        const float sign = sc_matrix_is_mirrored(&tile->placed.matrix) ? -1 : 1;
        for (guint i = 0; i < mesh->data.triangle_count; i++) {
            const ScFacet facet = sc_mesh_facet(&mesh->data, i, &tile->placed.matrix);
            if (sign * glms_vec3_dot(sc_facet_normal(&facet), normal) < 0.99F ||
                glms_vec3_distance(sc_facet_nearest(&facet, point), point) > 1e-4F)
                continue;
            const mat4s inverse = glms_mat4_inv(tile->placed.matrix);
            const ScBlend blend =
                sc_blend_on_triangle(&mesh->data, i, sc_matrix_point(&inverse, point));
            g_autofree ScRgba *finals = g_new(ScRgba, mesh->data.vertex_count);
            sc_tile_final_colors(tile, mesh, frame, finals);
            Look look = {true};
            for (int corner = 0; corner < 3; corner++) {
                const ScRgba color = finals[blend.vertices[corner]];
                const float weight = blend.weights.raw[corner];
                look.color = sc_vec3_step(look.color, sc_vec3(color.r, color.g, color.b), weight);
                look.uv = glms_vec2_muladds(sc_mesh_vertex(mesh, blend.vertices[corner]).uv, weight,
                                            look.uv);
            }
            return look;
        }
    }
    return (Look){0};
}

static ScId put_textured_material(ScLevel *level, ScWrap wrap)
{
    g_autoptr(GBytes) pixels = g_bytes_new_take(g_new0(ScRgba, 256), 256 * sizeof(ScRgba));
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(sc_texture_from_pixels(pixels, 16, 16, NULL)));
    material->wrap_u = material->wrap_v = wrap;
    return put(level, SC_RECORD(material));
}

/* Tiles of one cell, each with the whole texture. */
static ScLevel *tiled_floor(const char *members, ScWrap wrap)
{
    ScLevel *level = level_from(members);
    const ScId mesh = put_square_mesh(level, 1, put_textured_material(level, wrap));
    for (int i = 0; i < SIDE * SIDE; i++)
        put_tile(level, mesh, sc_vec3(i % SIDE, 0, (int)(i / SIDE)));
    return level;
}

START_TEST(a_flat_evenly_lit_floor_is_two_triangles_a_region)
{
    g_autoptr(ScLevel) level =
        tiled_floor("'grid': {'origin': [0, 0], 'width': 8, 'height': 8}", SC_WRAP_REPEAT);
    ck_assert_uint_eq(triangles_after(level, true, 0), 2);
    ck_assert_uint_eq(triangles_after(level, false, 0), 2 * SIDE * SIDE);
    g_autoptr(ScLevel) halves =
        tiled_floor("'grid': {'origin': [0, 0], 'width': 8, 'height': 8}, 'regions': {'cells': "
                    "['00011111', '00011111', "
                    "'00011111', '00011111', '00011111', '00011111', '00011111', '00011111']}",
                    SC_WRAP_REPEAT);
    ck_assert_uint_eq(triangles_after(halves, true, 0), 4);
}
END_TEST

START_TEST(a_texture_that_cannot_repeat_keeps_its_tiles)
{
    g_autoptr(ScLevel) level =
        tiled_floor("'grid': {'origin': [0, 0], 'width': 8, 'height': 8}", SC_WRAP_CLAMP);
    ck_assert_uint_eq(triangles_after(level, true, 4), 2 * SIDE * SIDE);
}
END_TEST

START_TEST(a_further_frame_keeps_the_vertices_that_it_needs)
{
    g_autoptr(ScLevel) level = level_from("'brushes': [{'size': [4, 1, 4]}]");
    const ScMeshData *data = &sc_brush_cast(sc_level_at(level, SC_KIND_BRUSH, 0))->mesh->data;
    ScColor *frame = g_new(ScColor, data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++) {
        const uint8_t byte = glms_vec3_eqv(data->positions[i], sc_vec3(0, 1, 0)) ? 200 : 100;
        frame[i] = (ScColor){byte, byte, byte};
    }
    ScTile *tile = (ScTile *)sc_record_copy(sc_level_at(level, SC_KIND_BRUSH, 0));
    tile->light_frames = g_bytes_new_take(frame, data->vertex_count * sizeof *frame);
    put(level, SC_RECORD(tile));
    g_autoptr(ScLevel) result = reduced(level, _i, 4);
    ck_assert_float_eq_tol(look_at(result, sc_vec3(0, 1, 0), sc_vec3(0, 1, 0), 1).color.r, 200, 4);
    ck_assert_float_eq_tol(look_at(result, sc_vec3(1, 1, 0), sc_vec3(0, 1, 0), 1).color.r, 100, 4);
    ck_assert_float_eq_tol(look_at(result, sc_vec3(0, 1, 0), sc_vec3(0, 1, 0), 0).color.r, 128, 1);
}
END_TEST

static guint count_open_edges(const ScLevel *level)
{
    g_autoptr(ScWelder) welder = sc_welder_new(1e-4F, 0);
    g_autoptr(GHashTable) unpaired = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        for (guint i = 0; i < 3 * data->triangle_count; i++) {
            const ScFacet facet = sc_mesh_facet(data, i / 3, &sc_placed_cast(walk.record)->matrix);
            const guint a = sc_welder_add(welder, facet.corners[i % 3]);
            const guint b = sc_welder_add(welder, facet.corners[(i + 1) % 3]);
            gpointer key = GUINT_TO_POINTER(MIN(a, b) << 16U | MAX(a, b));
            if (!g_hash_table_remove(unpaired, key))
                g_hash_table_add(unpaired, key);
        }
    }
    return g_hash_table_size(unpaired);
}

/* The invisible brush is the lowest floor, so that no underside of the rest is dropped. */
START_TEST(lit_brushes_keep_their_shape_texture_and_light_with_no_cracks)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GString) members =
        g_string_new("'materials': [{}], 'brushes': [{'size': [10, 1, 10]}");
    for (int i = 0; i < 3; i++)
        g_string_append_printf(
            members,
            ", {'position': [%d, 0.5, %d], 'rotation': [0, %d, 0], 'size': [2, 2, 1], "
            "'mirrored': %s, 'material': 1}",
            3 * i - 3, g_rand_int_range(random, -3, 3), g_rand_int_range(random, 0, 360),
            i == 1 ? "true" : "false");
    g_string_append(members, ", {'position': [30, -5, 0], 'visible': false}]");
    g_autoptr(ScLevel) level = level_from(members->str);
    ScMaterial *textured = (ScMaterial *)sc_record_copy(
        &sc_level_material(level, put_textured_material(level, SC_WRAP_REPEAT))->record);
    textured->record.id = 1;
    put(level, SC_RECORD(textured));
    ck_assert(sc_bake_in_place(level, &(ScBakeOptions){0}, NULL, NULL, NULL));
    g_autoptr(ScLevel) result = reduced(level, _i % 2, 4);
    ck_assert_uint_lt(sc_level_counts(result).triangles, sc_level_counts(level).triangles * 2 / 3);
    ck_assert_uint_eq(count_open_edges(result), 0);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        const mat3s normal_matrix = sc_matrix_for_normals(&tile->placed.matrix);
        for (guint i = 0; tile->visible && i < data->vertex_count; i++) {
            const vec3s point = sc_matrix_point(&tile->placed.matrix, data->positions[i]);
            const vec3s normal = sc_matrix_normal(&normal_matrix, data->normals[i]);
            const Look before = look_at(level, point, normal, 0);
            const Look after = look_at(result, point, normal, 0);
            ck_assert(before.found && after.found);
            ck_assert_float_le(
                glms_vec3_max(glms_vec3_abs(glms_vec3_sub(before.color, after.color))), 4.05F);
            const vec2s slip = glms_vec2_sub(before.uv, after.uv);
            ck_assert_float_lt(fabsf(slip.x - roundf(slip.x)) + fabsf(slip.y - roundf(slip.y)),
                               1e-3F);
        }
    }
}
END_TEST

static const struct {
    const char *other; /* a brush beside or over one of 2 by 2 by 2 at the origin */
    vec3s normal;
    bool stays;
} covers[] = {
    {"'position': [2, 0, 0], 'size': [2, 2, 2]", {1, 0, 0}, false},
    {"'position': [0, 1.5, 0], 'size': [4, 1, 4]", {0, 1, 0}, false},
    {"'position': [2.1, 0, 0], 'size': [2, 2, 2]", {1, 0, 0}, true},
    {"'position': [2, 0, 0], 'size': [2, 1.9, 2]", {1, 0, 0}, true},
    {"'position': [2, 0, 0], 'size': [2, 2, 2], 'material': 1", {1, 0, 0}, true},
    {"'position': [2, 0, 0], 'size': [2, 2, 2], 'visible': false", {1, 0, 0}, true},
    /* A player could stand on it, whichever way the walls round it face. */
    {"'position': [0, -1, 0], 'size': [8, 8, 8]", {0, 1, 0}, true},
    /* Its underside, with no floor lower down and with one. */
    {"'position': [9, 0, 0]", {0, -1, 0}, false},
    {"'position': [9, -4, 0]", {0, -1, 0}, true},
};

START_TEST(a_face_goes_only_if_nothing_of_it_can_be_seen)
{
    g_autofree char *members =
        g_strdup_printf("'materials': [{'alpha_mode': 'blend'}], 'brushes': [{'size': [2, 2, 2], "
                        "'keeps_hidden_faces': true}, {'keeps_hidden_faces': true, %s}]",
                        covers[_i].other);
    g_autoptr(ScLevel) level = level_from(members);
    g_autoptr(ScLevel) result = reduced(level, false, 0);
    const vec3s normal = covers[_i].normal;
    const vec3s point = glms_vec3_add(sc_vec3(0, normal.x != 0 ? 1.95F : 1, 0), normal);
    ck_assert(look_at(level, point, normal, 0).found);
    ck_assert_int_eq(look_at(result, point, normal, 0).found, covers[_i].stays);
}
END_TEST

START_TEST(an_export_has_the_triangles_of_its_preview_and_leaves_the_level_alone)
{
    static const char *const names[] = {"a.glb", "a.obj", "a.ply"};
    g_autoptr(ScLevel) level =
        tiled_floor("'grid': {'origin': [0, 0], 'width': 8, 'height': 8}", SC_WRAP_REPEAT);
    g_autofree char *before = level_text(level);
    g_autofree char *path = scratch_path(names[_i]);
    ScExportStats stats;
    ck_assert(sc_export(level, path, (ScExportOptions){.merge = true, .reduce = true}, NULL, &stats,
                        NULL));
    ck_assert_uint_eq(stats.triangles, 2);
    ck_assert_uint_eq(stats.vertices, 4);
    g_autofree char *after = level_text(level);
    ck_assert_str_eq(before, after);
}
END_TEST

/* Every vertex is 3 bytes off an even grey, so a line between two of them misses others by 6. */
START_TEST(noise_within_the_error_keeps_few_vertices_and_opens_no_seam)
{
    g_autoptr(ScLevel) level =
        tiled_floor("'grid': {'origin': [0, 0], 'width': 8, 'height': 8}, 'regions': {'cells': "
                    "['00001111', '00001111', '00001111', '00001111', '00001111', '00001111', "
                    "'00001111', '00001111']}",
                    SC_WRAP_REPEAT);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    uint8_t greys[SIDE + 1][SIDE + 1];
    for (size_t i = 0; i < sizeof greys; i++)
        greys[i / (SIDE + 1)][i % (SIDE + 1)] = g_rand_boolean(random) ? 97 : 103;
    for (int i = 0; i < SIDE * SIDE; i++) {
        ScTile *tile = (ScTile *)sc_record_copy(sc_level_at(level, SC_KIND_TILE, i));
        ScColor light[4];
        for (int corner = 0; corner < 4; corner++) {
            const uint8_t grey = greys[i % SIDE + corner / 2][i / SIDE + (corner + 1) / 2 % 2];
            light[corner] = (ScColor){grey, grey, grey};
        }
        tile->light = g_bytes_new(light, sizeof light);
        put(level, SC_RECORD(tile));
    }
    g_autoptr(ScLevel) result = reduced(level, true, 4);
    ck_assert_uint_le(sc_level_counts(result).triangles, 2 * SIDE * SIDE / 4);
    for (int x = 0; x <= SIDE; x++) {
        for (int z = 0; z <= SIDE; z++)
            ck_assert_float_eq_tol(look_at(result, sc_vec3(x, 0, z), UP, 0).color.r, greys[x][z],
                                   4.05F);
    }
    for (int z = 0; z <= SIDE; z++)
        ck_assert_float_eq_tol(look_at(result, sc_vec3(3.999F, 0, z), UP, 0).color.r,
                               look_at(result, sc_vec3(4.001F, 0, z), UP, 0).color.r, 0.5F);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_flat_evenly_lit_floor_is_two_triangles_a_region);
    tcase_add_test(tests, a_texture_that_cannot_repeat_keeps_its_tiles);
    tcase_add_loop_test(tests, a_further_frame_keeps_the_vertices_that_it_needs, 0, 2);
    tcase_add_loop_test(tests, lit_brushes_keep_their_shape_texture_and_light_with_no_cracks, 0, 6);
    tcase_add_loop_test(tests, noise_within_the_error_keeps_few_vertices_and_opens_no_seam, 0, 4);
    tcase_add_loop_test(tests, a_face_goes_only_if_nothing_of_it_can_be_seen, 0,
                        G_N_ELEMENTS(covers));
    tcase_add_loop_test(
        tests, an_export_has_the_triangles_of_its_preview_and_leaves_the_level_alone, 0, 3);
}
