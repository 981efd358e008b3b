#include "editor/play/stage-drag.h"

#include <glib/gi18n.h>

#define GRIP_PIXELS 10
/* In cells. A click that slips a little keeps the facing. */
#define LEAST_TURNING_DRAG 0.5F

static float bearing(vec3s from, vec3s to)
{
    return glm_deg(atan2f(to.x - from.x, from.z - to.z));
}

ScStageDrag sc_stage_drag_place(ScStage *stage, const ScView *view, vec3s place)
{
    sc_stage_place(stage, (ScStance){place, bearing(place, view->eye)});
    return (ScStageDrag){SC_STAGE_DRAG_FACING};
}

ScStageDrag sc_stage_drag_marker(ScStage *stage, const ScView *view, vec2s pixel)
{
    ScStageDrag drag = {0};
    if (!sc_stage_options(stage).trail_overlay || sc_stage_take(stage) == NULL ||
        !sc_stage_can_change_figure(stage) || sc_stage_performer(stage) != sc_stage_figure(stage))
        return drag;
    const ScActor *actor = sc_take_actor(sc_stage_take(stage));
    float nearest = GRIP_PIXELS * view->scale;
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        const bool armed = sc_actor_figure(actor)->blades[side].part != SC_NO_PART;
        for (ScBladeMarker marker = 0; armed && marker < SC_MARKER_COUNT; marker++) {
            vec2s shown;
            if (sc_view_project(view, sc_actor_marker(actor, side, marker), &shown) &&
                glms_vec2_distance(shown, pixel) < nearest) {
                nearest = glms_vec2_distance(shown, pixel);
                drag = (ScStageDrag){SC_STAGE_DRAG_MARKER, side, marker};
            }
        }
    }
    if (drag.kind != SC_STAGE_DRAG_NONE)
        sc_stage_step(stage, 0);
    return drag;
}

static void turn(ScStage *stage, const ScActor *actor, ScRay ray)
{
    const vec3s feet = sc_actor_footing(actor).stance.position;
    vec3s towards;
    if (sc_ray_meet_plane(ray, feet, sc_vec3(0, 1, 0), &towards) &&
        glms_vec3_distance(feet, towards) > LEAST_TURNING_DRAG)
        sc_stage_place(stage, (ScStance){feet, bearing(feet, towards)});
}

void sc_stage_drag_move(ScStage *stage, ScStageDrag drag, const ScView *view, vec2s pixel)
{
    if (drag.kind == SC_STAGE_DRAG_NONE || sc_stage_take(stage) == NULL)
        return;
    const ScActor *actor = sc_take_actor(sc_stage_take(stage));
    const ScRay ray = sc_view_ray(view, pixel);
    if (drag.kind == SC_STAGE_DRAG_FACING) {
        turn(stage, actor, ray);
        return;
    }
    ScBlade *blade = &sc_stage_performer(stage)->blades[drag.side];
    vec3s place;
    if (blade->part == SC_NO_PART ||
        !sc_ray_meet_plane(ray, sc_actor_marker(actor, drag.side, drag.marker), view->forward,
                           &place))
        return;
    const mat4s to_weapon = glms_mat4_inv(sc_actor_part_matrix(actor, blade->part));
    blade->markers[drag.marker] = sc_matrix_point(&to_weapon, place);
    sc_stage_figure_changed(stage);
}

void sc_stage_drag_end(ScStage *stage, ScStageDrag *drag)
{
    if (drag->kind == SC_STAGE_DRAG_MARKER)
        sc_stage_keep_figure(stage, _("Move Blade Marker"));
    *drag = (ScStageDrag){0};
}

void sc_stage_drag_cancel(ScStage *stage, ScStageDrag *drag)
{
    if (drag->kind == SC_STAGE_DRAG_MARKER)
        sc_stage_revert_figure(stage);
    *drag = (ScStageDrag){0};
}
