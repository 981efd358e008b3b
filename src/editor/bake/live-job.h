/* One relight of a copy of a level, and the threads that live relighting runs such jobs in. */
#pragma once

#include "editor/bake/baseline.h"
#include "editor/bake/lighting.h"

typedef struct {
    ScLevel *level;
    ScLighting *lighting; /* to start from, if there is one, and then the new one */
    GArray *views;        /* ScFrustum; a quick result has only what they show, if that is stale */
    ScProgress *progress;
    /* If there is one, it also estimates bounced light. Cancelling it leaves the job without a
     * result, but with its lighting. */
    ScProgress *estimating;
    bool from_scratch; /* a full bake; otherwise it updates `lighting` for what has changed */
    bool settles;      /* its result equals a fresh bake */
    bool sets_frames;  /* even if the level bakes none, which takes away those that it did */
    ScLightBaseline *baseline; /* NULL for a job that bakes the baseline itself */
    ScBakeResult *result;
} ScLiveJob;

typedef struct ScLiveWorkers ScLiveWorkers;

ScLiveWorkers *sc_live_workers_new(void);
void sc_live_workers_free(ScLiveWorkers *workers);
/* Takes over what `job` holds, and runs it in a GTask that has a copy of it as its data. The task
 * keeps `owner`, and so the workers, alive. */
void sc_live_workers_start(ScLiveWorkers *workers, ScLiveJob job, GObject *owner,
                           GAsyncReadyCallback done);
/* Blocks until every job has stopped, cancelled ones too. */
void sc_live_workers_wait(ScLiveWorkers *workers);
