/* An actor that stands in one place and follows a list of cues. Going back in time replays it from
 * the start, so the same time always gives the same actor. */
#pragma once

#include "model/effects/actor.h"

#define SC_DEFAULT_FRAME_RATE 60

typedef struct {
    ScCharacter *character;
    const ScEffects *effects;
    ScSurroundings surroundings;
    int frame_rate;
} ScPlaybackSetup;

typedef struct ScPlayback ScPlayback;

/* At time 0, in the character's idle clip, and without cues. */
ScPlayback *sc_playback_new(ScPlaybackSetup setting);
void sc_playback_free(ScPlayback *playback);

/* Keeps the cues and the time. Also for when the character itself has changed. */
void sc_playback_reset(ScPlayback *playback, ScPlaybackSetup setting);
/* Starts over with this one cue. A pose is played over the clip that is running. */
void sc_playback_begin(ScPlayback *playback, ScCue cue);
/* Adds a cue for the next frame, in place of any later ones. */
void sc_playback_interrupt(ScPlayback *playback, ScCue cue);

/* To the last game frame at or before `time`. Times are in ms. */
void sc_playback_seek(ScPlayback *playback, double time);
/* That of the frame that shows. */
double sc_playback_time(const ScPlayback *playback);
/* By when the last cue and its trail have played out. */
double sc_playback_length(const ScPlayback *playback);
/* The clip that is running once all cues are played. */
int sc_playback_last_clip(const ScPlayback *playback);
const ScActor *sc_playback_actor(const ScPlayback *playback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPlayback, sc_playback_free)
