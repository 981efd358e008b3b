/* Putting the camera somewhere in one step. */
#include "app/viewport/viewport-private.h"
#include "editor/spatial/clear-sight.h"
#include "editor/spatial/pick.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"

/* How much of an empty level's grid the camera starts on. */
#define EMPTY_VIEW_RADIUS 10.0F
/* In cells: high enough that the box that marks the player start is out of sight. */
#define EYE_HEIGHT 1.5F
/* From any lower, a whole level is only a line, or its underside. */
#define MIN_OVERVIEW_DEGREES 2.0F
/* A box fills an orthographic picture to its edges, and its labels are outside it. */
#define ROOM_FOR_SIZES 1.25F

static float aspect_of(ScViewport *viewport, const ScPane *pane)
{
    const ScView view = sc_pane_view(viewport, pane);
    return (float)view.width / view.height;
}

static void frame_box(ScViewport *viewport, ScPane *pane, ScBounds bounds)
{
    sc_camera_frame(&pane->camera, bounds, aspect_of(viewport, pane));
    if (sc_bounds_is_empty(bounds))
        return;
    if (pane->camera.orthographic)
        pane->camera.distance *= ROOM_FOR_SIZES;
    if (pane->camera.orthographic || pane->shows[SC_SHOW_X_RAY])
        return;
    const ScView view = sc_pane_view(viewport, pane);
    vec3s eye = view.eye;
    if (sc_find_clear_sight(sc_workspace_level(viewport->workspace), bounds, sc_view_ceiling(&view),
                            &eye))
        pane->camera = sc_camera_looking(eye, sc_bounds_center(bounds));
}

static void frame_all(ScViewport *viewport, ScPane *pane)
{
    const ScLevel *level = sc_workspace_level(viewport->workspace);
    ScCamera *camera = &pane->camera;
    sc_viewport_update_level_info(viewport);
    if (!camera->orthographic && camera->elevation < MIN_OVERVIEW_DEGREES)
        camera->elevation = sc_camera_default().elevation;
    if (!sc_bounds_is_empty(sc_level_bounds(level))) {
        sc_camera_frame_level(camera, level, aspect_of(viewport, pane));
        return;
    }
    const vec3s middle = sc_bounds_center(viewport->scene);
    const vec3s reach = sc_vec3(EMPTY_VIEW_RADIUS, 0, EMPTY_VIEW_RADIUS);
    sc_camera_frame(camera, (ScBounds){glms_vec3_sub(middle, reach), glms_vec3_add(middle, reach)},
                    aspect_of(viewport, pane));
}

void sc_pane_frame_selection(ScViewport *viewport, ScPane *pane)
{
    const ScDocument *document = sc_workspace_document(viewport->workspace);
    const ScBounds bounds =
        sc_selection_framed_bounds(sc_document_selection(document), sc_document_level(document));
    if (sc_bounds_is_empty(bounds))
        frame_all(viewport, pane);
    else
        frame_box(viewport, pane, bounds);
}

void sc_viewport_frame_box(ScViewport *viewport, ScBounds bounds)
{
    for (int i = 0; i < viewport->pane_count; i++)
        frame_box(viewport, &viewport->panes[i], bounds);
    sc_viewport_moved(viewport);
}

void sc_viewport_frame_all(ScViewport *viewport)
{
    for (int i = 0; i < viewport->pane_count; i++)
        frame_all(viewport, &viewport->panes[i]);
    sc_viewport_moved(viewport);
}

void sc_viewport_frame_selection(ScViewport *viewport)
{
    for (int i = 0; i < viewport->pane_count; i++)
        sc_pane_frame_selection(viewport, &viewport->panes[i]);
    sc_viewport_moved(viewport);
}

void sc_viewport_look(ScViewport *viewport, vec3s eye, vec3s target)
{
    /* The orbit camera measures fog from its pivot, so that stays near the eye. */
    const vec3s forward = glms_vec3_normalize(glms_vec3_sub(target, eye));
    if (glms_vec3_norm2(forward) == 0)
        return;
    viewport->panes[0].camera = sc_camera_looking(eye, glms_vec3_add(eye, forward));
    sc_viewport_moved(viewport);
}

/* From the eye of a player who has just started, the way that they face. */
static ScRay start_gaze(const ScLevel *level)
{
    const ScStance start = sc_zone_arrival(level, sc_level_zone_or_start(level, SC_NO_ID));
    return (ScRay){glms_vec3_add(start.position, sc_vec3(0, EYE_HEIGHT, 0)),
                   sc_direction_from_angles(start.facing, 0)};
}

void sc_viewport_look_from_start(ScViewport *viewport)
{
    const ScRay gaze = start_gaze(sc_workspace_level(viewport->workspace));
    sc_viewport_look(viewport, gaze.origin, glms_vec3_add(gaze.origin, gaze.direction));
}

static bool starts_indoors(const ScLevel *level)
{
    const vec3s eye = start_gaze(level).origin;
    /* Nobody has placed a start that is at the origin, where it may be inside anything. */
    if (glms_vec3_eqv(eye, sc_vec3(0, EYE_HEIGHT, 0)))
        return false;
    return sc_pick(level, (ScRay){eye, sc_vec3(0, 1, 0)}, SC_PICK_VISIBLE_SURFACE).found &&
           sc_pick(level, (ScRay){eye, sc_vec3(0, -1, 0)}, SC_PICK_VISIBLE_SURFACE).found;
}

void sc_viewport_look_along(ScViewport *viewport, int axis)
{
    ScPane *pane = viewport->pane;
    ScCamera *camera = &pane->camera;
    if (!camera->orthographic)
        pane->before_orthographic = *camera;
    if (axis == SC_NO_AXIS) {
        camera->azimuth = pane->before_orthographic.azimuth;
        camera->elevation = pane->before_orthographic.elevation;
        camera->orthographic = false;
    } else {
        sc_camera_look_along(camera, axis);
    }
    sc_viewport_moved(viewport);
}

void sc_viewport_keep_framed(ScViewport *viewport)
{
    sc_viewport_frame_all(viewport);
    viewport->frame_when_sized = true;
}

void sc_viewport_show_new_level(ScViewport *viewport)
{
    viewport->panes[0].camera = sc_camera_default();
    viewport->cut.chosen = false;
    g_object_set(viewport, "height-cut", FALSE, NULL);
    sc_viewport_keep_framed(viewport);
    /* From outside, such a level would show only its roof. */
    if (starts_indoors(sc_workspace_level(viewport->workspace)))
        sc_viewport_look_from_start(viewport);
}
