#include "app/cli/command.h"

#include "app/cli/output.h"
#include "app/cli/render-actor.h"
#include "app/cli/render-console.h"
#include "editor/bake/probe-bake.h"
#include "editor/bake/scenario-bake.h"
#include "editor/files/image.h"
#include "editor/files/level-file.h"
#include "editor/tools/indicators.h"
#include "editor/tools/marks.h"
#include "model/effects/actor-marks.h"
#include "model/file/disk.h"
#include "model/file/paths.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"
#include "render/camera.h"
#include "render/offscreen.h"
#include "render/renderer.h"

#include <glib/gi18n.h>

#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 720

typedef struct {
    char *output, *size_text, *eye_text, *target_text, *shading_text, *fog_text, *overlays_text;
    char *scenario_name;
    ScId scenario;
    int width, height;
    vec3s eye, target;
    ScShading shading;
    bool fog, gizmos, regions;
    bool trail_overlay, cloth_overlay;
    ScActorRequest actor;
    ScConsoleRequest console;
} Request;

static void clear_request(Request *request)
{
    g_free(request->output);
    g_free(request->size_text);
    g_free(request->eye_text);
    g_free(request->target_text);
    g_free(request->shading_text);
    g_free(request->fog_text);
    g_free(request->scenario_name);
    g_free(request->overlays_text);
    sc_actor_request_clear(&request->actor);
    sc_console_request_clear(&request->console);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static bool parse_point(const char *option, const char *text, vec3s *point, GError **error)
{
    double numbers[3] = {0};
    const bool read = text == NULL || sc_command_numbers(text, ',', 3, numbers);
    *point = sc_vec3(numbers[0], numbers[1], numbers[2]);
    if (read && glms_vec3_max(glms_vec3_abs(*point)) <= SC_MAX_COORDINATE)
        return true;
    return sc_fail(error, SC_ERROR_INVALID, _("%s takes X,Y,Z, not “%s”"), option, text);
}

static bool is_side(double side)
{
    return side >= 1 && side <= SC_MAX_PICTURE_SIDE && side == floor(side);
}

static bool parse_size(Request *request, GError **error)
{
    const bool console = request->console.platform != SC_PLATFORM_NONE;
    double sides[] = {console ? SC_CONSOLE_WIDTH : DEFAULT_WIDTH,
                      console ? SC_CONSOLE_HEIGHT : DEFAULT_HEIGHT};
    g_autofree char *text = request->size_text ? g_ascii_strdown(request->size_text, -1) : NULL;
    if ((text != NULL && !sc_command_numbers(text, 'x', 2, sides)) || !is_side(sides[0]) ||
        !is_side(sides[1]))
        return sc_fail(error, SC_ERROR_INVALID, _("--size takes WxH, each from 1 to %d, not “%s”"),
                       SC_MAX_PICTURE_SIDE, request->size_text);
    request->width = (int)sides[0];
    request->height = (int)sides[1];
    return true;
}

/* Keeps a slip from overwriting a level. A pipe or a device, such as /dev/stdout, has no suffix. */
static bool may_hold_png(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return sc_path_has_suffix(name, ".png") || strchr(name, '.') == NULL;
}

static bool parse_fog(Request *request, GError **error)
{
    const char *text = request->fog_text != NULL ? request->fog_text : "on";
    request->fog = g_ascii_strcasecmp(text, "on") == 0;
    return request->fog || g_ascii_strcasecmp(text, "off") == 0 ||
           sc_fail(error, SC_ERROR_INVALID, _("--fog takes on or off, not “%s”"), text);
}

static bool parse_overlays(Request *request, GError **error)
{
    if (request->overlays_text == NULL || g_ascii_strcasecmp(request->overlays_text, "none") == 0)
        return true;
    g_auto(GStrv) words = g_strsplit(request->overlays_text, ",", -1);
    for (char **word = words; *word != NULL; word++) {
        if (g_ascii_strcasecmp(g_strstrip(*word), "gizmos") == 0)
            request->gizmos = true;
        else if (g_ascii_strcasecmp(*word, "trail") == 0)
            request->trail_overlay = true;
        else if (g_ascii_strcasecmp(*word, "cloth") == 0)
            request->cloth_overlay = true;
        else if (g_ascii_strcasecmp(*word, "regions") == 0)
            request->regions = true;
        else
            return sc_fail(
                error, SC_ERROR_INVALID,
                _("--overlays takes none, or some of trail,cloth,regions,gizmos, not “%s”"), *word);
    }
    return true;
}

static bool parse_request(Request *request, GError **error)
{
    const char *shading = request->shading_text != NULL ? request->shading_text : "textured";
    if (request->output == NULL)
        return sc_fail(error, SC_ERROR_INVALID, _("-o is needed, to name the picture"));
    if (!may_hold_png(request->output))
        return sc_fail(error, SC_ERROR_INVALID, _("-o takes a name that ends in .png"));
    if (g_ascii_strcasecmp(shading, "colors") == 0)
        request->shading = SC_SHADING_COLORS;
    else if (g_ascii_strcasecmp(shading, "textured") != 0)
        return sc_fail(error, SC_ERROR_INVALID, _("--shading takes textured or colors, not “%s”"),
                       shading);
    if (!sc_console_request_parse(&request->console, error) || !parse_size(request, error) ||
        !parse_fog(request, error) || !parse_overlays(request, error) ||
        !sc_actor_request_parse(&request->actor, error) ||
        !parse_point("--actor", request->actor.place_text, &request->actor.stance.position,
                     error) ||
        !parse_point("--eye", request->eye_text, &request->eye, error) ||
        !parse_point("--target", request->target_text, &request->target, error))
        return false;
    if (request->eye_text && request->target_text && glms_vec3_eqv(request->eye, request->target))
        return sc_fail(error, SC_ERROR_INVALID, _("--eye and --target are the same point"));
    return true;
}

static ScCamera camera_for(const Request *request, const ScLevel *level)
{
    const ScBounds bounds = sc_level_view_bounds(level);
    ScCamera camera = sc_camera_default();
    sc_camera_frame_level(&camera, level, (float)request->width / request->height);
    if (request->eye_text == NULL && request->target_text == NULL)
        return camera;
    const vec3s eye = request->eye_text != NULL ? request->eye : sc_camera_eye(&camera);
    vec3s target = request->target_text != NULL ? request->target : sc_bounds_center(bounds);
    if (glms_vec3_eqv(eye, target))
        target.z -= 1;
    return sc_camera_looking(eye, target);
}

/* From a given eye, as a player there sees it. A camera that framed the level is the editor's. */
static ScFog fog_for(const Request *request, const ScZone *zone, const ScCamera *camera)
{
    if (!request->fog)
        return (ScFog){0};
    if (request->eye_text != NULL)
        return sc_zone_fog(zone, SC_DETAIL_MAX, request->eye);
    return sc_fog_zoomed_out(sc_zone_fog(zone, SC_DETAIL_MAX, camera->pivot), camera->distance);
}

static void draw_gizmos(const ScLevel *level, const ScView *view, ScOverlay *overlay)
{
    const ScIndicatorScene scene = {level, view, sc_level_view_bounds(level)};
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);)
        sc_mark_object(overlay, level, sc_object_cast(walk.record));
    for (ScWalk walk = sc_level_walk(level, SC_INDICATOR_KINDS); sc_walk_next(&walk);)
        sc_indicator_draw(&scene, walk.record, NULL, overlay);
}

