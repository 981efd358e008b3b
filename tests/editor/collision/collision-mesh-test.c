/* The collision mesh, the shapes of pieces, and how exports and walking get them. */
#include "editor/exchange/exported.h"
#include "editor/exchange/maps.h"

#include "editor/collision/collision-mesh.h"
#include "editor/files/level-file.h"
#include "editor/play/collision.h"
#include "model/game/collision-shapes.h"
#include "model/geometry/mesh-hull.h"
#include "support/kit.h"

static ScCollisionMesh *collision_of(const ScLevel *level)
{
    return sc_collision_mesh_new(level, NULL, NULL);
}

static ScFacet facet_of(const ScCollisionMesh *mesh, guint triangle)
{
    const ScMeshData data = {.positions = mesh->positions, .indices = mesh->indices};
    return sc_mesh_own_facet(&data, triangle);
}

static double area_within(const ScCollisionMesh *mesh)
{
    double sum = 0;
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScFacet facet = facet_of(mesh, i);
        sum += glms_vec3_norm(sc_facet_cross(&facet)) / 2;
    }
    return sum;
}

static double volume_within(const ScCollisionMesh *mesh)
{
    double sum = 0;
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScFacet facet = facet_of(mesh, i);
        sum += sc_facet_volume(&facet, glms_vec3_zero()) / 6;
    }
    return sum;
}

/* Each edge is gone along as often one way as the other. */
static void assert_closed(const uint32_t *indices, guint triangles)
{
    for (guint i = 0; i < 3 * triangles; i++) {
        const uint32_t from = indices[i];
        const uint32_t to = indices[i - i % 3 + (i + 1) % 3];
        int balance = 0;
        for (guint other = 0; other < 3 * triangles; other++) {
            const uint32_t next = indices[other - other % 3 + (other + 1) % 3];
            balance +=
                (indices[other] == from && next == to) - (indices[other] == to && next == from);
        }
        if (balance != 0)
            ck_abort_msg("the edge from %u to %u is open", from, to);
    }
}

static ScId put_built(ScLevel *level, const ScMeshBuilder *builder)
{
    return put(level, SC_RECORD(sc_mesh_builder_build(builder)));
}

/* Mesh 1 is two boxes, of 2 × 1 × 1 with one of 1 × 1 × 1 on its west end. Its hull is a prism
 * over a square of 2 that lacks half of a square of 1. */
static ScLevel *level_with_step(void)
{
    ScLevel *level = sc_level_new();
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    g_autoptr(ScMesh) low = sc_mesh_box((ScBounds){{{0, 0, 0}}, {{2, 1, 1}}});
    g_autoptr(ScMesh) high = sc_mesh_box((ScBounds){{{0, 1, 0}}, {{1, 2, 1}}});
    const mat4s identity = glms_mat4_identity();
    sc_mesh_builder_add_mesh(builder, low, &identity);
    sc_mesh_builder_add_mesh(builder, high, &identity);
    put_tile(level, put_built(level, builder), glms_vec3_zero());
    return level;
}

START_TEST(a_box_is_twelve_triangles_however_finely_it_is_lit)
{
    g_autoptr(ScLevel) level = level_from(
        "'brushes': [{'position': [40, 3, -70], 'size': [7, 3, 5], 'rotation': [10, 33, 5],"
        " 'max_edge': 0.25}]");
    ck_assert_uint_gt(sc_level_counts(level).triangles, 4000);
    g_autoptr(ScCollisionMesh) mesh = collision_of(level);
    ck_assert_uint_eq(mesh->vertex_count, 8);
    ck_assert_uint_eq(mesh->triangle_count, 12);
    ck_assert_double_eq_tol(volume_within(mesh), 7 * 3 * 5, 0.02);
}
END_TEST

