#include "app/cli/render-actor.h"

#include "app/cli/command.h"
#include "editor/play/actor-assets.h"
#include "editor/play/collision.h"
#include "model/effects/knight.h"
#include "model/effects/overrides.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

#define LATEST_TIME_MS 600000
/* Towards the camera that frames a level. */
#define DEFAULT_FACING 180

void sc_actor_request_clear(ScActorRequest *request)
{
    g_free(request->place_text);
    g_free(request->facing_text);
    g_free(request->play);
    g_free(request->time_text);
    g_free(request->model);
}

bool sc_actor_request_parse(ScActorRequest *request, GError **error)
{
    double facing = DEFAULT_FACING;
    if (request->facing_text != NULL && !sc_command_numbers(request->facing_text, ',', 1, &facing))
        return sc_fail(error, SC_ERROR_INVALID, _("--facing takes degrees, not “%s”"),
                       request->facing_text);
    request->stance.facing = (float)fmod(facing, 360);
    if (request->time_text != NULL &&
        (!sc_command_numbers(request->time_text, ',', 1, &request->time) || request->time < 0 ||
         request->time > LATEST_TIME_MS))
        return sc_fail(error, SC_ERROR_INVALID, _("--time takes ms from 0 to %d, not “%s”"),
                       LATEST_TIME_MS, request->time_text);
    return true;
}

bool sc_actor_request_is_made(const ScActorRequest *request)
{
    return request->place_text != NULL || request->facing_text != NULL || request->play != NULL ||
           request->model != NULL;
}

/* The level's own actor, unless another model is asked for. */
static ScCharacter *figure_for(const ScActorRequest *request, const ScLevel *level)
{
    g_autoptr(ScEffects) effects = (ScEffects *)sc_record_copy(&sc_level_effects(level)->record);
    if (request->model != NULL)
        sc_overrides_reset(effects, request->model);
    g_autoptr(ScActorAssets) assets = sc_actor_assets_open(effects, NULL);
    if (request->model == NULL)
        sc_actor_assets_apply_overrides(assets, level);
    for (GStrv warning = assets->warnings; warning != NULL && *warning != NULL; warning++)
        g_printerr(_("Warning: %s\n"), *warning);
    g_autofree char *trouble = sc_actor_assets_describe_errors(assets);
    if (trouble != NULL)
        g_printerr(_("Warning: %s\n"), trouble);
    g_autoptr(GError) error = NULL;
    if (sc_bone_map_check(&assets->character->map, &error))
        return sc_character_ref(assets->character);
    if (assets->model != NULL)
        sc_prefix_path(&error, assets->model);
    g_printerr(_("Warning: %s; the built-in knight stands in\n"), error->message);
    return sc_knight_new();
}

static void refuse_cue(const char *name, GError **error)
{
    g_autoptr(GString) poses = g_string_new(NULL);
    for (ScPose pose = 0; pose < SC_POSE_COUNT; pose++)
        g_string_append_printf(poses, "%s%s", pose > 0 ? ", " : "", sc_pose_name(pose));
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                _("--play takes %s or the name of one of the actor’s clips, not “%s”"), poses->str,
                name);
}

ScPlayback *sc_actor_request_play(const ScActorRequest *request, const ScLevel *level,
                                  GError **error)
{
    g_autoptr(ScCharacter) character = figure_for(request, level);
    ScCue cue = sc_pose_cue(SC_POSE_IDLE);
    if (request->play != NULL && !sc_cue_from_name(character, request->play, &cue)) {
        refuse_cue(request->play, error);
        return NULL;
    }
    const ScZone *zone = sc_level_zone_or_start(level, SC_NO_ID);
    ScStance stance = request->stance;
    if (request->place_text == NULL)
        stance.position = sc_zone_arrival(level, zone).position;
    g_autoptr(ScCollisionWorld) world = sc_collision_new(level);
    ScPlayback *playback = sc_playback_new(
        (ScPlaybackSetup){character, sc_level_effects(level),
                          sc_collision_surroundings(world, zone, stance), SC_DEFAULT_FRAME_RATE});
    sc_playback_begin(playback, cue);
    sc_playback_seek(playback, request->time);
    return playback;
}
