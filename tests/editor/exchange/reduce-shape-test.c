/* Reducing with a shape error. Results are compared with the whole level by a search of every
 * triangle. */
#include "support/support.h"

#include "editor/exchange/export.h"
#include "editor/files/image.h"
#include "model/geometry/facet.h"
#include "model/geometry/mesh-builder.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"

#define SIDE 16
#define SHAPE_ERROR 0.1F
#define ROUNDING 2e-3F
#define TEXTURE_SIZE 4
#define GROUND 1
#define OTHER 2

typedef struct {
    ScFacet facet;
    vec2s uvs[3];
    ScId material;
} Face;

static GArray *faces_of(const ScLevel *level)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(Face));
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            for (size_t i = 0; i < run.triangle_count; i++) {
                Face face = {.material = run.material};
                for (size_t corner = 0; corner < 3; corner++) {
                    const ScVertex vertex = sc_mesh_vertex(mesh, run.indices[3 * i + corner]);
                    face.facet.corners[corner] =
                        sc_matrix_point(&sc_placed_cast(walk.record)->matrix, vertex.position);
                    face.uvs[corner] = vertex.uv;
                }
                g_array_append_val(faces, face);
            }
        }
    }
    return faces;
}

static GArray *faces_after(const ScLevel *level, float shape_error)
{
    const ScExportOptions options = {
        .merge = true, .reduce = true, .light_error = 4, .shape_error = shape_error};
    g_autoptr(ScLevel) result = sc_export_preview(level, options, NULL, NULL);
    return faces_of(result);
}

static const Face *face_at(const GArray *faces, guint index)
{
    return &g_array_index(faces, Face, index);
}

static float distance_to(const GArray *faces, vec3s point)
{
    float least = INFINITY;
    for (guint i = 0; i < faces->len; i++) {
        const vec3s nearest = sc_facet_nearest(&face_at(faces, i)->facet, point);
        least = fminf(least, glms_vec3_distance(nearest, point));
    }
    return least;
}

static void assert_near(const GArray *before, const GArray *after)
{
    for (guint i = 0; i < 3 * before->len; i++)
        ck_assert_float_le(distance_to(after, face_at(before, i / 3)->facet.corners[i % 3]),
                           SHAPE_ERROR + ROUNDING);
}

static float height_of(const GArray *faces, ScId material, float x, float z)
{
    float drop = INFINITY;
    for (guint i = 0; i < faces->len; i++) {
        if (face_at(faces, i)->material == material)
            drop = fminf(drop, sc_facet_distance_along(&face_at(faces, i)->facet,
                                                       (ScRay){{{x, 10, z}}, {{0, -1, 0}}}));
    }
    return 10 - drop;
}

/* Of the edges that only one triangle has. */
static float open_length(const GArray *faces)
{
    g_autoptr(ScWelder) welder = sc_welder_new(1e-4F, 0);
    g_autoptr(GHashTable) unpaired = g_hash_table_new(NULL, NULL);
    double length = 0;
    for (guint i = 0; i < 3 * faces->len; i++) {
        const vec3s *corners = face_at(faces, i / 3)->facet.corners;
        const vec3s way = glms_vec3_sub(corners[i % 3], corners[(i + 1) % 3]);
        const guint a = sc_welder_add(welder, corners[i % 3]);
        const guint b = sc_welder_add(welder, corners[(i + 1) % 3]);
        gpointer key = GUINT_TO_POINTER(MIN(a, b) << 16U | MAX(a, b));
        const bool paired = g_hash_table_remove(unpaired, key);
        if (!paired)
            g_hash_table_add(unpaired, key);
        length += (paired ? -1 : 1) * hypotf(way.x, way.z);
    }
    return (float)length;
}

static float hill(float x, float z, int seed)
{
    return 0.5F * sinf(0.3F * x + (float)seed) * cosf(0.25F * z + 2.0F * (float)seed);
}

static void put_textures(ScLevel *level)
{
    g_autoptr(GBytes) pixels = g_bytes_new_take(g_new0(ScRgba, 256), 256 * sizeof(ScRgba));
    const ScId texture = put(level, SC_RECORD(sc_texture_from_pixels(pixels, 16, 16, NULL)));
    for (ScId id = GROUND; id <= OTHER; id++) {
        ScMaterial *material = (ScMaterial *)sc_record_copy(&sc_level_material(level, id)->record);
        material->texture = texture;
        put(level, SC_RECORD(material));
    }
}

