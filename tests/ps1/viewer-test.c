/* What `sconce export` writes for the PlayStation, run in an emulator. `--verbose` shows the
 * figures of each view. Set KEEP to a folder to keep the pictures. */
#include "ps1/emulator.h"
#include "support/program.h"

#include "editor/budget/budget.h"
#include "editor/files/image.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/game/fog.h"
#include "model/game/zones.h"
#include "model/geometry/mesh-builder.h"

#include <libretro-common/libretro.h>

#define PIXELS (EMULATOR_WIDTH * EMULATOR_HEIGHT)
#define MAX_MEAN_ERROR 6
#define SECTOR 2048
#define BUTTON(name) (1U << RETRO_DEVICE_ID_JOYPAD_##name)
/* Where the pad's cross, circle and square lie. */
#define JUMP BUTTON(B)
#define USE BUTTON(A)
#define RUN BUTTON(Y)

typedef struct {
    const char *name, *level;
    vec3s feet;
    int heading; /* as a budget counts them */
} View;

static const View views[] = {
    {"crypt-stairs", "crypt", {{0, 2, 14}}, 0},
    {"crypt-hall", "crypt", {{2, 0, 4}}, 7},
    {"village-square", "village", {{-6.5F, 0, 13}}, 0},
    {"village-inn", "village", {{-5.25F, 0, -1.5F}}, 7},
    {"village-cave", "village", {{16, 0.25F, 2}}, 0},
};

/* With `start` in place of the player start, unless it is NULL. */
static void boot(const char *level, const ScStance *start)
{
    g_autofree char *arguments = g_strdup_printf("export '%s' -o a.exe --platform ps1", level);
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 0);
    g_autofree char *path = scratch_path("a.exe");
    g_autofree char *exe = NULL;
    size_t size = 0;
    ck_assert(g_file_get_contents(path, &exe, &size, NULL));
    size_t offset = 0;
    while (offset < size && memcmp(exe + offset, "SCPS", 4) != 0)
        offset += SECTOR;
    ck_assert_uint_lt(offset, size);
    if (start != NULL) {
        SpsLevel *header = (SpsLevel *)(exe + offset);
        const vec3s units = glms_vec3_scale(start->position, SPS_CELL);
        header->start = (SpsPoint){(int32_t)units.x, (int32_t)units.y, (int32_t)units.z};
        header->start_facing = (uint16_t)(start->facing / 360 * 65536);
        ck_assert(g_file_set_contents(path, exe, (gssize)size, NULL));
    }
    g_autofree char *folder = scratch_path("");
    ck_assert(emulator_start(folder, path));
    ck_assert(emulator_wait_for_picture());
}

static vec3s eye_now(void)
{
    const SpsPoint eye = emulator_status().eye;
    return glms_vec3_divs(sc_vec3(eye.x, eye.y, eye.z), SPS_CELL);
}

static void keep(const char *name, const char *suffix, const ScRgba *pixels)
{
    if (g_getenv("KEEP") == NULL)
        return;
    g_autoptr(GBytes) bytes = g_bytes_new(pixels, PIXELS * sizeof *pixels);
    g_autoptr(GBytes) png = sc_image_encode_png(bytes, EMULATOR_WIDTH, EMULATOR_HEIGHT, NULL);
    g_autofree char *path = g_strdup_printf("%s/%s-%s.png", g_getenv("KEEP"), name, suffix);
    ck_assert(sc_disk_write(path, png, NULL));
}

/* Of the emulator's picture against `sconce render` from the viewer's camera, of 255. */
static double mean_error(const char *name, const char *level)
{
    const Status status = emulator_status();
    const vec3s eye = eye_now();
    const vec3s target = sc_vec3_step(
        eye,
        sc_direction_from_angles(status.facing * 360.0F / 65536, status.pitch * 360.0F / 65536),
        10);
    g_autofree char *arguments =
        g_strdup_printf("render '%s' -o a.png --platform ps1 --eye=%f,%f,%f --target=%f,%f,%f",
                        level, eye.x, eye.y, eye.z, target.x, target.y, target.z);
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 0);
    g_autofree char *path = scratch_path("a.png");
    g_autoptr(GBytes) png = sc_disk_read(path, NULL);
    int size[2];
    g_autoptr(GBytes) pixels = sc_image_decode(png, &size[0], &size[1], NULL);
    const ScRgba *want = g_bytes_get_data(pixels, NULL);
    const ScRgba *got = emulator_picture();
    keep(name, "render", want);
    keep(name, "emulator", got);
    double error = 0;
    double brightness = 0;
    for (int i = 0; i < PIXELS; i++) {
        error += abs(got[i].r - want[i].r) + abs(got[i].g - want[i].g) + abs(got[i].b - want[i].b);
        brightness += want[i].r + want[i].g + want[i].b;
    }
    /* Otherwise a black screen would pass. */
    ck_assert_double_gt(brightness / PIXELS / 3, 2 * MAX_MEAN_ERROR);
    return error / PIXELS / 3;
}

