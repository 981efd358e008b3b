/* Playing from the camera. The export itself then starts there, so a game needs to know nothing. */
#pragma once

#include "model/display/view.h"
#include "model/game/zones.h"

/* On the ground under a camera that is near it, and otherwise at `seen`, the place that it looks
 * at, which may be NULL. Fails if neither has ground. */
bool sc_stance_at_camera(const ScLevel *level, const ScView *view, const vec3s *seen,
                         ScStance *stance, GError **error);
/* Moves the player starts and the start zone's target, in a copy of a level that is only exported.
 * The start zone takes the fog, sky and music of the zone that a walk from there would begin in. */
bool sc_level_start_at(ScLevel *level, ScStance stance, GError **error);
