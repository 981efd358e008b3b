/* One relight of a copy of a level, and the threads that live relighting runs such jobs in. */
#pragma once

#include "editor/bake/lighting.h"

typedef struct {
    ScLevel *level;
    ScLighting *lighting; /* to start from, if there is one, and then the new one */
    ScProgress *progress;
    bool afresh;    /* a real bake; if not, it only follows what has changed */
    bool settles;   /* its result equals a fresh bake */
    guint journeys; /* the live relighting's count of them when the job began */
    ScBakeResult *result;
} ScLiveJob;

typedef struct ScLiveCrew ScLiveCrew;

ScLiveCrew *sc_live_crew_new(void);
void sc_live_crew_free(ScLiveCrew *crew);
/* Takes over what `job` holds, and runs it in a GTask that has a copy of it as its data. The task
 * keeps `owner`, and so the crew, alive. */
void sc_live_crew_start(ScLiveCrew *crew, ScLiveJob job, GObject *owner, GAsyncReadyCallback done);
/* Until no job is at work, not even a cancelled one. */
void sc_live_crew_wait(ScLiveCrew *crew);
