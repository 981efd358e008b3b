#include "support/support.h"

#include "editor/edits/trails.h"
#include "editor/play/actor-drag.h"
#include "model/effects/knight.h"

/* Looks north, with 100 pixels to a cell. */
static const ScView view = {{{0, 1, 10}},         {{1, 0, 0}},      {{0, 1, 0}}, {{0, 0, -1}},
                            .orthographic = true, .half_height = 2, .far = 20,   .width = 400,
                            .height = 400,        .scale = 1};

static ScDocument *document;
static ScActorPreview *actor_preview;

static void set_up(void)
{
    document = sc_document_new();
    actor_preview = sc_actor_preview_new(document);
    sc_actor_preview_place(actor_preview, (ScStance){.facing = 90});
}

static void tear_down(void)
{
    g_object_unref(actor_preview);
    g_object_unref(document);
}

static const ScActor *actor(void)
{
    return sc_playback_actor(sc_actor_preview_playback(actor_preview));
}

static double time_now(void)
{
    return sc_playback_time(sc_actor_preview_playback(actor_preview));
}

static const ScEffects *effects(void)
{
    return sc_level_effects(sc_document_level(document));
}

START_TEST(it_plays_slowly_stops_at_the_end_or_loops)
{
    sc_actor_preview_set_options(actor_preview,
                                 (ScActorPreviewOptions){.speed = 0.25F, .frame_rate = 30});
    sc_actor_preview_play(actor_preview, sc_pose_cue(SC_POSE_PARRY));
    sc_actor_preview_advance(actor_preview, 150);
    ck_assert_double_eq_tol(time_now(), 33.33, 0.01);
    sc_actor_preview_step(actor_preview, 2);
    sc_actor_preview_advance(actor_preview, 200);
    ck_assert_double_eq_tol(time_now(), 100, 0.01);

    for (int loop = 0; loop < 2; loop++) {
        sc_actor_preview_set_options(actor_preview,
                                     (ScActorPreviewOptions){false, true, loop, 1, 30});
        for (int tick = 0; tick < 8; tick++)
            sc_actor_preview_advance(actor_preview, 250);
        ck_assert(sc_actor_preview_options(actor_preview).playing == loop);
        ck_assert(loop ? time_now() < 500 : time_now() == 1500);
    }
}
END_TEST

START_TEST(a_slow_display_still_shows_the_flash)
{
    sc_actor_preview_play(actor_preview, sc_pose_cue(SC_POSE_GUARD));
    sc_actor_preview_advance(actor_preview, 100);
    sc_actor_preview_play(actor_preview, sc_pose_cue(SC_POSE_HURT));
    sc_actor_preview_advance(actor_preview, 100);
    ck_assert(sc_actor_flashes(actor()));
    sc_actor_preview_advance(actor_preview, 1);
    ck_assert(!sc_actor_flashes(actor()));
}
END_TEST

START_TEST(a_preset_shows_at_once_and_is_undone)
{
    sc_actor_preview_play(actor_preview, sc_pose_cue(SC_POSE_LIGHT));
    sc_actor_preview_seek(actor_preview, 200);
    ScEdit *edit = sc_document_edit(document, "Trail");
    sc_edit_add_trail(edit);
    sc_edit_change_trail(edit, 4)->alpha = 77;
    sc_edit_bind_trail(edit, 4, "light", true);
    sc_edit_remove_trail(edit, 1);
    ck_assert(sc_document_apply(document, edit, NULL));
    ck_assert_str_eq(sc_effects_trail_for(effects(), "light")->record.name, "Trail 5");
    ck_assert_ptr_null(sc_effects_trail_for(effects(), "heavy"));
    ck_assert_int_eq(sc_actor_ribbon(actor(), SC_SIDE_RIGHT)->style.alpha, 77);
    ck_assert_double_eq(time_now(), 200);
    sc_document_undo(document);
    ck_assert_int_eq(sc_actor_ribbon(actor(), SC_SIDE_RIGHT)->style.alpha, 160);
}
END_TEST

