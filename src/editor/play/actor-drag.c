#include "editor/play/actor-drag.h"

#include <glib/gi18n.h>

#define GRIP_PIXELS 10
/* In cells. A click that slips a little keeps the facing. */
#define MIN_TURNING_DRAG 0.5F

static float bearing(vec3s from, vec3s to)
{
    return glm_deg(atan2f(to.x - from.x, from.z - to.z));
}

ScActorDrag sc_actor_drag_place(ScActorPreview *actor_preview, const ScView *view, vec3s place)
{
    sc_actor_preview_place(actor_preview, (ScStance){place, bearing(place, view->eye)});
    return (ScActorDrag){SC_ACTOR_DRAG_FACING};
}

ScActorDrag sc_actor_drag_marker(ScActorPreview *actor_preview, const ScView *view, vec2s pixel)
{
    ScActorDrag drag = {0};
    if (!sc_actor_preview_options(actor_preview).trail_overlay ||
        sc_actor_preview_playback(actor_preview) == NULL ||
        !sc_actor_preview_can_change_character(actor_preview) ||
        sc_actor_preview_shown_character(actor_preview) !=
            sc_actor_preview_character(actor_preview))
        return drag;
    const ScActor *actor = sc_playback_actor(sc_actor_preview_playback(actor_preview));
    float nearest = GRIP_PIXELS * view->scale;
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        const bool armed = sc_actor_character(actor)->blades[side].part != SC_NO_PART;
        for (ScBladeMarker marker = 0; armed && marker < SC_MARKER_COUNT; marker++) {
            vec2s shown;
            if (sc_view_project(view, sc_actor_marker(actor, side, marker), &shown) &&
                glms_vec2_distance(shown, pixel) < nearest) {
                nearest = glms_vec2_distance(shown, pixel);
                drag = (ScActorDrag){SC_ACTOR_DRAG_MARKER, side, marker};
            }
        }
    }
    if (drag.kind != SC_ACTOR_DRAG_NONE)
        sc_actor_preview_step(actor_preview, 0);
    return drag;
}

static void turn(ScActorPreview *actor_preview, const ScActor *actor, ScRay ray)
{
    const vec3s feet = sc_actor_surroundings(actor).stance.position;
    vec3s towards;
    if (sc_ray_meet_plane(ray, feet, sc_vec3(0, 1, 0), &towards) &&
        glms_vec3_distance(feet, towards) > MIN_TURNING_DRAG)
        sc_actor_preview_place(actor_preview, (ScStance){feet, bearing(feet, towards)});
}

void sc_actor_drag_move(ScActorPreview *actor_preview, ScActorDrag drag, const ScView *view,
                        vec2s pixel)
{
    if (drag.kind == SC_ACTOR_DRAG_NONE || sc_actor_preview_playback(actor_preview) == NULL)
        return;
    const ScActor *actor = sc_playback_actor(sc_actor_preview_playback(actor_preview));
    const ScRay ray = sc_view_ray(view, pixel);
    if (drag.kind == SC_ACTOR_DRAG_FACING) {
        turn(actor_preview, actor, ray);
        return;
    }
    ScBlade *blade = &sc_actor_preview_shown_character(actor_preview)->blades[drag.side];
    vec3s place;
    if (blade->part == SC_NO_PART ||
        !sc_ray_meet_plane(ray, sc_actor_marker(actor, drag.side, drag.marker), view->forward,
                           &place))
        return;
    const mat4s to_weapon = glms_mat4_inv(sc_actor_part_matrix(actor, blade->part));
    blade->markers[drag.marker] = sc_matrix_point(&to_weapon, place);
    sc_actor_preview_character_changed(actor_preview);
}

void sc_actor_drag_end(ScActorPreview *actor_preview, ScActorDrag *drag)
{
    if (drag->kind == SC_ACTOR_DRAG_MARKER)
        sc_actor_preview_commit_character(actor_preview, _("Move Blade Marker"));
    *drag = (ScActorDrag){0};
}

void sc_actor_drag_cancel(ScActorPreview *actor_preview, ScActorDrag *drag)
{
    if (drag->kind == SC_ACTOR_DRAG_MARKER)
        sc_actor_preview_revert_character(actor_preview);
    *drag = (ScActorDrag){0};
}
