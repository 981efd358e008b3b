/* The character controller: floors, steps, slopes, walls and ceilings. */
#pragma once

#include "editor/play/collision.h"

#define SC_BODY_RADIUS 0.3F
/* Just over the 18 units that a player climbs in a Quake map. */
#define SC_STEP_HEIGHT 0.57F
#define SC_MIN_FLOOR_NORMAL_Y 0.64F /* 50 degrees */

typedef struct {
    vec3s feet;
    float rise; /* cells a second */
    bool grounded;
    ScSurfaceRole floor; /* plain in the air */
    guint collider;      /* the one that it stands on while it is grounded */
} ScBody;

/* At rest, on the floor if there is one within a step of `feet`. */
ScBody sc_body_at(const ScCollisionWorld *world, vec3s feet);
/* Does nothing in the air. */
void sc_body_jump(ScBody *body);
/* Moves it with its floor, unless a ceiling is in the way. Returns whether it moved. */
bool sc_body_carry(ScBody *body, const ScCollisionWorld *world, vec3s way);
/* `velocity` is level, in cells a second. Returns false if the body has met a deadly surface. */
bool sc_body_move(ScBody *body, const ScCollisionWorld *world, vec3s velocity, float seconds);