START_TEST(drags_turn_the_actor_and_move_markers)
{
    g_autofree char *before = level_text(sc_document_level(document));
    const ScView above = {
        {{0, 10, 1}}, {{1, 0, 0}}, {{0, 0, -1}}, {{0, -1, 0}}, true, 2, 0, 20, 400, 400, 1};
    ScActorDrag drag = sc_actor_drag_place(actor_preview, &above, glms_vec3_zero());
    ck_assert_float_eq_tol(sc_actor_surroundings(actor()).stance.facing, 180, 0.01);
    sc_actor_drag_move(actor_preview, drag, &above, (vec2s){{300, 100}});
    ck_assert_float_eq_tol(sc_actor_surroundings(actor()).stance.facing, 90, 0.01);

    const vec3s tip = sc_actor_marker(actor(), SC_SIDE_RIGHT, SC_MARKER_TIP);
    vec2s pixel;
    sc_view_project(&view, tip, &pixel);
    ck_assert_int_eq(sc_actor_drag_marker(actor_preview, &view, pixel).kind, SC_ACTOR_DRAG_NONE);
    sc_actor_preview_set_options(actor_preview,
                                 (ScActorPreviewOptions){.frame_rate = 60, .trail_overlay = true});
    drag = sc_actor_drag_marker(actor_preview, &view, pixel);
    sc_actor_drag_move(actor_preview, drag, &view, (vec2s){{pixel.x + 50, pixel.y - 25}});
    assert_vec3(sc_actor_marker(actor(), SC_SIDE_RIGHT, SC_MARKER_TIP), tip.x + 0.5F, tip.y + 0.25F,
                tip.z);
    if (_i == 0) {
        sc_actor_drag_cancel(actor_preview, &drag);
    } else {
        sc_actor_drag_end(actor_preview, &drag);
        assert_vec3(sc_actor_marker(actor(), SC_SIDE_RIGHT, SC_MARKER_TIP), tip.x + 0.5F,
                    tip.y + 0.25F, tip.z);
        sc_document_undo(document);
    }
    assert_vec3(sc_actor_marker(actor(), SC_SIDE_RIGHT, SC_MARKER_TIP), tip.x, tip.y, tip.z);
    sc_actor_preview_remove(actor_preview);
    ck_assert_ptr_null(sc_actor_preview_playback(actor_preview));
    g_autofree char *after = level_text(sc_document_level(document));
    ck_assert_str_eq(before, after);
    ck_assert(!sc_document_is_modified(document));
}
END_TEST

START_TEST(the_knight_stands_in_until_the_bones_are_mapped)
{
    g_autoptr(ScCharacter) model = sc_knight_new();
    model->map.bones[SC_ROLE_CHEST] = SC_NO_BONE;
    sc_actor_preview_choose(actor_preview,
                            sc_actor_assets_new(sc_character_ref(model), "/models/troll.glb"));
    g_autofree char *summary = sc_actor_preview_summary(actor_preview);
    assert_contains(summary, "troll.glb: no bone was found for: Chest");
    ck_assert(sc_actor_character(actor()) != model);
    model->map.bones[SC_ROLE_CHEST] = SC_ROLE_SPINE;
    sc_actor_preview_commit_character(actor_preview, "Choose a Bone");
    ck_assert(sc_actor_character(actor()) == model);

    sc_actor_preview_choose(actor_preview,
                            sc_actor_assets_new(sc_knight_new(), "/models/troll.glb"));
    ck_assert_int_eq(sc_actor_character(actor())->map.bones[SC_ROLE_CHEST], SC_ROLE_SPINE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, it_plays_slowly_stops_at_the_end_or_loops);
    tcase_add_test(tests, a_slow_display_still_shows_the_flash);
    tcase_add_test(tests, a_preset_shows_at_once_and_is_undone);
    tcase_add_loop_test(tests, drags_turn_the_actor_and_move_markers, 0, 2);
    tcase_add_test(tests, the_knight_stands_in_until_the_bones_are_mapped);
}