/* What the budget counts from the viewer's eye, and its figure for the whole level. */
static void count_budget(const char *path, int heading, guint *here, guint *p95)
{
    g_autoptr(ScLevel) level = sc_level_open(path, NULL);
    g_autoptr(ScBudget) whole =
        sc_budget_new(level, (ScBudgetRequest){SC_PLATFORM_PS1}, NULL, NULL);
    *p95 = whole->views.p95;
    const ScZone *zone = sc_level_zone_or_start(whole->geometry->level, SC_NO_ID);
    const ScFog fog = sc_zone_fog(zone, SC_DETAIL_MAX, eye_now());
    g_array_set_size(whole->viewpoints->list, 1);
    g_array_index(whole->viewpoints->list, ScViewpoint, 0) =
        (ScViewpoint){eye_now(), 1, sc_regions_drawn_at(level, eye_now()), zone->record.id,
                      sc_fog_draw_distance(&fog)};
    g_autoptr(ScBudget) one = sc_budget_new(
        level, (ScBudgetRequest){SC_PLATFORM_PS1, .viewpoints = whole->viewpoints}, NULL, NULL);
    *here = g_array_index(one->views.counts, guint, heading);
}

START_TEST(the_console_draws_what_sconce_shows_and_counts)
{
    const View *view = &views[_i];
    g_autofree char *file = g_strdup_printf("data/examples/%s.sconce", view->level);
    g_autofree char *level = source_path(file);
    boot(level, &(ScStance){view->feet, 360.0F * view->heading / SC_HEADINGS});
    const Status status = emulator_status();
    const double error = mean_error(view->name, level);
    guint here = 0;
    guint p95 = 0;
    count_budget(level, view->heading, &here, &p95);
    g_print(
        "%s: mean error %.2f; draws %u triangles in %u pieces at %u frames a second; the budget "
        "counts %u here, and %u at the 95th percentile\n",
        view->name, error, status.drawn, status.sent, status.frames_per_second, here, p95);
    ck_assert_double_lt(error, MAX_MEAN_ERROR);
    ck_assert_uint_eq(status.dropped, 0);
    /* The viewer leaves out those that cover no pixel. */
    ck_assert_double_le(status.drawn, 1.05 * here);
    ck_assert_double_ge(status.drawn, 0.6 * here);
    emulator_stop();
}
END_TEST

/* Before a turned sky, a card in each blend mode, with and without a texture, and a sprite. The
 * texture has holes and texels that blend. */
static char *write_cards(void)
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    ScRgba pixels[8 * 8];
    for (int i = 0; i < 8 * 8; i++)
        pixels[i] = (ScRgba){i % 8 * 32, i / 8 * 32, 160, i < 8 ? 0 : i < 32 ? 128 : 255};
    g_autoptr(GBytes) bytes = g_bytes_new(pixels, sizeof pixels);
    ScId textures[3];
    for (int i = 0; i < 3; i++)
        textures[i] = put(level, SC_RECORD(sc_texture_from_pixels(bytes, 8, 8, NULL)));
    for (int i = 0; i < 8; i++) {
        ScMaterial *material = sc_material_new();
        material->alpha_mode = SC_ALPHA_BLEND;
        material->ps1_blend = i % 4;
        material->color = (ScColor){255, 200, 100};
        material->opacity = i == 0 ? 0.5F : 1;
        material->texture = i < 4 ? SC_NO_ID : textures[i > 4];
        ScTile *card = sc_tile_new();
        card->mesh = put_square_mesh(level, 1, put(level, SC_RECORD(material)));
        card->placed.transform.position = sc_vec3(i % 4 * 1.25F - 3, i < 4 ? 3 : 1.5F, -5);
        card->placed.transform.rotation.x = 90;
        put(level, SC_RECORD(card));
    }
    ScObject *sprite = sc_object_new();
    sprite->sprite = textures[2];
    sprite->placed.transform.position = sc_vec3(2.5F, 1, -5);
    put(level, SC_RECORD(sprite));
    g_autoptr(ScMeshBuilder) sky = sc_mesh_builder_new();
    static const vec3s corners[] = {{{-9, -9, -4}}, {{9, -9, -4}}, {{0, 12, -4}}};
    for (int i = 0; i < 3; i++)
        sc_mesh_builder_add_vertex(sky,
                                   (ScVertex){corners[i], .color = {40 + 40 * i, 100, 20, 255}});
    sc_mesh_builder_add_triangle(sky, SC_NO_ID, 0, 2, 1);
    ScZone *zone = sc_zone_new();
    zone->start = true;
    zone->fog_mode = SC_FOG_NONE;
    zone->sky = put(level, SC_RECORD(sc_mesh_builder_build(sky)));
    zone->sky_yaw = 40;
    put(level, SC_RECORD(zone));
    g_autofree char *text = level_text(level);
    return scratch_file("cards.sconce", text);
}

