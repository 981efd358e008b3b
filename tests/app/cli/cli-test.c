/* The command line's contract: exit statuses, what goes to which stream, and what is written. */
#include "support/program.h"

#include "config.h"
#include "editor/files/image.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"

/* A red unit cube, and a lamp that is too far away to matter. */
static const char *const cube =
    "{\"format\": \"sconce-level\", \"mine\": 7, \"materials\": [{\"color\": \"#c80000\"}],"
    " \"brushes\": [{\"material\": 1}], \"lights\": [{\"position\": [0, 99, 0]}],"
    " \"zones\": [{\"start\": true, \"fog_color\": \"#102030\"}, {}]}";

static void set_up(void)
{
    g_free(scratch_file("a.sconce", cube));
    g_free(scratch_file("bad.sconce", "{\"format\": \"sconce-level\", \"grid\": {\"width\": 0}}"));
    g_free(scratch_file("new.sconce", "{\"format\": \"sconce-level\", \"version\": 99}"));
}

static bool is_untouched(void)
{
    g_autofree char *path = scratch_path("a.sconce");
    g_autofree char *text = file_text(path);
    return g_str_equal(text, cube);
}

static ScLevel *open_scratch(const char *name)
{
    g_autofree char *path = scratch_path(name);
    g_autoptr(GError) error = NULL;
    ScLevel *level = sc_level_open(path, &error);
    assert_no_error(error);
    return level;
}

static int64_t number_at(json_object *object, const char *key)
{
    json_object *value = json_object_object_get(object, key);
    ck_assert_msg(json_object_is_type(value, json_type_int), "%s is not a whole number", key);
    return json_object_get_int64(value);
}

static const char *const answers[][2] = {
    {"--version", "sconce " SC_VERSION "\n"},
    {"--help", "sconce bake LEVEL"},
    {"-h", "sconce render LEVEL"},
    {"bake --help", "--set=KEY=VALUE"},
    {"info --help", "--json"},
    {"render --help", "--shading"},
    {"info a.sconce", "triangles  12\n"},
};

START_TEST(an_answer_goes_to_stdout)
{
    g_auto(Outcome) outcome = run_program(answers[_i][0]);
    assert_status(outcome, 0);
    assert_contains(outcome.out, answers[_i][1]);
    ck_assert_str_eq(outcome.err, "");
}
END_TEST

static const struct {
    int status;
    const char *arguments, *message;
} refusals[] = {
    {2, "bkae a.sconce", "no command or file “bkae”"},
    {2, "--bake", "no option “--bake”"},
    {2, "a.sconce bad.sconce", "one file at a time"},
    {2, "info", "expected one file"},
    {2, "bake a.sconce bad.sconce", "expected one file"},
    {2, "bake a.sconce --fast", "--fast"},
    {2, "bake a.sconce -o", "-o"},
    {2, "bake a.sconce --preset noon", "day, dusk, night"},
    {2, "bake a.sconce --quality best", "quality: expected"},
    {2, "bake a.sconce --threads -1", "--threads"},
    {2, "bake a.sconce --set ao_rays", "KEY=VALUE"},
    {2, "bake a.sconce --set rays=8", "ao_radius, ao_rays"},
    {2, "bake a.sconce --set ao_rays=", "ao_rays: expected a whole number"},
    {2, "bake a.sconce --set ao_amount=2", "ao_amount: 2 is outside"},
    {2, "bake a.sconce --set ao_amount=0,5", "ao_amount: expected a number"},
    {2, "bake a.sconce --set ao_amount=nan", "ao_amount: expected a number"},
    {2, "render a.sconce", "-o is needed"},
    {2, "render a.sconce -o a.sconce", ".png"},
    {2, "render a.sconce -o a.jpg", ".png"},
    {2, "render a.sconce -o a.png --size 0x9", "--size"},
    {2, "render a.sconce -o a.png --eye 1,2", "--eye"},
    {2, "render a.sconce -o a.png --eye 1,2,3 --target 1,2,3", "same point"},
    {2, "render a.sconce -o a.png --shading flat", "--shading"},
    {2, "render a.sconce -o a.png --fog thick", "--fog"},
    {2, "render a.sconce -o a.png --platform none", "ps1 or n64"},
    {2, "render a.sconce -o a.png --traits dither", "needs --platform"},
    {2, "render a.sconce -o a.png --platform n64 --traits affine", "some of resolution,"},
    {2, "render a.sconce -o a.png --platform n64 --video-memory", "needs --platform ps1"},
    {2, "render a.sconce -o a.png --overlays gizmos,stars", "“stars”"},
    {1, "info gone.sconce --json", "gone.sconce: cannot be read: No such file"},
    {1, "info bad.sconce", "bad.sconce: grid.width: 0 is outside"},
    {1, "info a.sconce --json >/dev/full", "standard output"},
    {1, "info a.sconce >/dev/full", "standard output"},
    {1, "bake new.sconce --json", "needs a newer Sconce"},
    {1, "bake a.sconce --preset level", "a.sconce: the level has no directional light"},
    {1, "bake a.sconce -o gone/b.sconce --json", "gone/b.sconce: cannot be written"},
    {1, "render bad.sconce -o a.png", "bad.sconce: grid.width"},
    {1, "render a.sconce -o gone/a.png --size 8x8", "gone/a.png: cannot be written"},
};