START_TEST(floor_tiles_are_welded_into_one_floor_for_each_surface_kind)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScId square = put_square_mesh(level, 1, SC_NO_ID);
    for (int x = 0; x < 8; x++) {
        for (int z = 0; z < 6; z++) {
            const ScId tile = put_tile(level, square, sc_vec3(x, 0, z));
            if (x >= 5)
                set_property(level, SC_KIND_TILE, tile, "surface", "Ice");
        }
    }
    put_tile(level, square, glms_vec3_zero()); /* a second time */
    g_autoptr(ScCollisionMesh) mesh = collision_of(level);
    ck_assert_uint_eq(mesh->vertex_count, 6);
    ck_assert_uint_eq(mesh->triangle_count, 4);
    ck_assert_double_eq_tol(area_within(mesh), 48, 1e-4);
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScFacet facet = facet_of(mesh, i);
        assert_vec3(sc_facet_normal(&facet), 0, 1, 0);
        ck_assert_str_eq(sc_collision_mesh_surface(mesh, i)->kind,
                         sc_facet_bounds(&facet).min.x == 5 ? "Ice" : "");
    }
}
END_TEST

START_TEST(only_what_the_player_meets_is_in_it)
{
    g_autoptr(ScLevel) level = level_from(
        "'layers': [{'id': 1, 'exported': false}], 'brushes': [{'hidden': true},"
        " {'position': [2, 0, 0], 'visible': false},"
        " {'position': [4, 0, 0], 'surface': 'Sea', 'solid': false},"
        " {'position': [6, 0, 0], 'solid': false}, {'position': [8, 0, 0], 'surface': 'No floor'},"
        " {'position': [10, 0, 0], 'layer': 1}, {'position': [12, 0, 0], 'operation': 'subtract'},"
        " {'position': [14, 0, 0], 'operation': 'trigger'}]");
    g_autoptr(ScCollisionMesh) mesh = collision_of(level);
    ck_assert_uint_eq(mesh->triangle_count, 36);
    ck_assert_uint_eq(mesh->surface_count, 3);
    const ScCollisionSurface *surfaces = mesh->surfaces;
    ck_assert(surfaces[0].solid && !surfaces[0].clip);
    ck_assert(surfaces[1].solid && surfaces[1].clip);
    ck_assert(!surfaces[2].solid && surfaces[2].role == SC_SURFACE_SEA);

    g_autoptr(ScLevel) empty = sc_level_new();
    g_autoptr(ScCollisionMesh) nothing = collision_of(empty);
    ck_assert_uint_eq(nothing->vertex_count + nothing->triangle_count + nothing->surface_count, 0);
}
END_TEST

START_TEST(a_map_brings_its_clip_brushes)
{
    const char *map = WORLD(CUBE("stone") BOX(128, 0, 0, 160, 32, 32, "clip")
                                BOX(256, 0, 0, 288, 32, 32, "monsterclip"));
    g_autoptr(ScImport) import = _i == 0 ? import_map(map) : import_editable(map);
    g_autoptr(ScCollisionMesh) mesh = collision_of(import->level);
    ck_assert_uint_eq(mesh->triangle_count, 24);
    ck_assert_uint_eq(mesh->surface_count, 2);
    ck_assert(mesh->surfaces[0].clip != mesh->surfaces[1].clip);
    ck_assert_double_eq_tol(volume_within(mesh), 8 + 1, 1e-3);
}
END_TEST

/* `top` is the height that is stood on over the middle of the low step. */
static const struct {
    const char *piece, *tile;
    double volume;
    float top;
} shapes[] = {
    {"mesh", "piece", 3, 1}, {"box", "piece", 4, 2}, {"hull", "piece", 3.5, 1.5F},
    {"none", "piece", 0},    {"box", "mesh", 3, 1},  {"none", "hull", 3.5, 1.5F},
    {"hull", "box", 4, 2},
};

