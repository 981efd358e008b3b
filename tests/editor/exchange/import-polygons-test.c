/* The formats that have polygons: OBJ, PLY, FBX and DAE. */
#include "editor/exchange/scenes.h"
#include "editor/files/image.h"
#include "model/geometry/triangulate.h"

#define DEFAULTS ((ScImportOptions){0})
#define PLY_POINTS                                                                                 \
    "ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty "      \
    "float z\n"

static const float l_shape[6][2] = {{0, 0}, {0, 4}, {2, 4}, {2, 2}, {4, 2}, {4, 0}};

static double signed_area(const vec3s *points, const uint32_t *corners, size_t count)
{
    double twice = 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s a = points[corners[i]];
        const vec3s b = points[corners[(i + 1) % count]];
        twice += (double)a.x * b.y - (double)a.y * b.x;
    }
    return twice / 2;
}

/* Triangles that all wind as the polygon does, and add up to its area, cover it exactly once. */
static void assert_covers(const GArray *outline, bool lies_flat)
{
    const vec3s *points = (const vec3s *)outline->data;
    g_autofree uint32_t *all = g_new(uint32_t, outline->len);
    g_autofree vec3s *placed = g_new(vec3s, outline->len);
    for (guint i = 0; i < outline->len; i++) {
        all[i] = i;
        placed[i] = lies_flat ? sc_vec3(points[i].x, points[i].x / 4, points[i].y) : points[i];
    }
    const double whole = signed_area(points, all, outline->len);
    g_autoptr(GArray) triangles = sc_triangulate(placed, outline->len);
    double sum = 0;
    for (guint i = 0; i < triangles->len; i += 3)
        sum += fabs(signed_area(points, &g_array_index(triangles, uint32_t, i), 3));
    ck_assert_double_eq_tol(sum, fabs(whole), 1e-6 * fabs(whole));
    for (guint i = 0; i < triangles->len; i += 3)
        ck_assert(signed_area(points, &g_array_index(triangles, uint32_t, i), 3) * whole >= 0);
}

static void add_point(GArray *outline, double x, double y)
{
    const vec3s point = sc_vec3((float)x, (float)y, 0);
    g_array_append_val(outline, point);
}

/* Stars, and skylines whose whole-numbered corners often lie in line or repeat. */
START_TEST(any_simple_polygon_is_covered_once)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    for (int trial = 0; trial < 600; trial++) {
        g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(vec3s));
        const int count = g_rand_int_range(random, 4, 30);
        for (int i = 0; i < count; i++) {
            const double size = g_rand_int_range(random, 1, 6);
            if (trial % 2 == 0) {
                add_point(outline, size * cos(2 * G_PI * i / count),
                          size * sin(2 * G_PI * i / count));
            } else {
                add_point(outline, i, size);
                add_point(outline, i + 1, size);
            }
        }
        for (int i = count; trial % 2 == 1 && i >= 0; i--)
            add_point(outline, i, 0);
        for (int turns = g_rand_int_range(random, 0, count); turns > 0; turns--) {
            const vec3s first = g_array_index(outline, vec3s, 0);
            g_array_append_val(outline, first);
            g_array_remove_index(outline, 0);
        }
        assert_covers(outline, trial % 3 == 0);
    }
}

START_TEST(a_hole_at_the_end_of_a_slit_stays_open)
{
    static const double ring[][2] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0},
                                     {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}};
    g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (size_t i = 0; i < G_N_ELEMENTS(ring); i++)
        add_point(outline, ring[(i + _i) % 10][0], ring[(i + _i) % 10][1]);
    assert_covers(outline, false);
}

