#include "editor/play/chase-camera.h"

/* In cells. */
#define DISTANCE 3.6F
#define MIN_DISTANCE 0.1F
#define TARGET_HEIGHT 1.5F
#define CLEARANCE 0.25F
#define OFF_THE_FACE 1e-4F

#define MAX_FACES_PASSED 32

#define DEFAULT_PITCH 14.0F
#define MIN_PITCH (-35.0F)
#define MAX_PITCH 75.0F

ScChaseCamera sc_chase_camera_new(void)
{
    return (ScChaseCamera){.pitch = DEFAULT_PITCH};
}

static vec3s towards_eye(const ScChaseCamera *chase)
{
    return sc_direction_from_angles(chase->heading + 180, chase->pitch);
}

static float distance_to_wall(const ScCollisionWorld *world, ScRay ray)
{
    const float reach = DISTANCE + CLEARANCE;
    float passed = 0;
    for (int i = 0; i < MAX_FACES_PASSED && passed < reach; i++) {
        const ScRay rest = {sc_vec3_step(ray.origin, ray.direction, passed), ray.direction};
        const ScCollisionHit hit =
            sc_collision_cast(world, SC_COLLISION_VISIBLE, rest, reach - passed);
        if (!hit.found || !sc_collision_is_furniture(world, hit.collider, ray.origin.y))
            return passed + hit.distance;
        passed += hit.distance + OFF_THE_FACE;
    }
    return passed;
}

void sc_chase_camera_follow(ScChaseCamera *chase, const ScCollisionWorld *world, vec3s feet,
                            float share)
{
    const float height = glm_lerp(chase->target.y, feet.y + TARGET_HEIGHT, share);
    chase->target = sc_vec3(feet.x, height, feet.z);
    const ScRay back = {chase->target, towards_eye(chase)};
    const float room = fmaxf(distance_to_wall(world, back) - CLEARANCE, MIN_DISTANCE);
    chase->distance = fminf(room, glm_lerp(chase->distance, room, share));
}

void sc_chase_camera_turn(ScChaseCamera *chase, float right, float down)
{
    chase->heading = remainderf(chase->heading + right, 360);
    chase->pitch = glm_clamp(chase->pitch + down, MIN_PITCH, MAX_PITCH);
}

vec3s sc_chase_camera_eye(const ScChaseCamera *chase)
{
    return sc_vec3_step(chase->target, towards_eye(chase), chase->distance);
}
