/* A character in the level, with its animation, trails and cloak. It changes only when it is
 * stepped, once a game frame, and the same calls always give the same result. */
#pragma once

#include "model/effects/animator.h"
#include "model/effects/blob-shadow.h"
#include "model/effects/character.h"
#include "model/effects/trail.h"
#include "model/game/zones.h"

typedef struct ScActor ScActor;

/* Where the actor stands, and what is around it. */
typedef struct {
    ScStance stance;
    float floor;   /* its height */
    vec3s ambient; /* what the light that tints the trail eases towards, as a unit colour */
    ScBlobShadow shadow;
} ScSurroundings;

/* Something to play: a clip, or the pose if `clip` is SC_NO_CLIP. */
typedef struct {
    ScPose pose;
    int clip;
} ScCue;

static inline ScCue sc_pose_cue(ScPose pose)
{
    return (ScCue){pose, SC_NO_CLIP};
}

/* A pose's name, or else a clip's. */
bool sc_cue_from_name(const ScCharacter *character, const char *name, ScCue *cue);
const char *sc_cue_name(const ScCharacter *character, ScCue cue);

/* At time 0, in `clip`. The character's bone map must pass its check; a change to it
 * or to the rig needs a new actor. */
ScActor *sc_actor_new(ScCharacter *character, const ScEffects *effects, ScSurroundings surroundings,
                      int clip);
void sc_actor_free(ScActor *actor);

/* Takes effect with the next step. */
void sc_actor_move(ScActor *actor, ScSurroundings surroundings);
/* At once, with the cloak carried along and no trail left behind. */
void sc_actor_teleport(ScActor *actor, ScSurroundings surroundings);
/* Fills the one slot that the next start of an animation fires. */
void sc_actor_arm(ScActor *actor, ScTrailStyle style);
/* Arms the preset that is bound to the cue, if there is one, and asks for its animation. */
void sc_actor_play(ScActor *actor, ScCue cue);
/* `now` is in ms, and never goes back. */
void sc_actor_step(ScActor *actor, double now);

const ScCharacter *sc_actor_character(const ScActor *actor);
const ScAnimator *sc_actor_animator(const ScActor *actor);
ScSurroundings sc_actor_surroundings(const ScActor *actor);
/* The middle of the body. */
vec3s sc_actor_centre(const ScActor *actor);
/* All that it can reach, with its blade and its cloak. */
ScBounds sc_actor_bounds(const ScActor *actor);
bool sc_actor_flashes(const ScActor *actor);
bool sc_actor_is_armed(const ScActor *actor);
const ScRibbon *sc_actor_ribbon(const ScActor *actor, ScSide side);
/* Whether there is enough of it, and its weapon is not hidden. */
bool sc_actor_shows_ribbon(const ScActor *actor, ScSide side);
ScColor sc_actor_ribbon_color(const ScActor *actor, ScSide side);
/* NULL when no cloak is worn. */
const ScCloth *sc_actor_cloth(const ScActor *actor);
ScColor sc_actor_cloak_color(const ScActor *actor);

/* From a rigid part's mesh to the level. */
mat4s sc_actor_part_matrix(const ScActor *actor, int part);
/* In the level. The hand must have a blade. */
vec3s sc_actor_marker(const ScActor *actor, ScSide side, ScBladeMarker marker);
/* ScVertex in the level's space, one for each of the part's mesh. */
GArray *sc_actor_part_vertices(const ScActor *actor, int part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScActor, sc_actor_free)
