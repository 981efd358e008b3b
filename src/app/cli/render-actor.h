/* The options of `sconce render` that put an actor in the picture. */
#pragma once

#include "model/effects/playback.h"

typedef struct {
    char *place_text, *facing_text, *play, *time_text, *model; /* NULL if not given */
    ScStance stance;
    double time; /* ms */
} ScActorRequest;

void sc_actor_request_clear(ScActorRequest *request);
/* Reads all but the place. An error is one of usage. */
bool sc_actor_request_parse(ScActorRequest *request, GError **error);
/* Whether any option asks for an actor. */
bool sc_actor_request_is_made(const ScActorRequest *request);
/* Played up to the time. A model that cannot be used is reported, and the knight stands in. An
 * error is one of usage. */
ScPlayback *sc_actor_request_play(const ScActorRequest *request, const ScLevel *level,
                                  GError **error);
