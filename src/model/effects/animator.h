/* Plays a clip and a pose on a rig, and blends each change so that nothing snaps. */
#pragma once

#include "model/effects/poses.h"

typedef struct ScAnimator ScAnimator;

/* The rig must outlive it. Times are in ms, from 0. */
ScAnimator *sc_animator_new(const ScRig *rig, const ScBoneMap *map, int clip);
void sc_animator_free(ScAnimator *animator);

void sc_animator_play_clip(ScAnimator *animator, int clip);
/* Whether an animation started. An attack during another only sets that one's clock back. */
bool sc_animator_play_pose(ScAnimator *animator, ScPose pose);
void sc_animator_step(ScAnimator *animator, double now);

int sc_animator_clip(const ScAnimator *animator);
/* Idle again once a timed pose has run out. */
ScPose sc_animator_pose(const ScAnimator *animator);
/* For each bone, what carries a point that is fixed to it from the rest pose to where it is now,
 * both in character space. */
const mat4s *sc_animator_skin(const ScAnimator *animator);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScAnimator, sc_animator_free)