/* Its western half is one region, and its eastern half another. */
static ScLevel *hills_new(int seed)
{
    float heights[SIDE + 1][SIDE + 1];
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int z = 0; z <= SIDE; z++) {
        for (int x = 0; x <= SIDE; x++)
            heights[z][x] = hill((float)x, (float)z, seed);
        if (z < SIDE)
            g_string_append_printf(cells, "%s'0000000011111111'", z > 0 ? ", " : "");
    }
    g_autofree char *text = g_base64_encode((const guchar *)heights, sizeof heights);
    g_autofree char *members = g_strdup_printf(
        "'grid': {'origin': [0, 0], 'width': 16, 'height': 16}, 'regions': {'cells': [%s]}, "
        "'materials': [{}, {}], 'terrains': [{'columns': 17, 'rows': 17, 'chunk_size': 8, "
        "'materials': [{'material': 1, 'texture_size': %d}], 'heights': '%s'}]",
        cells->str, TEXTURE_SIZE, text);
    ScLevel *level = level_from(members);
    put_textures(level);
    return level;
}

/* Quads from each of `count` places to the next, and from there along `across`. */
static void put_strip(ScLevel *level, ScId material, const vec3s *places, guint count, vec3s across)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < 2 * count; i++) {
        const ScVertex vertex = {sc_vec3_step(places[i / 2], across, (float)(i % 2)),
                                 sc_vec3(0, 1, 0),
                                 {{floorf((float)i / 2) / 8, (float)(i % 2)}},
                                 SC_NEUTRAL_RGBA};
        sc_mesh_builder_add_vertex(builder, vertex);
    }
    for (guint i = 0; i + 2 < 2 * count; i += 2) {
        sc_mesh_builder_add_triangle(builder, material, i, i + 1, i + 2);
        sc_mesh_builder_add_triangle(builder, material, i + 2, i + 1, i + 3);
    }
    put_tile(level, put(level, SC_RECORD(sc_mesh_builder_build(builder))), glms_vec3_zero());
}

START_TEST(hills_lose_most_vertices_and_keep_their_texture_and_regions_with_no_cracks)
{
    g_autoptr(ScLevel) level = hills_new(_i);
    g_autoptr(GArray) before = faces_of(level);
    g_autoptr(GArray) exact = faces_after(level, 0);
    g_autoptr(GArray) after = faces_after(level, SHAPE_ERROR);
    ck_assert_uint_gt(exact->len, before->len * 9 / 10);
    ck_assert_uint_lt(after->len, before->len / 4);
    assert_near(before, after);
    ck_assert_float_eq_tol(open_length(after), 4 * SIDE, 1e-3F);
    for (guint i = 0; i < after->len; i++) {
        const Face *face = face_at(after, i);
        const ScBounds bounds = sc_facet_bounds(&face->facet);
        ck_assert(bounds.max.x <= SIDE / 2.0F || bounds.min.x >= SIDE / 2.0F);
        for (int corner = 0; corner < 3; corner++) {
            const vec3s place = face->facet.corners[corner];
            ck_assert_float_eq_tol(face->uvs[corner].x, place.x / TEXTURE_SIZE, 1e-4F);
            ck_assert_float_eq_tol(face->uvs[corner].y, place.z / TEXTURE_SIZE, 1e-4F);
        }
    }
}
END_TEST

START_TEST(a_road_stays_over_the_ground)
{
    g_autoptr(ScLevel) level = hills_new(_i);
    for (int z = 5; z < 7; z++) {
        for (int x = 0; x < SIDE; x++) {
            g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
            for (int i = 0; i < 4; i++) {
                vec3s place = sc_vec3(x + (int)(i / 2), 0, z + i % 2);
                place.y = hill(place.x, place.z, _i) + 0.03F;
                sc_mesh_builder_add_vertex(
                    builder,
                    (ScVertex){place, sc_vec3(0, 1, 0), {{place.x, place.z}}, SC_NEUTRAL_RGBA});
            }
            sc_mesh_builder_add_triangle(builder, OTHER, 0, 1, 2);
            sc_mesh_builder_add_triangle(builder, OTHER, 2, 1, 3);
            put_tile(level, put(level, SC_RECORD(sc_mesh_builder_build(builder))),
                     glms_vec3_zero());
        }
    }
    g_autoptr(GArray) after = faces_after(level, SHAPE_ERROR);
    ck_assert_uint_lt(after->len, sc_level_counts(level).triangles / 2);
    for (int i = 0; i < 60 * 6; i++) {
        const float x = 0.51F + (float)(i % 60) / 4;
        const float z = 5.27F + (float)(int)(i / 60) / 4;
        ck_assert_float_gt(height_of(after, OTHER, x, z), height_of(after, GROUND, x, z));
    }
}
END_TEST

