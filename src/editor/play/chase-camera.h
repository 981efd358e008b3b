/* The camera that follows a walker from behind, and keeps in front of walls but not furniture. */
#pragma once

#include "editor/play/collision.h"

typedef struct {
    float heading; /* where it looks, in degrees clockwise from north */
    float pitch;   /* degrees down */
    float distance;
    vec3s target;
} ScChaseCamera;

ScChaseCamera sc_chase_camera_new(void);

/* Comes in at once before a wall. Backing out and changing height are gentle: they go `share` of
 * the way. */
void sc_chase_camera_follow(ScChaseCamera *chase, const ScCollisionWorld *world, vec3s feet,
                            float share);
/* In degrees. It may then be in a wall, until it next follows. */
void sc_chase_camera_turn(ScChaseCamera *chase, float right, float down);
vec3s sc_chase_camera_eye(const ScChaseCamera *chase);