START_TEST(concave_floors_keep_their_area)
{
    g_autoptr(ScImport) obj = import_sample("concave-floors.obj", DEFAULTS);
    ck_assert_double_eq_tol(area_of_tiles(obj->level), 6 * 12, 1e-3);
    /* With three squares of 2 by 2. */
    g_autoptr(ScImport) fbx = import_sample("hidden-and-concave.fbx", DEFAULTS);
    ck_assert_double_eq_tol(area_of_tiles(fbx->level), 6 * 12 + 3 * 4, 1e-3);

    g_autoptr(GString) ply = g_string_new(NULL);
    g_string_printf(
        ply, PLY_POINTS "element face 6\nproperty list uchar int vertex_index\nend_header\n", 6);
    for (int i = 0; i < 6; i++)
        g_string_append_printf(ply, "%g 0 %g\n", l_shape[i][0], l_shape[i][1]);
    for (int i = 0; i < 36; i++)
        g_string_append_printf(ply, "%s%d", i % 6 == 0 ? "\n6 " : " ", (i + i / 6) % 6);
    g_autoptr(ScImport) read = import_text("l.ply", ply->str, DEFAULTS);
    ck_assert_double_eq_tol(area_of_tiles(read->level), 6 * 12, 1e-3);
}

/* The texture's colour aside, what the first corner of a tile looks like, from 0 to 255. */
static ScColor look_of(const ScLevel *level, guint tile)
{
    const ScRgba own = sc_mesh_vertex(mesh_of_tile(level, tile), 0).color;
    const ScColor color = material_of_tile(level, tile)->color;
    return (ScColor){color.r * own.r / 128, color.g * own.g / 128, color.b * own.b / 128};
}

static const char *const red_squares[] = {"colours-with-alpha.obj", "two-libraries.obj",
                                          "face-colours.ply"};

START_TEST(a_red_square_is_one)
{
    g_autoptr(ScImport) import = import_sample(red_squares[_i], DEFAULTS);
    assert_no_warnings(import);
    ck_assert_double_eq(area_of_tiles(import->level), 4);
    assert_rgb(look_of(import->level, 0), 255, 0, 0);
}

START_TEST(only_some_objects_have_vertex_colours)
{
    g_autoptr(ScImport) import = import_sample("some-vertex-colours.obj", DEFAULTS);
    assert_rgb(look_of(import->level, 0), 255, 255, 255);
    assert_rgb(look_of(import->level, 1), 255, 0, 0);
    assert_vec3(mesh_of_tile(import->level, 1)->data.bounds.min, 4, 0, 0);
}

/* Each is the square from (0, 0, 0) to (0.5, 0, 0.5), in the grey of "my stone.mtl". */
static const char *const spellings[] = {
    "mtllib my stone.mtl\nv 0 0 0\nv -.0 0 .5\nv +.5 0 5e-1\nv .5 0. 0\nusemtl Old Stone #2\nf 1 2 "
    "3 4 # top\n",
    "mtllib \"my stone.mtl\" other.mtl\nv 0 0 0\nv 0 0 0,5\nv 0,5 0 0,5\nv 0,5 0 0\nusemtl "
    "OLD_STONE_#2\nf 1 2 3 4#\n",
    "usemtl old stone #2\nf 1 2 3 4\nv 0 0 0 1\nv 0 0 1 2\nv .5 0 .5 # far\nv .5 0 0\nmtllib "
    "other.mtl my stone.mtl\n",
    "# C:\\art\\\nmtllib my stone.mtl # one\rv 0 0 0\rv 0 0 .5\rv .5 0 .5\rv .5 0 0\rvn 0 1 "
    "0\rusemtl plain # grey\rf 1//1 2//1\\\r3//1 4//1",
};

START_TEST(valid_obj_is_read_however_it_is_spelled)
{
    g_free(scratch_file("my stone.mtl",
                        "newmtl Old Stone #2\nKd .4\nnewmtl plain\nkd 0.4 0.4 0.4 # grey\n"));
    g_free(scratch_file("other.mtl", "newmtl other\nKd 1 0 0\n"));
    g_autoptr(ScImport) import = import_text("a.obj", spellings[_i], DEFAULTS);
    assert_no_warnings(import);
    assert_vec3(sc_level_bounds(import->level).max, 0.5F, 0, 0.5F);
    ck_assert_double_eq(area_of_tiles(import->level), 0.25);
    assert_rgb(look_of(import->level, 0), 102, 102, 102);
}

