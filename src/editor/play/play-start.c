#include "editor/play/play-start.h"

#include "editor/play/body.h"

#include <glib/gi18n.h>

/* In cells. A camera that is higher gives an overview, and does not stand for the player. */
#define MAX_CAMERA_HEIGHT 5.0F
#define MAX_DROP 100.0F

static bool find_ground(const ScCollisionWorld *world, vec3s from, float reach, vec3s *ground)
{
    const ScCollisionHit hit = sc_collision_cast(world, SC_COLLISION_SOLID | SC_COLLISION_DEADLY,
                                                 (ScRay){from, sc_vec3(0, -1, 0)}, reach);
    *ground = hit.point;
    return hit.found && (hit.role == SC_SURFACE_PLAIN || hit.role == SC_SURFACE_EXIT_FLOOR);
}

bool sc_stance_at_camera(const ScLevel *level, const ScView *view, const vec3s *seen,
                         ScStance *stance, GError **error)
{
    g_autoptr(ScLevel) exported = sc_level_copy_exported(level);
    g_autoptr(ScCollisionWorld) world = sc_collision_new(exported);
    float elevation = 0;
    /* At right angles to `right`, which is level even when the camera looks straight down. */
    sc_direction_to_angles(sc_vec3(view->right.z, 0, -view->right.x), &stance->facing, &elevation);
    if (!view->orthographic && find_ground(world, view->eye, MAX_CAMERA_HEIGHT, &stance->position))
        return true;
    /* A little before it, since it may be a wall. */
    if (seen != NULL && find_ground(world, sc_vec3_step(*seen, view->forward, -2 * SC_BODY_RADIUS),
                                    MAX_DROP, &stance->position))
        return true;
    return sc_fail(error, SC_ERROR_INVALID,
                   _("There is no ground under the camera, nor in the middle of the picture"));
}

static bool move_start_zone(ScLevel *level, ScStance stance, GError **error)
{
    static const char *const looks[] = {"fog_mode", "fog_min", "fog_max", "fog_color",
                                        "ambient",  "music",   "sky",     "sky_yaw"};
    if (sc_level_start_zone(level) == NULL)
        return true;
    const ScZone *near = sc_level_zone_near(level, stance.position);
    g_autoptr(ScZone) start = (ScZone *)sc_record_copy(&sc_level_start_zone(level)->record);
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++)
        sc_property_copy(sc_record_property(SC_KIND_ZONE, looks[i]), &near->record, &start->record);
    start->target = stance.position;
    start->facing = sc_facing_wrapped(stance.facing);
    return sc_level_put(level, &start->record, error);
}

bool sc_level_start_at(ScLevel *level, ScStance stance, GError **error)
{
    if (!move_start_zone(level, stance, error))
        return false;
    g_autoptr(ScLevel) before = sc_level_copy(level);
    for (ScWalk walk = sc_level_walk(before, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const char *class_name = sc_object_cast(walk.record)->class_name;
        if (sc_profile_class(sc_level_profile(before), class_name)->role != SC_OBJECT_PLAYER_START)
            continue;
        g_autoptr(ScObject) start = (ScObject *)sc_record_copy(walk.record);
        start->placed.transform.position = stance.position;
        start->placed.transform.rotation = sc_vec3(0, 0 - sc_facing_wrapped(stance.facing), 0);
        if (!sc_level_put(level, SC_RECORD(start), error))
            return false;
    }
    return true;
}
