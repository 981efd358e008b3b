/* An actor that stands in one place and follows a list of cues. Going back in time replays it from
 * the start, so the same time always gives the same actor. */
#pragma once

#include "model/effects/actor.h"

#define SC_USUAL_FRAME_RATE 60

typedef struct {
    ScFigure *figure;
    const ScEffects *effects;
    ScFooting footing;
    int frame_rate;
} ScTakeSetting;

typedef struct ScTake ScTake;

/* At time 0, in the figure's idle clip, and without cues. */
ScTake *sc_take_new(ScTakeSetting setting);
void sc_take_free(ScTake *take);

/* Keeps the cues and the time. Also for when the figure itself has changed. */
void sc_take_reset(ScTake *take, ScTakeSetting setting);
/* Starts over with this one cue. A pose is played over the clip that is running. */
void sc_take_begin(ScTake *take, ScCue cue);
/* Adds a cue for the next frame, in place of any later ones. */
void sc_take_interrupt(ScTake *take, ScCue cue);

/* To the last game frame at or before `time`. Times are in ms. */
void sc_take_seek(ScTake *take, double time);
/* That of the frame that shows. */
double sc_take_time(const ScTake *take);
/* By when the last cue and its trail have played out. */
double sc_take_length(const ScTake *take);
/* The clip that is running once all cues are played. */
int sc_take_last_clip(const ScTake *take);
const ScActor *sc_take_actor(const ScTake *take);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTake, sc_take_free)