START_TEST(blend_modes_sprites_and_skies_look_the_same)
{
    g_autofree char *level = write_cards();
    boot(level, NULL);
    ck_assert_double_lt(mean_error("cards", level), 1);
    emulator_stop();
}
END_TEST

/* A floor with a step of half a cell to the north, and a wall at z = -6 on that. To the east is an
 * exit floor, to the west a door, and to the south a pit. */
static char *write_course(void)
{
    g_autoptr(ScLevel) level = level_from(
        "'materials': [{'color': '#c08040'}, {'color': '#4080c0'}],"
        "'zones': [{'start': true, 'fog_mode': 'none'},"
        "  {'trigger': [2, 0, 0], 'target': [-5, 0, -2], 'facing': 270, 'moves_player': true},"
        "  {'trigger': [-7, 0, -2], 'moves_player': false, 'fog_mode': 'vertex'}],"
        "'objects': [{'class': 'Player start', 'position': [0.5, 0, 0.5]},"
        "  {'class': 'Door', 'position': [-6.25, 0, -1.75]}],"
        "'brushes': [{'position': [0, -1, -3], 'size': [16, 1, 10], 'material': 1},"
        "  {'position': [0, 0, -5.5], 'size': [4, 0.5, 5], 'material': 2},"
        "  {'position': [0, 0, -6.5], 'size': [16, 4, 1], 'material': 1},"
        "  {'position': [2.5, 0, 0.5], 'size': [1, 0.125, 1], 'surface': 'Exit floor'},"
        "  {'position': [0, -5, 5], 'size': [16, 1, 16], 'surface': 'Death plane', 'solid': "
        "false}]");
    g_autofree char *text = level_text(level);
    return scratch_file("course.sconce", text);
}

static vec3s hold(int frames, unsigned buttons)
{
    emulator_run(frames, buttons);
    emulator_run(6, 0);
    return eye_now();
}

START_TEST(the_pad_walks_climbs_and_is_stopped_by_a_wall)
{
    g_autofree char *level = write_course();
    boot(level, NULL);
    ck_assert_float_lt(glms_vec3_distance(eye_now(), sc_vec3(0.5F, 1.6F, 0.5F)), 0.01);
    /* 2.2 cells a second. */
    ck_assert_float_eq_tol(hold(60, BUTTON(UP)).z, 0.5 - 2.2, 0.2);
    const vec3s stopped = hold(90, BUTTON(UP) | RUN);
    ck_assert_float_lt(glms_vec3_distance(stopped, sc_vec3(0.5F, 2.1F, -6 + 0.3F)), 0.02);
    /* It slides along the wall. */
    const vec3s slid = hold(30, BUTTON(UP) | BUTTON(R));
    ck_assert_float_eq_tol(slid.z, stopped.z, 0.02);
    ck_assert_float_gt(slid.x, 1);
    emulator_run(20, JUMP);
    ck_assert_float_eq_tol(eye_now().y, 2.1 + 1.15, 0.2);
    ck_assert_float_eq_tol(hold(40, 0).y, 2.1, 0.01);
    /* With the wall at arm's length, its triangles pass the eye and must be divided. */
    hold(35, BUTTON(LEFT));
    ck_assert(emulator_wait_for_picture());
    ck_assert_uint_gt(emulator_status().sent, emulator_status().drawn);
    ck_assert_double_lt(mean_error("course", level), 1);
    emulator_stop();
}
END_TEST

START_TEST(exit_floors_and_doors_fire_zones_and_a_death_returns)
{
    g_autofree char *level = write_course();
    boot(level, NULL);
    ck_assert_float_gt(hold(50, BUTTON(DOWN)).z, 2);
    ck_assert_float_lt(hold(10, BUTTON(DOWN)).y, 1.5);
    ck_assert_float_lt(glms_vec3_distance(hold(60, 0), sc_vec3(0.5F, 1.6F, 0.5F)), 0.01);
    for (int i = 0; i < 30 && emulator_status().zone == 0; i++)
        hold(2, BUTTON(R));
    ck_assert_float_lt(glms_vec3_distance(eye_now(), sc_vec3(-5, 1.6F, -2)), 0.01);
    ck_assert(emulator_status().zone == 1 && emulator_status().facing == 49152);
    hold(6, USE);
    ck_assert_uint_eq(emulator_status().zone, 2);
    emulator_stop();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_console_draws_what_sconce_shows_and_counts, 0,
                        G_N_ELEMENTS(views));
    tcase_add_test(tests, blend_modes_sprites_and_skies_look_the_same);
    tcase_add_test(tests, the_pad_walks_climbs_and_is_stopped_by_a_wall);
    tcase_add_test(tests, exit_floors_and_doors_fire_zones_and_a_death_returns);
}