START_TEST(a_refusal_goes_to_stderr_and_changes_nothing)
{
    g_auto(Outcome) outcome = run_program(refusals[_i].arguments);
    assert_contains(outcome.err, refusals[_i].message);
    assert_status(outcome, refusals[_i].status);
    ck_assert_str_eq(outcome.out, "");
    ck_assert(is_untouched());
}
END_TEST

START_TEST(info_counts_as_json)
{
    g_auto(Outcome) outcome = run_program("info --json a.sconce");
    assert_status(outcome, 0);
    g_autoptr(json_object) counts = outcome_json(&outcome);
    ck_assert_int_eq(number_at(counts, "tiles"), 0);
    ck_assert_int_eq(number_at(counts, "brushes"), 1);
    ck_assert_int_eq(number_at(counts, "triangles"), 12);
    ck_assert_int_eq(number_at(counts, "vertices"), 24);
    ck_assert_int_eq(number_at(counts, "lights"), 1);
    ck_assert_int_eq(number_at(counts, "zones"), 2);
}
END_TEST

START_TEST(bake_saves_in_place_and_set_comes_after_the_preset)
{
    g_auto(Outcome) outcome =
        run_program("bake a.sconce --set 'ground_color=#204060' --preset FLAT "
                    "--set ao_radius=.5 --set ao_rays=+9 --quality classic");
    assert_status(outcome, 0);
    ck_assert_str_eq(outcome.out, "");
    assert_contains(outcome.err, "24 vertices");
    g_autoptr(ScLevel) level = open_scratch("a.sconce");
    assert_rgb(sc_level_bake(level)->sky_color, 255, 255, 255);
    ck_assert_float_eq(sc_level_bake(level)->ao_radius, 0.5F);
    ck_assert_int_eq(sc_level_bake(level)->ao_rays, 9);
    ck_assert_ptr_nonnull(sc_level_unknown(level));
    /* A box starts with its base, which gets half the ground's bytes. */
    const ScTile *box = sc_tile_or_brush(sc_level_at(level, SC_KIND_BRUSH, 0));
    const ScColor *light = g_bytes_get_data(box->light, NULL);
    assert_rgb(light[0], 16, 32, 48);
}
END_TEST

START_TEST(bake_with_an_output_leaves_the_level_alone)
{
    g_auto(Outcome) outcome = run_program("bake a.sconce -o 'Höhle 1.sconce' --json --threads 3 "
                                          "--set ao_rays=5 --set sun_elevation=90");
    assert_status(outcome, 0);
    ck_assert(is_untouched());
    g_autoptr(json_object) report = outcome_json(&outcome);
    ck_assert_int_eq(number_at(report, "vertices"), 24);
    /* Only the top's four vertices face the sun. */
    ck_assert_int_eq(number_at(report, "rays"), 24 * 5 + 4);
    ck_assert_ptr_nonnull(json_object_object_get(report, "seconds"));
    g_autoptr(ScLevel) level = open_scratch("Höhle 1.sconce");
    ck_assert_ptr_nonnull(sc_tile_or_brush(sc_level_at(level, SC_KIND_BRUSH, 0))->light);
}
END_TEST

