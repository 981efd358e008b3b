/* Adding zones and lights, the inspector's buttons for a zone, and the flash. */
#include "app/actions/actions.h"
#include "app/regions/region-view.h"
#include "editor/edits/commands.h"
#include "editor/edits/motion.h"
#include "editor/edits/zones.h"
#include "editor/spatial/pick.h"

#include <glib/gi18n.h>

/* In cells: how far ahead something goes when the view shows only sky, and what places round to. */
#define IN_THE_AIR 8.0F
#define PLACE_STEP 0.125F

/* The surface, or else the working height, in the middle of the view. */
static vec3s place_in_view(const ScActions *actions)
{
    const ScView view = sc_viewport_view(actions->viewport);
    const vec2s middle = {{view.width / 2.0F, view.height / 2.0F}};
    const ScRay ray = sc_view_ray(&view, middle);
    const ScFog fog = sc_preview_fog(sc_workspace_preview(actions->workspace));
    const ScHit hit =
        sc_pick_in_view(sc_workspace_level(actions->workspace), &view, middle,
                        SC_PICK_VISIBLE_SURFACE, &fog, sc_culled_regions(actions->workspace));
    const float height =
        sc_toolbox_options(sc_workspace_toolbox(actions->workspace)).working_height;
    vec3s place = hit.point;
    if (!hit.found && (!sc_ray_meet_plane(ray, sc_vec3(0, height, 0), sc_vec3(0, 1, 0), &place) ||
                       glms_vec3_distance(place, view.eye) > view.far))
        place =
            view.orthographic ? view.pivot : sc_vec3_step(ray.origin, ray.direction, IN_THE_AIR);
    return sc_snap_vector(place, PLACE_STEP);
}

static void add_teleport(const ScActions *actions)
{
    ScWorkspace *workspace = actions->workspace;
    sc_selection_clear(sc_workspace_selection(workspace));
    sc_toolbox_set_tool(sc_workspace_toolbox(workspace), "zone");
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(workspace));
    options.zone_mode = SC_ZONE_SETS_TARGET;
    sc_toolbox_set_options(sc_workspace_toolbox(workspace), &options);
    sc_workspace_notify(workspace, _("Click the cell that triggers the teleport"));
}

static void add_environment_zone(const ScActions *actions)
{
    g_autoptr(GError) error = NULL;
    sc_toolbox_cancel(sc_workspace_toolbox(actions->workspace));
    if (!sc_add_environment_zone(sc_workspace_document(actions->workspace), place_in_view(actions),
                                 &error))
        sc_workspace_notify(actions->workspace, "%s", error->message);
}

static void add_lamp(const ScActions *actions, ScLightType type)
{
    ScWorkspace *workspace = actions->workspace;
    g_autoptr(GError) error = NULL;
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    const ScLampPreset preset = sc_toolbox_options(sc_workspace_toolbox(workspace)).lamp;
    ScLight *lamp = sc_lamp_new_over(sc_level_profile(sc_workspace_level(actions->workspace)),
                                     preset, type, place_in_view(actions), sc_vec3(0, 1, 0));
    if (!sc_add_and_select(sc_workspace_document(workspace), _("Add Light"), SC_RECORD(lamp),
                           &error))
        sc_workspace_notify(workspace, "%s", error->message);
}

static void add_point_light(const ScActions *actions)
{
    add_lamp(actions, SC_LIGHT_POINT);
}

static void add_spot(const ScActions *actions)
{
    add_lamp(actions, SC_LIGHT_SPOT);
}

static void add_light_area(const ScActions *actions)
{
    g_autoptr(GError) error = NULL;
    sc_toolbox_cancel(sc_workspace_toolbox(actions->workspace));
    if (!sc_add_light_area(sc_workspace_document(actions->workspace), place_in_view(actions),
                           &error))
        sc_workspace_notify(actions->workspace, "%s", error->message);
}

static bool duplicate_zone(ScDocument *document, GError **error)
{
    const ScZone *zone = sc_selected_zone(document);
    return zone == NULL || sc_duplicate_zone(document, zone, error);
}

static bool make_start_zone(ScDocument *document, GError **error)
{
    const ScZone *zone = sc_selected_zone(document);
    return zone == NULL || sc_make_start_zone(document, zone, error);
}

static void flash(const ScActions *actions)
{
    sc_preview_flash(sc_workspace_preview(actions->workspace), SC_FLASH_HIT);
}

static void blink(const ScActions *actions)
{
    sc_preview_flash(sc_workspace_preview(actions->workspace), SC_FLASH_BLINK);
}

const ScAction sc_zone_and_light_actions[] = {
    {"add-teleport", add_teleport},
    {"add-environment-zone", add_environment_zone},
    {"add-point-light", add_point_light},
    {"add-spot", add_spot},
    {"add-light-area", add_light_area},
    {"add-directional-light", .command = sc_add_directional_light},
    {"duplicate-zone", .command = duplicate_zone},
    {"make-start-zone", .command = make_start_zone},
    {"flash", flash, .when = SC_WHEN_SELECTED},
    {"blink", blink},
    {0},
};