static bool render(const Request *request, const ScLevel *whole, const ScLevel *level,
                   const ScActor *actor, GError **error)
{
    /* Like the fog, only a given eye is a player's. */
    const ScRegionSet drawn =
        request->eye_text != NULL ? sc_regions_drawn_at(level, request->eye) : SC_ALL_REGIONS;
    g_autoptr(ScLevel) on_console = NULL;
    const ScLook look = sc_console_request_look(&request->console, level);
    if (sc_look_has(&look, SC_TRAIT_GEOMETRY)) {
        on_console =
            sc_console_request_geometry(&request->console, whole, request->scenario, drawn, error);
        if (on_console == NULL)
            return false;
    }
    const ScLevel *shown = on_console != NULL ? on_console : level;
    g_autoptr(ScProbes) probes = NULL;
    if (sc_level_settings(level)->probes) {
        g_autoptr(GArray) own = sc_level_scenario_ids(level);
        probes = sc_bake_probes(level, own, NULL, error);
        if (probes == NULL)
            return false;
    }
    g_autoptr(ScOffscreen) offscreen = sc_offscreen_new(SC_GL_ANY, error);
    g_autoptr(ScRenderer) renderer = offscreen != NULL ? sc_renderer_new(error) : NULL;
    if (renderer == NULL)
        return false;
    const ScCamera camera = camera_for(request, level);
    const ScZone *zone = sc_level_zone_or_start(shown, SC_NO_ID);
    if (request->eye_text != NULL)
        zone = sc_level_volume_at(shown, request->eye, zone);
    g_autoptr(ScOverlay) overlay = sc_overlay_new();
    const ScBounds scene = sc_bounds_union(
        sc_level_bounds(level), actor != NULL ? sc_actor_bounds(actor) : sc_bounds_empty());
    ScFrame frame = {
        .level = shown,
        .view = sc_camera_view(&camera, scene, request->width, request->height),
        .shading = request->shading,
        .overlay = overlay,
        .actor = actor,
        .fog = fog_for(request, zone, &camera),
        .light_objects = true,
        .probes = probes,
        .markers = request->gizmos,
        .culled = on_console != NULL ? 0 : ~drawn,
        .regions = request->regions,
        .look = look,
    };
    sc_frame_enter_zone(&frame, zone);
    if (request->gizmos)
        draw_gizmos(level, &frame.view, overlay);
    if (actor != NULL && request->trail_overlay)
        sc_mark_trails(overlay, actor);
    if (actor != NULL && request->cloth_overlay)
        sc_mark_cloth(overlay, actor);
    g_autoptr(GBytes) pixels = sc_renderer_capture(renderer, &frame, NULL, error);
    if (pixels == NULL)
        return false;
    g_autoptr(GBytes) png = sc_image_encode_png(pixels, request->width, request->height, error);
    return png != NULL && sc_disk_write(request->output, png, error);
}

