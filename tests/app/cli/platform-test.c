/* sconce render --platform, and the platform's triangle limit. */
#include "support/program.h"

#include "editor/files/image.h"
#include "model/file/disk.h"

typedef struct {
    GBytes *pixels;
    int width, height;
} Picture;

static void clear_picture(Picture *picture)
{
    g_bytes_unref(picture->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, clear_picture)

/* A box of 12 triangles. */
static void write_level(const char *profile)
{
    g_autofree char *text = g_strdup_printf(
        "{\"format\": \"sconce-level\", \"version\": 2, \"profile\": {%s},"
        " \"zones\": [{\"start\": true}], \"materials\": [{\"color\": \"#7b5d35\"}],"
        " \"brushes\": [{\"position\": [0.5, 0, 0.5], \"material\": 1}]}",
        profile);
    g_free(scratch_file("a.sconce", text));
}

static Picture render(const char *options)
{
    g_autofree char *arguments = g_strconcat("render a.sconce -o a.png ", options, NULL);
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 0);
    g_autofree char *path = scratch_path("a.png");
    g_autoptr(GBytes) png = sc_disk_read(path, NULL);
    Picture picture;
    picture.pixels = sc_image_decode(png, &picture.width, &picture.height, NULL);
    return picture;
}

START_TEST(a_larger_picture_repeats_the_consoles_pixels)
{
    write_level("");
    g_auto(Picture) small = render("--platform ps1");
    g_auto(Picture) large = render("--platform ps1 --size 640x480");
    ck_assert(small.width == 320 && small.height == 240);
    const uint32_t *few = g_bytes_get_data(small.pixels, NULL);
    const uint32_t *many = g_bytes_get_data(large.pixels, NULL);
    int wrong = 0;
    for (int at = 0; at < 640 * 480; at++)
        wrong += many[at] != few[at / 640 / 2 * 320 + at % 640 / 2];
    ck_assert_int_eq(wrong, 0);
    g_auto(Picture) memory = render("--platform ps1 --video-memory");
    ck_assert(memory.width == 1024 && memory.height == 512);
}
END_TEST

START_TEST(the_profile_switches_traits_unless_they_are_named)
{
    write_level("\"look_dither\": false");
    g_auto(Picture) own = render("--platform n64");
    g_auto(Picture) same = render(
        "--platform n64 --traits resolution,color_depth,modulation,textures,filter,fog,geometry");
    g_auto(Picture) dithered = render("--platform n64 --traits color_depth,dither");
    ck_assert(g_bytes_equal(own.pixels, same.pixels));
    ck_assert(!g_bytes_equal(own.pixels, dithered.pixels));
}
END_TEST

START_TEST(only_the_consoles_geometry_ends_at_the_draw_distance)
{
    write_level("\"draw_distance\": 5");
    g_auto(Picture) plain = render("--size 320x240 --eye=0.5,0.5,9");
    g_auto(Picture) none = render("--platform n64 --traits none --eye=0.5,0.5,9");
    g_auto(Picture) near = render("--platform n64 --traits geometry --eye=0.5,0.5,9");
    ck_assert(g_bytes_equal(plain.pixels, none.pixels));
    const size_t middle = 120 * 320 + 160;
    const uint32_t *box = g_bytes_get_data(none.pixels, NULL);
    const uint32_t *fog = g_bytes_get_data(near.pixels, NULL);
    ck_assert(box[middle] != box[0] && fog[middle] == fog[0]);
}
END_TEST

START_TEST(the_platforms_limit_takes_the_place_of_the_budget)
{
    write_level("\"platform\": \"ps1\", \"triangle_limit\": 11");
    g_auto(Outcome) limited = run_program("budget a.sconce");
    assert_contains(limited.out, "limit 11\n");
    write_level("\"platform\": \"ps1\", \"triangle_budget\": 11");
    g_auto(Outcome) within = run_program("check a.sconce");
    ck_assert_ptr_null(strstr(within.out, "region-budget"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_larger_picture_repeats_the_consoles_pixels);
    tcase_add_test(tests, the_profile_switches_traits_unless_they_are_named);
    tcase_add_test(tests, only_the_consoles_geometry_ends_at_the_draw_distance);
    tcase_add_test(tests, the_platforms_limit_takes_the_place_of_the_budget);
}
