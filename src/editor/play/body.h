/* How a character moves over terrain: floors, steps, slopes, walls and ceilings. */
#pragma once

#include "editor/play/terrain.h"

#define SC_BODY_RADIUS 0.3F
#define SC_STEP_HEIGHT 0.45F

typedef struct {
    vec3s feet;
    float rise; /* cells a second */
    bool grounded;
    ScSurfaceRole floor; /* plain in the air */
} ScBody;

/* At rest, on the floor if there is one within a step of `feet`. */
ScBody sc_body_at(const ScTerrain *terrain, vec3s feet);
/* Does nothing in the air. */
void sc_body_jump(ScBody *body);
/* `velocity` is level, in cells a second. Returns false if the body has met a deadly surface. */
bool sc_body_move(ScBody *body, const ScTerrain *terrain, vec3s velocity, float seconds);