START_TEST(a_tile_collides_as_it_or_its_piece_says_in_the_export_and_in_a_walk)
{
    g_autoptr(ScLevel) level = level_with_step();
    set_property(level, SC_KIND_MESH, 1, "collision", shapes[_i].piece);
    set_property(level, SC_KIND_TILE, 1, "collision", shapes[_i].tile);
    set_property(level, SC_KIND_TILE, 1, "scale", "-1,1,3");
    g_autoptr(ScCollisionMesh) mesh = collision_of(level);
    ck_assert_double_eq_tol(volume_within(mesh), 3 * shapes[_i].volume, 1e-4);

    g_autoptr(ScCollisionWorld) world = sc_collision_new(level);
    const ScRay down = {sc_vec3(-1.5F, 5, 1), sc_vec3(0, -1, 0)};
    const ScCollisionHit felt = sc_collision_cast(world, SC_COLLISION_SOLID, down, 9);
    ck_assert(felt.found == (shapes[_i].volume > 0));
    ck_assert_float_eq_tol(felt.point.y, shapes[_i].top, 1e-4);
    const ScCollisionHit seen = sc_collision_cast(world, SC_COLLISION_VISIBLE, down, 9);
    ck_assert_float_eq_tol(seen.point.y, felt.found ? 1 : 0, 1e-4);

    g_auto(Exported) file = export_level(g_steal_pointer(&level), (ScExportOptions){0});
    g_autoptr(ScImport) again = import_scratch("out.glb", (ScImportOptions){0});
    g_autoptr(ScCollisionMesh) same = collision_of(again->level);
    ck_assert_double_eq_tol(volume_within(same), 3 * shapes[_i].volume, 1e-4);
}
END_TEST

START_TEST(a_flat_piece_has_a_flat_box_and_its_mesh_for_a_hull)
{
    g_autoptr(ScLevel) level = sc_level_new();
    put_tile(level, put_square_mesh(level, 3, SC_NO_ID), glms_vec3_zero());
    set_property(level, SC_KIND_TILE, 1, "collision", _i == 0 ? "box" : "hull");
    g_autoptr(ScCollisionMesh) mesh = collision_of(level);
    ck_assert_uint_eq(mesh->vertex_count, 4);
    ck_assert_double_eq_tol(area_within(mesh), _i == 0 ? 18 : 9, 1e-4);
}
END_TEST

/* Points on an ellipsoid are all corners, and those inside it are none. */
START_TEST(a_hull_is_closed_and_holds_the_mesh)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    const guint corners = _i % 4 == 3 ? 3000 : 12 + 2 * _i;
    const vec3s radii = sc_vec3(_i % 2 == 0 ? 0.01F : 90, 2, 1);
    vec3s points[3200];
    ScMeshData data = {corners + 200, .positions = points, .bounds = sc_bounds_empty()};
    for (guint i = 0; i < data.vertex_count; i++) {
        const vec3s way = sc_direction_from_angles((float)g_rand_double_range(random, 0, 360),
                                                   (float)g_rand_double_range(random, -80, 80));
        points[i] = glms_vec3_scale(glms_vec3_mul(way, radii), i < corners ? 1 : 0.05F);
        data.bounds = sc_bounds_add(data.bounds, points[i]);
    }
    g_autoptr(ScMesh) hull = sc_mesh_hull(&data, SC_MAX_HULL_CORNERS);
    ck_assert_uint_le(hull->data.vertex_count, SC_MAX_HULL_CORNERS);
    assert_closed(hull->data.indices, hull->data.triangle_count);
    float outside = 0; /* on the unit ball */
    for (guint triangle = 0; triangle < hull->data.triangle_count; triangle++) {
        ScFacet facet = sc_mesh_own_facet(&hull->data, triangle);
        for (int i = 0; i < 3; i++)
            facet.corners[i] = glms_vec3_div(facet.corners[i], radii);
        for (guint i = 0; i < data.vertex_count; i++) {
            const vec3s way = glms_vec3_sub(glms_vec3_div(points[i], radii), facet.corners[0]);
            outside = fmaxf(outside, glms_vec3_dot(way, sc_facet_normal(&facet)));
        }
    }
    ck_assert_float_lt(outside, corners <= SC_MAX_HULL_CORNERS ? 1e-3 : 0.1);
}
END_TEST

