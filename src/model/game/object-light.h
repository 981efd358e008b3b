/* How the game lights an object: a vertex at a time, from a few of the level's lights. */
#pragma once

#include "model/game/fog.h"
#include "model/game/probes.h"
#include "model/level/light-index.h"

#define SC_MAX_OBJECT_LIGHTS 6
/* In place of a game frame's number: flickering lights keep their own strength. */
#define SC_STEADY_FRAME 0U

/* What one object is lit by. */
typedef struct {
    vec3s ambient;
    vec3s cube[SC_CUBE_SIDES]; /* from light probes */
    guint count;
    ScLight lights[SC_MAX_OBJECT_LIGHTS]; /* plain copies, which hold no references */
    ScLightSource sources[SC_MAX_OBJECT_LIGHTS];
    bool is_lantern[SC_MAX_OBJECT_LIGHTS];
    float strengths[SC_MAX_OBJECT_LIGHTS];
} ScLightRig;

/* 1.5 or 0.5 for a light that flickers, and always the same for one light in one frame. */
float sc_light_flicker(const ScLight *light, guint game_frame);

/* For an object whose middle is at `place`: the directional lights, the lantern if `fog` has one,
 * and then the nearest point and negative lights. */
ScLightRig sc_light_rig(const ScLightIndex *lights, ScColor ambient, const ScFog *fog,
                        guint game_frame, vec3s place);
/* What multiplies the colour of a vertex. No channel is below zero. */
vec3s sc_light_rig_at(const ScLightRig *rig, vec3s point, vec3s normal);

/* Whether flicker shows: some object that is drawn is within reach of a flickering light. */
bool sc_level_has_flicker(const ScLevel *level);