START_TEST(names_keep_their_blanks_and_a_lost_material_is_named)
{
    g_free(scratch_file("a.mtl", "newmtl wood\n"));
    g_autoptr(ScImport) import =
        import_text("a.obj",
                    "mtllib a.mtl\no Old Mill Door\n" SQUARE_OBJ "usemtl dark st\xe9"
                    "el\n" SQUARE_FACE,
                    DEFAULTS);
    ck_assert_str_eq(tile_at(import->level, 0)->placed.record.name, "Old Mill Door");
    assert_warning(
        import, "no material file has, so they are plain: dark st\uFFFDel [its name is not UTF-8]");
}

START_TEST(obj_colours_may_count_to_255)
{
    g_autoptr(ScImport) import =
        import_text("a.obj", "v 0 0 0 255 51 0\nv 0 0 1 1 1 1\nv 1 0 0 0 0 0\nf 1 2 3\n", DEFAULTS);
    assert_rgb(vertex_at(import->level, 0, sc_vec3(0, 0, 0)).color, 128, 26, 0);
}

static const char *const from_blender[] = {"blender-colour.obj", "blender-colour.fbx",
                                           "blender-colour.dae"};

START_TEST(blender_writes_linear_colours)
{
    g_autoptr(ScImport) import = import_sample(from_blender[_i], DEFAULTS);
    assert_rgb(material_of_tile(import->level, 0)->color, 0x7c, 0x3f, 0x27);
}

START_TEST(fbx_tiling_repeats_as_in_blender)
{
    g_autoptr(ScImport) import = import_sample("tiled.fbx", DEFAULTS);
    const ScMeshData *data = &mesh_of_tile(import->level, 0)->data;
    ScBounds uvs = sc_bounds_empty();
    for (guint i = 0; i < data->vertex_count; i++)
        uvs = sc_bounds_add(uvs, sc_vec3(data->uvs[i].x, data->uvs[i].y, 0));
    assert_vec3(sc_bounds_size(uvs), 4, 2, 0);
    assert_rgb(texel_of_tile(import->level, 0, 0), 192, 64, 32);
}

START_TEST(fbx_keeps_what_is_hidden_and_its_empties)
{
    g_autoptr(ScImport) import = import_sample("hidden-and-concave.fbx", DEFAULTS);
    const ScLevel *level = import->level;
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 9);
    for (guint i = 0; i < 9; i++) {
        const ScTile *tile = tile_at(level, i);
        const bool shown = !g_str_equal(tile->placed.record.name, "Hidden");
        ck_assert(tile->visible == shown && tile->casts_shadow == shown &&
                  tile->placed.hidden != shown);
    }
    assert_warning(import, "baked or solid: Hidden");
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_OBJECT), 1);
    const ScObject *spawn = sc_object_cast(sc_level_at(level, SC_KIND_OBJECT, 0));
    assert_vec3(spawn->placed.transform.position, 1, 0, 2);
    assert_vec3(spawn->placed.transform.scale, 1, 1, 1);
    const char *value = NULL;
    ck_assert_uint_eq(g_variant_n_children(spawn->properties), 2);
    ck_assert(g_variant_lookup(spawn->properties, "team", "&s", &value) &&
              g_str_equal(value, "blue"));
    ck_assert(g_variant_lookup(spawn->properties, "lives", "&s", &value) &&
              g_str_equal(value, "3"));
}