START_TEST(every_piece_of_the_starter_set_has_a_closed_hull)
{
    g_autofree char *path = source_path("data/examples/starter-set.sconce");
    g_autoptr(ScLevel) level = sc_level_open(path, NULL);
    guint count = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MESH)); sc_walk_next(&walk);) {
        g_autoptr(ScMesh) hull =
            sc_mesh_hull(&sc_mesh_cast(walk.record)->data, SC_MAX_HULL_CORNERS);
        count += hull != NULL;
        if (hull != NULL)
            assert_closed(hull->data.indices, hull->data.triangle_count);
    }
    ck_assert_uint_gt(count, sc_level_count(level, SC_KIND_MESH) / 2);
}
END_TEST

START_TEST(carved_brushes_stay_closed_and_keep_their_shape)
{
    static const char *const forms[] = {"box", "ramp", "stairs", "cylinder"};
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GString) members = g_string_new("'brushes': [{'size': [8, 3, 8], 'max_edge': 0.5}");
    for (int i = 0; i < 4; i++) {
        int numbers[6];
        for (size_t each = 0; each < G_N_ELEMENTS(numbers); each++)
            numbers[each] = g_rand_int_range(random, 1, 5);
        g_string_append_printf(members,
                               ", {'shape': '%s', 'operation': '%s', 'position': [%d, 1.5, %d],"
                               " 'size': [%d, 3, %d], 'rotation': [0, %d, 0], 'max_edge': 0.5}",
                               forms[numbers[0] - 1], i % 2 == 0 ? "add" : "subtract",
                               numbers[1] - 2, numbers[2] - 2, numbers[3], numbers[4],
                               _i % 2 * 17 * numbers[5]);
    }
    g_autoptr(ScLevel) level = level_from(g_string_append_c(members, ']')->str);
    g_autoptr(ScCollisionMesh) mesh = collision_of(level);
    assert_closed(mesh->indices, mesh->triangle_count);
    ck_assert_double_eq_tol(volume_within(mesh), volume_of(level), 0.02);
    ck_assert_double_eq_tol(area_within(mesh), area_of(level), 0.02);
    ck_assert_uint_lt(mesh->triangle_count, sc_level_counts(level).triangles / 4);
}
END_TEST

START_TEST(rays_meet_it_where_a_walk_meets_the_example)
{
    g_autofree char *path = source_path("data/examples/village.sconce");
    g_autoptr(ScLevel) whole = sc_level_open(path, NULL);
    g_autoptr(ScLevel) level = sc_level_copy_exported(whole);
    g_autoptr(ScCollisionMesh) mesh = collision_of(level);
    g_autoptr(ScCollisionWorld) world = sc_collision_new(level);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const vec3s start = sc_zone_arrival(level, sc_level_start_zone(level)).position;
    const float reach = 30;
    for (int i = 0; i < 60; i++) {
        const ScRay ray = {glms_vec3_add(start, sc_vec3(0.013F, 1.51F, 0.007F)),
                           sc_direction_from_angles((float)g_rand_double_range(random, 0, 360),
                                                    (float)g_rand_double_range(random, -25, 10))};
        float nearest = reach;
        for (guint each = 0; each < mesh->triangle_count; each++) {
            const ScFacet facet = facet_of(mesh, each);
            nearest = fminf(nearest, sc_facet_distance_along(&facet, ray));
        }
        ck_assert_float_eq_tol(
            nearest,
            sc_collision_cast(world, SC_COLLISION_SOLID | SC_COLLISION_DEADLY, ray, reach).distance,
            0.02);
    }
}
END_TEST

#define TWO_BOXES                                                                                  \
    "'grid': {'metres_per_cell': 2}, 'brushes': [{'size': [2, 2, 2], 'surface': 'Ice'},"           \
    " {'position': [5, 0, 0], 'visible': false}]"