#define SIDES 48

/* Its texture goes round six times. */
START_TEST(a_round_tower_loses_sides_and_keeps_its_texture)
{
    g_autoptr(ScLevel) level = level_from("'materials': [{}, {}]");
    put_textures(level);
    vec3s places[SIDES + 1];
    for (int i = 0; i <= SIDES; i++)
        places[i] = glms_vec3_scale(sc_direction_from_angles(360.0F * (float)i / SIDES, 0), 2);
    put_strip(level, OTHER, places, SIDES + 1, sc_vec3(0, 3, 0));
    put_tile(level, put_square_mesh(level, 9, GROUND), sc_vec3(-4, 0, -4));
    g_autoptr(GArray) before = faces_of(level);
    g_autoptr(GArray) after = faces_after(level, SHAPE_ERROR);
    ck_assert_uint_le(after->len, SIDES);
    assert_near(before, after);
    for (guint i = 0; i < after->len; i++) {
        const Face *face = face_at(after, i);
        for (int corner = 0; face->material == OTHER && corner < 3; corner++) {
            const vec3s from = face->facet.corners[corner];
            const vec3s to = face->facet.corners[(corner + 1) % 3];
            const float turn = atan2f(from.x * to.z - from.z * to.x, from.x * to.x + from.z * to.z);
            ck_assert_float_eq_tol(face->uvs[(corner + 1) % 3].x - face->uvs[corner].x,
                                   6 * turn / (2 * GLM_PIf), 1e-3F);
            ck_assert_float_eq_tol(face->uvs[corner].y, from.y / 3, 1e-4F);
        }
    }
}
END_TEST

/* The second strip runs the other way, has twice as many vertices, and is too far off to be welded.
 */
START_TEST(surfaces_that_meet_without_common_edges_do_not_part)
{
    g_autoptr(ScLevel) level = level_from("'materials': [{}, {}]");
    vec3s coarse[SIDE + 1];
    vec3s fine[2 * SIDE + 1];
    for (int i = 0; i <= SIDE; i++)
        coarse[i] = sc_vec3(i, hill((float)i, 0, _i), 0);
    for (int i = 0; i <= 2 * SIDE; i++)
        fine[2 * SIDE - i] = glms_vec3_sub(glms_vec3_center(coarse[i / 2], coarse[(i + 1) / 2]),
                                           sc_vec3(0, 0, 5e-4F));
    put_strip(level, GROUND, coarse, G_N_ELEMENTS(coarse), sc_vec3(0, 0, 1));
    put_strip(level, OTHER, fine, G_N_ELEMENTS(fine), sc_vec3(0, 0, -1));
    g_autoptr(GArray) after = faces_after(level, SHAPE_ERROR);
    for (int i = 0; i < 4 * SIDE; i++) {
        const float x = 0.1F + (float)i / 4;
        ck_assert_float_eq_tol(height_of(after, GROUND, x, 1e-3F),
                               height_of(after, OTHER, x, -1e-3F), ROUNDING);
    }
}
END_TEST

START_TEST(what_is_not_drawn_keeps_its_shape)
{
    g_autoptr(ScLevel) level = level_from("'brushes': [{'shape': 'cylinder', 'sides': 32, "
                                          "'size': [4, 2, 4], 'visible': false}]");
    g_autoptr(GArray) before = faces_of(level);
    g_autoptr(GArray) after = faces_after(level, 1);
    for (guint i = 0; i < 3 * before->len; i++)
        ck_assert_float_le(distance_to(after, face_at(before, i / 3)->facet.corners[i % 3]),
                           ROUNDING);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, hills_lose_most_vertices_and_keep_their_texture_and_regions_with_no_cracks, 0, 4);
    tcase_add_loop_test(tests, a_road_stays_over_the_ground, 0, 4);
    tcase_add_test(tests, a_round_tower_loses_sides_and_keeps_its_texture);
    tcase_add_loop_test(tests, surfaces_that_meet_without_common_edges_do_not_part, 0, 2);
    tcase_add_test(tests, what_is_not_drawn_keeps_its_shape);
}