START_TEST(ply_has_coordinates_for_each_corner)
{
    g_autoptr(ScImport) import = import_sample("corner-uvs.ply", DEFAULTS);
    const ScMeshData *data = &mesh_of_tile(import->level, 0)->data;
    static const float wanted[6][2] = {{0.1F, 0.9F}, {0.1F, 0.1F}, {0.4F, 0.1F},
                                       {0.6F, 0.9F}, {0.9F, 0.1F}, {0.9F, 0.9F}};
    for (int i = 0; i < 6; i++)
        assert_uv(sc_mesh_vertex(mesh_of_tile(import->level, 0), data->indices[i]), wanted[i][0],
                  wanted[i][1]);
    assert_rgb(texel_of_tile(import->level, 0, 15), 32, 64, 192);
}

START_TEST(ply_may_be_big_endian_strips)
{
    static const char file[] =
        "ply\nformat binary_big_endian 1.0\nelement vertex 4\nproperty short x\nproperty char y\n"
        "property float z\nelement tristrips 1\nproperty list uchar short "
        "vertex_indices\nend_header\n"
        "\xff\xfe\0\0\0\0\0"
        "\xff\xfe\0\x40\0\0\0"
        "\0\1\0\0\0\0\0"
        "\0\1\0\x40\0\0\0"
        "\5\0\0\0\1\0\2\0\3\xff\xff";
    write_scratch("strip.ply", file, sizeof file - 1);
    g_autoptr(ScImport) import = import_scratch("strip.ply", DEFAULTS);
    ck_assert_double_eq(area_of_tiles(import->level), 6);
    assert_vec3(vertex_at(import->level, 0, sc_vec3(-2, 0, 0)).normal, 0, 1, 0);
    assert_vec3(vertex_at(import->level, 0, sc_vec3(1, 0, 2)).normal, 0, 1, 0);
}

START_TEST(a_small_texture_with_no_filter_is_pixelated)
{
    static const int sides[] = {256, 257};
    g_autoptr(GBytes) pixels =
        g_bytes_new_take(g_malloc0(sides[_i] * sizeof(ScRgba)), sides[_i] * sizeof(ScRgba));
    g_autoptr(GBytes) png = sc_image_encode_png(pixels, sides[_i], 1, NULL);
    write_scratch("wide.png", g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_free(scratch_file("a.mtl", "newmtl M\nmap_Kd wide.png\n"));
    g_autoptr(ScImport) import =
        import_text("a.obj", "mtllib a.mtl\n" SQUARE_OBJ "usemtl M\n" SQUARE_FACE, DEFAULTS);
    ck_assert_int_eq(material_of_tile(import->level, 0)->filter,
                     _i == 0 ? SC_FILTER_NEAREST : SC_FILTER_LINEAR);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, any_simple_polygon_is_covered_once);
    tcase_add_loop_test(tests, a_hole_at_the_end_of_a_slit_stays_open, 0, 10);
    tcase_add_test(tests, concave_floors_keep_their_area);
    tcase_add_loop_test(tests, a_red_square_is_one, 0, G_N_ELEMENTS(red_squares));
    tcase_add_test(tests, only_some_objects_have_vertex_colours);
    tcase_add_loop_test(tests, valid_obj_is_read_however_it_is_spelled, 0, G_N_ELEMENTS(spellings));
    tcase_add_test(tests, names_keep_their_blanks_and_a_lost_material_is_named);
    tcase_add_test(tests, obj_colours_may_count_to_255);
    tcase_add_loop_test(tests, blender_writes_linear_colours, 0, G_N_ELEMENTS(from_blender));
    tcase_add_test(tests, fbx_tiling_repeats_as_in_blender);
    tcase_add_test(tests, fbx_keeps_what_is_hidden_and_its_empties);
    tcase_add_test(tests, ply_has_coordinates_for_each_corner);
    tcase_add_test(tests, ply_may_be_big_endian_strips);
    tcase_add_loop_test(tests, a_small_texture_with_no_filter_is_pixelated, 0, 2);
}
