/* Every case runs twice: on desktop GL and on GLES.
 *
 * The picture looks north at an actor who faces it. In front of it is one more part of its own: a
 * wall of the colour (200, 100, 50), which fills the picture. */
#include "support/picture.h"

#include "editor/files/image.h"
#include "model/effects/knight.h"
#include "model/effects/playback.h"

#include <cglm/struct/affine.h>

#define MIDDLE (SIDE * SIDE / 2 + SIDE / 2)

static ScLevel *level;
static ScCharacter *character;
static ScPlayback *playback;
static ScFrame frame;

static ScPart *wall(void)
{
    return sc_character_part(character, (int)character->parts->len - 1);
}

static void add_wall(void)
{
    g_autoptr(ScLevel) materials = sc_level_new_bare();
    g_autoptr(GBytes) texel = g_bytes_new(&(ScRgba){200, 100, 50, 255}, sizeof(ScRgba));
    ScMaterial *material = sc_material_new();
    material->texture = put(materials, SC_RECORD(sc_texture_from_pixels(texel, 1, 1, NULL)));
    const ScId mesh = put_square_mesh(materials, 40, put(materials, SC_RECORD(material)));
    const mat4s upright = glms_rotate_x(glms_translate_make(sc_vec3(-20, 20, 3)), GLM_PI_2f);
    const int still =
        sc_rig_add_bone(character->rig, "still", SC_NO_BONE, sc_joint_at(glms_vec3_zero()));
    sc_character_add_part(
        character, (ScPart){upright, (ScMesh *)sc_level_mesh(materials, mesh), materials, still});
}

static void start(int api)
{
    start_renderer(api);
    level = level_from("'zones': [{'start': true, 'ambient': '#808080'}], 'effects': {'trails':"
                       " [{'color': '#0000ff', 'alpha': 255, 'duration': 5000,"
                       " 'bound_to': ['heavy']}]}");
    character = sc_knight_new();
    add_wall();
    const ScSurroundings surroundings = {{.facing = 180}, .ambient = {{1, 1, 0.5F}}};
    playback =
        sc_playback_new((ScPlaybackSetup){character, sc_level_effects(level), surroundings, 60});
    const ScView view = {{{0, 1, 10}},         {{1, 0, 0}},      {{0, 1, 0}}, {{0, 0, -1}},
                         .orthographic = true, .half_height = 2, .far = 20,   .width = SIDE,
                         .height = SIDE,       .scale = 1};
    frame = (ScFrame){level, view, .light_objects = true};
    sc_frame_enter_zone(&frame, sc_level_zone_or_start(level, SC_NO_ID));
}

static void tear_down(void)
{
    g_clear_pointer(&playback, sc_playback_free);
    g_clear_pointer(&character, sc_character_unref);
    g_clear_pointer(&level, sc_level_free);
}

static ScFrameStats draw(void)
{
    frame.actor = sc_playback_actor(playback);
    return draw_frame(&frame);
}

START_TEST(a_part_is_lit_and_fogged_unless_it_glows_or_flashes)
{
    start(_i);
    ck_assert_uint_eq(draw().texture_bytes, sizeof(ScRgba));
    assert_pixel_within(2, MIDDLE, 100, 50, 25);
    wall()->glows = true;
    ck_assert_uint_eq(draw().texture_bytes, 0);
    assert_pixel_within(2, MIDDLE, 200, 100, 50);
    frame.fog = (ScFog){SC_FOG_PIXEL, {0, 0, 250}, {{0, 1, 13}}, 0, 20, 1};
    draw();
    assert_pixel_within(2, MIDDLE, 100, 50, 150);
    sc_playback_begin(playback, sc_pose_cue(SC_POSE_HURT));
    draw();
    ck_assert(pixel_is_near(pixels[MIDDLE], sc_frame_flash_color(&frame), 1));
}
END_TEST

/* At first all but the trail is lost in white fog. Plain blending of (0, 0, 128) over that takes
 * as much from red as from green, and half as much from blue; adding it, or fog on it, would leave
 * white. Then the wall is in front of it. */
START_TEST(a_trail_is_blended_without_depth_or_fog)
{
    start(_i);
    frame.fog = (ScFog){SC_FOG_PIXEL, {255, 255, 255}, {{0, 1, 50}}, 0, 1, 1};
    frame.background = (ScRgba){255, 255, 255, 255};
    sc_playback_begin(playback, sc_pose_cue(SC_POSE_HEAVY));
    sc_playback_seek(playback, 480);
    draw();
    int darkest = 255;
    for (const ScRgba *pixel = pixels; pixel < pixels + G_N_ELEMENTS(pixels); pixel++) {
        darkest = MIN(darkest, pixel->r);
        if (pixel->r != pixel->g || abs(2 * (255 - pixel->b) - (255 - pixel->r)) > 6)
            ck_abort_msg("a pixel is (%d, %d, %d)", pixel->r, pixel->g, pixel->b);
    }
    ck_assert_int_lt(darkest, 128);
    frame.fog = (ScFog){0};
    draw();
    int bluest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(pixels); i++)
        bluest = MAX(bluest, pixels[i].b);
    ck_assert_int_gt(bluest, 75);
}
END_TEST

START_TEST(a_blob_shadow_darkens_the_ground_and_fades_in_a_jump)
{
    start(_i);
    for (guint i = 0; i < character->parts->len; i++)
        sc_character_part(character, (int)i)->hidden = true;
    frame.view = view_on_square(2);
    frame.background = (ScRgba){200, 200, 200, 255};
    ScSurroundings around = {{sc_vec3(1, 0, 1)}, .shadow = {true, sc_vec3(1, 0, 1)}};
    for (int i = 0; i < SC_BLOB_RIM_POINTS; i++)
        around.shadow.rim[i] = glms_vec3_add(around.shadow.centre, sc_blob_shadow_spoke(i));
    g_autoptr(ScLevel) uncloaked = level_from("'effects': {'cloak': false}");
    for (int height = 0; height <= 4; height += 2) {
        around.stance.position.y = (float)height;
        g_autoptr(ScActor) actor =
            sc_actor_new(character, sc_level_effects(uncloaked), around, SC_NO_CLIP);
        frame.actor = actor;
        draw_frame(&frame);
        const uint8_t left = 90 + 110 * height / 4;
        assert_pixel(MIDDLE, left, left, left);
        assert_pixel(0, 200, 200, 200);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    const TTest *const cases[] = {
        a_part_is_lit_and_fogged_unless_it_glows_or_flashes,
        a_trail_is_blended_without_depth_or_fog,
        a_blob_shadow_darkens_the_ground_and_fades_in_a_jump,
    };
    add_picture_tests(tests, cases, G_N_ELEMENTS(cases));
}
