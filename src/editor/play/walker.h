/* Walk mode without a window: an actor who is steered through a copy of a level. */
#pragma once

#include "model/effects/actor.h"

typedef struct ScWalker ScWalker;

typedef enum {
    SC_WALKER_JUMP,
    SC_WALKER_USE, /* the nearest door or button */
    SC_WALKER_LIGHT,
    SC_WALKER_HEAVY,
    SC_WALKER_ROLL,
} ScWalkerAction;

/* What is held down. */
typedef struct {
    float ahead, right; /* from -1 to 1, as the camera looks */
    bool run;
} ScWalkerInput;

/* At `start`, or at the player start for NULL. */
ScWalker *sc_walker_new(const ScLevel *level, ScCharacter *character, int frame_rate,
                        const vec3s *start);
void sc_walker_free(ScWalker *walker);

/* Plays the game frames that fit into `elapsed` ms, and keeps the rest for the next call. Returns
 * whether there was one. */
bool sc_walker_advance(ScWalker *walker, ScWalkerInput steer, double elapsed);
void sc_walker_act(ScWalker *walker, ScWalkerAction action);
/* Swings the camera, in degrees. */
void sc_walker_look(ScWalker *walker, float right, float down);

const ScLevel *sc_walker_level(const ScWalker *walker);
const ScActor *sc_walker_actor(const ScWalker *walker);
ScStance sc_walker_stance(const ScWalker *walker);
/* The one that fired last. */
const ScZone *sc_walker_zone(const ScWalker *walker);
/* The one that SC_WALKER_USE would use, or NULL. */
const ScObject *sc_walker_door(const ScWalker *walker);
/* Whether using it would shut it. */
bool sc_walker_door_is_open(const ScWalker *walker, const ScObject *door);
/* From 0 for the whole picture to 1 for black. */
float sc_walker_fade(const ScWalker *walker);
/* Counts from 1. */
guint sc_walker_frame(const ScWalker *walker);
/* Where the camera looks, in degrees clockwise from north. */
float sc_walker_heading(const ScWalker *walker);
vec3s sc_walker_eye(const ScWalker *walker);
vec3s sc_walker_target(const ScWalker *walker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWalker, sc_walker_free)