ScExit sc_command_render(const ScCommand *command, int argc, char **argv)
{
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, N_("The picture to write"),
         N_("OUT.png")},
        {"size", 0, 0, G_OPTION_ARG_STRING, &request.size_text,
         N_("In pixels; 1280x720 if not given, or 320x240 with --platform"), "WxH"},
        {"eye", 0, 0, G_OPTION_ARG_STRING, &request.eye_text,
         N_("Where the camera is; the whole level is framed if not given"), "X,Y,Z"},
        {"target", 0, 0, G_OPTION_ARG_STRING, &request.target_text,
         N_("What it looks at; the level’s middle if not given"), "X,Y,Z"},
        {"shading", 0, 0, G_OPTION_ARG_STRING, &request.shading_text,
         N_("With textures, or vertex colours only"), "textured|colors"},
        {"fog", 0, 0, G_OPTION_ARG_STRING, &request.fog_text,
         N_("The start zone’s fog at detail Max; on if not given"), "on|off"},
        {"overlays", 0, 0, G_OPTION_ARG_STRING, &request.overlays_text,
         N_("What to draw over the level; none if not given"), "none|trail,cloth,regions,gizmos"},
        {"scenario", 0, 0, G_OPTION_ARG_STRING, &request.scenario_name,
         N_("The scenario to show; default if not given"), N_("NAME")},
        {"platform", 0, 0, G_OPTION_ARG_STRING, &request.console.platform_text,
         N_("The console whose look it has; none if not given"), "ps1|n64"},
        {"traits", 0, 0, G_OPTION_ARG_STRING, &request.console.traits_text,
         N_("The traits of that look; those of the game profile if not given"), N_("LIST")},
        {"video-memory", 0, 0, G_OPTION_ARG_NONE, &request.console.video_memory,
         N_("Draw the PlayStation’s video memory in place of the level")},
        {"actor", 0, 0, G_OPTION_ARG_STRING, &request.actor.place_text,
         N_("Where the actor stands; at the player start if not given"), "X,Y,Z"},
        {"facing", 0, 0, G_OPTION_ARG_STRING, &request.actor.facing_text,
         N_("Which way it faces, clockwise from north; 180 if not given"), N_("DEGREES")},
        {"model", 0, 0, G_OPTION_ARG_FILENAME, &request.actor.model,
         N_("A skinned model in place of the built-in knight"), N_("FILE")},
        {"play", 0, 0, G_OPTION_ARG_STRING, &request.actor.play,
         N_("The pose or clip that it starts at 0 ms"), N_("POSE")},
        {"time", 0, 0, G_OPTION_ARG_STRING, &request.actor.time_text,
         N_("The moment to show; 0 if not given"), N_("MS")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, options, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    if (!parse_request(&request, &error))
        return sc_command_misused(command, "%s", error->message);
    if (sc_path_is_same_file(path, request.output))
        return sc_command_misused(command, _("-o names the level itself"));
    g_autoptr(ScLevel) whole = sc_level_open(path, &error);
    if (whole == NULL || !sc_output_check_not_source(whole, request.output, &error) ||
        !sc_command_find_scenario(whole, path, request.scenario_name, &request.scenario, &error))
        return sc_command_failed(error);
    if (!sc_console_request_fit(&request.console, whole, &error))
        return sc_command_failed(error);
    if (request.console.video_memory)
        return sc_console_request_write_memory(&request.console, path, request.output, &error)
                   ? SC_EXIT_OK
                   : sc_command_failed(error);
    g_autoptr(ScLevel) level = sc_level_shown_in(whole, request.scenario, NULL, &error);
    if (level == NULL)
        return sc_command_failed(error);
    g_autoptr(ScPlayback) playback = sc_actor_request_is_made(&request.actor)
                                         ? sc_actor_request_play(&request.actor, level, &error)
                                         : NULL;
    if (error != NULL)
        return sc_command_misused(command, "%s", error->message);
    if (!render(&request, whole, level, playback != NULL ? sc_playback_actor(playback) : NULL,
                &error))
        return sc_command_failed(error);
    return SC_EXIT_OK;
}