START_TEST(gltf_has_it_in_accessors_whether_or_not_it_is_reduced)
{
    g_auto(Exported) file = export_level(
        level_from(TWO_BOXES),
        (ScExportOptions){.merge = _i, .reduce = _i, .light_error = 32, .shape_error = _i});
    json_object *collision = at(file.json, "/nodes/0/extras/sconce/collision");
    json_object *positions = follow(&file, "accessors", at(collision, "/position_accessor"));
    assert_json(at(positions, "/count"), "16");
    assert_json(at(collision, "/surfaces/0/surface"), "'Ice'");
    assert_json(at(collision, "/surfaces/1/clip"), "true");
    const double volumes[] = {4 * 4 * 4, 2 * 2 * 2};
    for (int i = 0; i < 2; i++) {
        json_object *indices =
            follow(&file, "accessors", at(collision, "/surfaces/%d/index_accessor", i));
        assert_json(at(indices, "/count"), "36");
        const ScCollisionMesh part = {.triangle_count = 12,
                                      .positions = (vec3s *)data_of(&file, positions),
                                      .indices = (uint32_t *)data_of(&file, indices)};
        ck_assert_double_eq_tol(volume_within(&part), volumes[i], 1e-3);
    }
}
END_TEST

START_TEST(obj_has_it_in_the_metadata)
{
    g_autoptr(ScLevel) level = level_from("'grid': {'metres_per_cell': 2}");
    const ScId tile = put_tile(level, put_square_mesh(level, 1.25F, SC_NO_ID), sc_vec3(0, 1, 0));
    set_property(level, SC_KIND_TILE, tile, "surface", "Sea");
    export_scratch(level, "yard.obj", (ScExportOptions){0});
    g_autofree char *path = scratch_path("yard.level.json");
    g_autoptr(json_object) metadata = json_object_from_file(path);
    json_object *surface = at(metadata, "/collision/surfaces/0");
    assert_json(at(surface, "/role"), "'sea'");
    assert_json(at(surface, "/solid"), "false");
    ck_assert_uint_eq(json_object_array_length(at(surface, "/indices")), 6);
    for (int triangle = 0; triangle < 2; triangle++) {
        ScFacet facet;
        for (int i = 0; i < 9; i++) {
            const int vertex =
                json_object_get_int(at(surface, "/indices/%d", 3 * triangle + i / 3));
            facet.corners[i / 3].raw[i % 3] = (float)json_object_get_double(
                at(metadata, "/collision/positions/%d", 3 * vertex + i % 3));
        }
        assert_vec3(sc_facet_cross(&facet), 0, 2.5F * 2.5F, 0);
        assert_vec3(sc_facet_bounds(&facet).max, 2.5F, 2, 2.5F);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_box_is_twelve_triangles_however_finely_it_is_lit);
    tcase_add_test(tests, floor_tiles_are_welded_into_one_floor_for_each_surface_kind);
    tcase_add_test(tests, only_what_the_player_meets_is_in_it);
    tcase_add_loop_test(tests, a_map_brings_its_clip_brushes, 0, 2);
    tcase_add_loop_test(tests, a_tile_collides_as_it_or_its_piece_says_in_the_export_and_in_a_walk,
                        0, G_N_ELEMENTS(shapes));
    tcase_add_loop_test(tests, a_flat_piece_has_a_flat_box_and_its_mesh_for_a_hull, 0, 2);
    tcase_add_loop_test(tests, a_hull_is_closed_and_holds_the_mesh, 0, 20);
    tcase_add_test(tests, every_piece_of_the_starter_set_has_a_closed_hull);
    tcase_add_loop_test(tests, carved_brushes_stay_closed_and_keep_their_shape, 0, 12);
    tcase_add_test(tests, rays_meet_it_where_a_walk_meets_the_example);
    tcase_add_loop_test(tests, gltf_has_it_in_accessors_whether_or_not_it_is_reduced, 0, 2);
    tcase_add_test(tests, obj_has_it_in_the_metadata);
}
