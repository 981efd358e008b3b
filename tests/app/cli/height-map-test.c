/* A greyscale image as the source of `sconce import`. */
#include "editor/files/level-file.h"
#include "model/terrain/field.h"
#include "support/program.h"

#include <png.h>

static const uint16_t greys[] = {0, 1, 257 * 51, 65535, 12345, 257 * 128};

static void write_file(const char *name, gconstpointer data, size_t size)
{
    g_autofree char *path = scratch_path(name);
    ck_assert(g_file_set_contents(path, data, (gssize)size, NULL));
}

/* libpng marks an 8-bit file as sRGB and a 16-bit one as linear; neither may bend the heights. */
static void write_png(const char *name, guint width, guint height, guint format,
                      gconstpointer pixels)
{
    g_autofree char *path = scratch_path(name);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
    ck_assert(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

static ScLevel *imported(const char *arguments)
{
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 0);
    g_autofree char *path = scratch_path("hills.sconce");
    return sc_level_open(path, NULL);
}

START_TEST(each_pixel_is_a_vertex_from_black_to_white)
{
    uint8_t bytes[6];
    for (int i = 0; i < 6; i++)
        bytes[i] = greys[i] / 257;
    write_png("hills.png", 3, 2, _i == 0 ? PNG_FORMAT_GRAY : PNG_FORMAT_LINEAR_Y,
              _i == 0 ? (gconstpointer)bytes : greys);
    g_autoptr(ScLevel) level = imported("import hills.png -o hills.sconce --height 10");
    const ScTerrain *terrain = sc_terrain_cast(sc_level_at(level, SC_KIND_TERRAIN, 0));
    for (int i = 0; i < 6; i++) {
        const int row = i / 3;
        assert_vec3(sc_terrain_vertex(terrain, i % 3, row), i % 3,
                    _i == 0 ? bytes[i] / 25.5F : greys[i] / 6553.5F, row);
    }
    g_auto(Outcome) info = run_program("info hills.sconce --json");
    g_autoptr(json_object) counts = outcome_json(&info);
    ck_assert_int_eq(json_object_get_int(json_object_object_get(counts, "terrains")), 1);
    ck_assert_int_eq(json_object_get_int(json_object_object_get(counts, "triangles")), 4);
    ck_assert_int_eq(json_object_get_int(json_object_object_get(counts, "tiles")), 0);
}
END_TEST

START_TEST(a_pgm_has_its_own_white_and_the_high_byte_first)
{
    static const char file[] = "P5\n# made 2 x 2\n2 2\n1000\n\0\0\1\xf4\0\n\3\xe8";
    write_file("deep.pgm", file, sizeof file - 1);
    g_autoptr(ScLevel) level = imported("import deep.pgm -o hills.sconce --height 10 --replace");
    const ScTerrain *terrain = sc_terrain_cast(sc_level_at(level, SC_KIND_TERRAIN, 0));
    assert_vec3(sc_terrain_vertex(terrain, 1, 0), 1, 5, 0);
    assert_vec3(sc_terrain_vertex(terrain, 0, 1), 0, 0.1F, 1);
    assert_vec3(sc_terrain_vertex(terrain, 1, 1), 1, 10, 1);
}
END_TEST

START_TEST(a_raw_file_is_square_and_a_level_is_replaced_until_it_is_worked_on)
{
    write_file("hills.r16", greys, 4 * sizeof *greys);
    sc_level_free(imported("import hills.r16 -o hills.sconce"));
    g_auto(Outcome) baked = run_program("bake hills.sconce");
    assert_status(baked, 0);
    g_autoptr(ScLevel) level = imported("import hills.r16 -o hills.sconce");
    ScTerrain *terrain = (ScTerrain *)sc_record_copy(sc_level_at(level, SC_KIND_TERRAIN, 0));
    assert_vec3(sc_terrain_vertex(terrain, 1, 1), 1, 16, 1);
    sc_terrain_set_height(terrain, 0, 0, 1);
    put(level, SC_RECORD(terrain));
    g_autofree char *text = level_text(level);
    write_file("hills.sconce", text, strlen(text));
    g_auto(Outcome) refused = run_program("import hills.r16 -o hills.sconce");
    assert_status(refused, 1);
    assert_contains(refused.err, "holds work");
}
END_TEST

static const struct {
    const char *arguments;
    int status;
    const char *message;
} refusals[] = {
    {"red.png", 1, "red.png: the image has colours"},
    {"line.png", 1, "line.png: it has 6 × 1 pixels"},
    {"wide.png", 1, "from 2 to 2049 a side"},
    {"short.png", 1, "short.png: the image cannot be decoded"},
    {"odd.raw", 1, "odd.raw: its 12 bytes are no square"},
    {"short.pgm", 1, "short.pgm: the image is damaged or cut off"},
    {"text.pgm", 1, "text.pgm: it does not start as a binary PGM"},
    {"missing.png", 1, "missing.png"},
    {"deep.png --height nan", 2, "--height takes a length"},
    {"deep.png --height 1e9", 2, "--height cannot be over"},
    {"deep.png --max-edge 1", 2, "only --height"},
    {"scene.obj --height 1", 2, "needs a greyscale image"},
};

START_TEST(bad_input_is_refused)
{
    static const uint8_t red[3 * 4] = {255};
    static const uint8_t black[2 * 2050];
    write_png("red.png", 2, 2, PNG_FORMAT_RGB, red);
    write_png("line.png", 6, 1, PNG_FORMAT_LINEAR_Y, greys);
    write_png("wide.png", 2050, 2, PNG_FORMAT_GRAY, black);
    write_png("deep.png", 3, 2, PNG_FORMAT_LINEAR_Y, greys);
    g_autofree char *deep = scratch_path("deep.png");
    g_autofree char *bytes = NULL;
    size_t size = 0;
    ck_assert(g_file_get_contents(deep, &bytes, &size, NULL));
    write_file("short.png", bytes, size - 25);
    write_file("short.pgm", "P5 2 2 255 ab", 13);
    write_file("text.pgm", "P2 1 1 1 0", 10);
    write_file("odd.raw", greys, sizeof greys);
    g_autofree char *arguments =
        g_strconcat("import -o never.sconce ", refusals[_i].arguments, NULL);
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, refusals[_i].status);
    assert_contains(outcome.err, refusals[_i].message);
    g_autofree char *output = scratch_path("never.sconce");
    ck_assert(!g_file_test(output, G_FILE_TEST_EXISTS));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_pixel_is_a_vertex_from_black_to_white, 0, 2);
    tcase_add_test(tests, a_pgm_has_its_own_white_and_the_high_byte_first);
    tcase_add_test(tests, a_raw_file_is_square_and_a_level_is_replaced_until_it_is_worked_on);
    tcase_add_loop_test(tests, bad_input_is_refused, 0, G_N_ELEMENTS(refusals));
}
