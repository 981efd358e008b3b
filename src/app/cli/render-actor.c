#include "app/cli/render-actor.h"

#include "app/cli/command.h"
#include "editor/play/terrain.h"
#include "editor/play/wardrobe.h"
#include "model/effects/knight.h"
#include "model/effects/outfit.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

#define LATEST_TIME_MS 600000
/* Towards the camera that frames a level. */
#define USUAL_FACING 180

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
    double facing = USUAL_FACING;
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
static ScFigure *figure_for(const ScActorRequest *request, const ScLevel *level)
{
    g_autoptr(ScEffects) effects = (ScEffects *)sc_record_copy(&sc_level_effects(level)->record);
    if (request->model != NULL)
        sc_outfit_start(effects, request->model);
    g_autoptr(ScWardrobe) wardrobe = sc_wardrobe_open(effects, NULL);
    if (request->model == NULL)
        sc_wardrobe_dress(wardrobe, level);
    for (GStrv warning = wardrobe->warnings; warning != NULL && *warning != NULL; warning++)
        g_printerr(_("Warning: %s\n"), *warning);
    g_autofree char *trouble = sc_wardrobe_trouble(wardrobe);
    if (trouble != NULL)
        g_printerr(_("Warning: %s\n"), trouble);
    g_autoptr(GError) error = NULL;
    if (sc_bone_map_check(&wardrobe->figure->map, &error))
        return sc_figure_ref(wardrobe->figure);
    if (wardrobe->model != NULL)
        sc_prefix_path(&error, wardrobe->model);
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

ScTake *sc_actor_request_play(const ScActorRequest *request, const ScLevel *level, GError **error)
{
    g_autoptr(ScFigure) figure = figure_for(request, level);
    ScCue cue = sc_pose_cue(SC_POSE_IDLE);
    if (request->play != NULL && !sc_cue_from_name(figure, request->play, &cue)) {
        refuse_cue(request->play, error);
        return NULL;
    }
    const ScZone *zone = sc_level_zone_or_start(level, SC_NO_ID);
    ScStance stance = request->stance;
    if (request->place_text == NULL)
        stance.position = sc_zone_arrival(level, zone).position;
    g_autoptr(ScTerrain) terrain = sc_terrain_new(level);
    ScTake *take = sc_take_new((ScTakeSetting){figure, sc_level_effects(level),
                                               sc_terrain_footing(terrain, zone, stance),
                                               SC_USUAL_FRAME_RATE});
    sc_take_begin(take, cue);
    sc_take_seek(take, request->time);
    return take;
}