static const struct {
    const char *options;
    ScColor middle;
} pictures[] = {
    /* Unbaked light is 128, which means 256/255. */
    {"", {201, 0, 0}},
    {"--shading colors", {255, 255, 255}},
    {"--eye -4,0.5,0", {201, 0, 0}},
    {"--eye 0,5,0 --target 0,0,0", {201, 0, 0}},
    {"--eye 0,5,0 --target 0,9,0", {16, 32, 48}},
};

/* ScRgba, 40 × 30. */
static GBytes *render(const char *level, const char *options)
{
    g_autofree char *arguments =
        g_strdup_printf("render %s -o a.png --size 40x30 %s", level, options);
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 0);
    ck_assert_str_eq(outcome.out, "");
    g_autofree char *path = scratch_path("a.png");
    g_autoptr(GBytes) png = sc_disk_read(path, NULL);
    int width = 0;
    int height = 0;
    GBytes *picture = sc_image_decode(png, &width, &height, NULL);
    ck_assert(width == 40 && height == 30);
    return picture;
}

START_TEST(render_writes_a_png_on_the_fog_colour)
{
    g_autoptr(GBytes) picture = render("a.sconce", pictures[_i].options);
    const ScRgba *pixels = g_bytes_get_data(picture, NULL);
    const ScColor middle = pictures[_i].middle;
    assert_rgb(pixels[0], 16, 32, 48);
    assert_rgb(pixels[15 * 40 + 20], middle.r, middle.g, middle.b);
}
END_TEST

/* A red floor 40 cells wide under a white lamp, in blue fog from 2 to 6 cells at Max. */
static const char *const foggy =
    "{\"format\": \"sconce-level\", \"materials\": [{\"color\": \"#c80000\"}],"
    " \"brushes\": [{\"material\": 1, \"size\": [40, 1, 40]}],"
    " \"lights\": [{\"position\": [9, 3, 0]}], \"zones\": [{\"start\": true,"
    " \"fog_mode\": \"pixel\", \"fog_max\": [2, 6], \"fog_color\": \"#0000c8\"}]}";

static const struct {
    const char *options;
    ScColor middle;
} foggy_pictures[] = {
    {"", {201, 0, 0}},
    {"--eye 0,5,0 --target 0,0,0", {100, 0, 100}},
    {"--eye 0,5,0 --target 0,0,0 --fog off", {201, 0, 0}},
    {"--eye 0,30,0 --target 0,0,0", {0, 0, 200}},
    {"--eye 9,5,0 --target 9,0,0 --overlays none", {100, 0, 100}},
    {"--eye 9,5,0 --target 9,0,0 --overlays gizmos", {255, 255, 255}},
};

START_TEST(render_measures_fog_from_a_given_eye_only)
{
    g_free(scratch_file("fog.sconce", foggy));
    g_autoptr(GBytes) picture = render("fog.sconce", foggy_pictures[_i].options);
    const ScRgba found = ((const ScRgba *)g_bytes_get_data(picture, NULL))[14 * 40 + 20];
    const ScColor wanted = foggy_pictures[_i].middle;
    ck_assert_msg(abs(found.r - wanted.r) + abs(found.g - wanted.g) + abs(found.b - wanted.b) <= 2,
                  "the middle is (%d, %d, %d)", found.r, found.g, found.b);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, an_answer_goes_to_stdout, 0, G_N_ELEMENTS(answers));
    tcase_add_loop_test(tests, a_refusal_goes_to_stderr_and_changes_nothing, 0,
                        G_N_ELEMENTS(refusals));
    tcase_add_test(tests, info_counts_as_json);
    tcase_add_test(tests, bake_saves_in_place_and_set_comes_after_the_preset);
    tcase_add_test(tests, bake_with_an_output_leaves_the_level_alone);
    tcase_add_loop_test(tests, render_writes_a_png_on_the_fog_colour, 0, G_N_ELEMENTS(pictures));
    tcase_add_loop_test(tests, render_measures_fog_from_a_given_eye_only, 0,
                        G_N_ELEMENTS(foggy_pictures));
}
