/* A camera that orbits a pivot. Flying moves and turns the pivot along with the eye. */
#pragma once

#include "model/display/view.h"
#include "model/level/level.h"

typedef struct {
    vec3s pivot;
    float azimuth, elevation; /* of the eye as seen from the pivot, in degrees */
    float distance;
    bool orthographic;
} ScCamera;

/* From the south-south-east and above. */
ScCamera sc_camera_default(void);
ScCamera sc_camera_looking(vec3s eye, vec3s target);
vec3s sc_camera_eye(const ScCamera *camera);

/* The clipping planes are set to take in `scene`. */
ScView sc_camera_view(const ScCamera *camera, ScBounds scene, int width, int height);

/* Keeps the direction, and moves so that `bounds` just fits a picture of this width over height. */
void sc_camera_frame(ScCamera *camera, ScBounds bounds, float aspect);
/* The same for all that sc_level_view_bounds() takes in, but closer where its corners are empty. */
void sc_camera_frame_level(ScCamera *camera, const ScLevel *level, float aspect);
/* Without perspective: west along X, down Y with north up, or north along Z. */
void sc_camera_look_along(ScCamera *camera, int axis);

/* Swings the eye around the pivot, in degrees. Brings perspective back. */
void sc_camera_orbit(ScCamera *camera, float azimuth, float elevation);
/* Turns on the spot, in degrees. Brings perspective back. */
void sc_camera_look(ScCamera *camera, float right, float up);
void sc_camera_move(ScCamera *camera, vec3s offset);
/* Moves so that `anchor` slides across the picture by `pixels`. */
void sc_camera_pan(ScCamera *camera, const ScView *view, vec3s anchor, vec2s pixels);
/* Scales the distance to `anchor`, which stays where it is in the picture. */
void sc_camera_zoom(ScCamera *camera, vec3s anchor, float factor);
/* Slides the pivot along the line of sight to the depth of `point`; the picture stays the same. */
void sc_camera_focus(ScCamera *camera, vec3s point);
