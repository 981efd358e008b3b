/* Long work in a thread, which the status line shows with its progress and a way to cancel. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/threads/progress.h"

typedef struct ScJob ScJob;

typedef enum {
    SC_JOB_FOR_LEVEL,  /* its result goes into the open level, so it ends with that level */
    SC_JOB_FOR_WINDOW, /* ends when the window closes */
    SC_JOB_FOR_DISK,   /* the program waits for it before it exits */
} ScJobPurpose;

typedef struct {
    size_t size; /* of a struct whose first member is an ScJob */
    ScJobPurpose purpose;
    bool cannot_cancel;
    /* In the thread, where the workspace is out of bounds. */
    bool (*work)(ScJob *job, GError **error);
    /* One of these two follows, unless the job was cancelled or the window has closed. Without
     * `fail`, the error is shown under the untranslated heading `failure`. */
    void (*finish)(ScJob *job);
    void (*fail)(ScJob *job, const GError *error);
    const char *failure;
    /* Frees what the job's own members hold. */
    void (*clear)(ScJob *job);
} ScJobType;

struct ScJob {
    const ScJobType *type;
    ScWorkspace *workspace;
    ScProgress *progress;
    char *label; /* NULL for work that the user need not see */
};

void sc_jobs_init(ScWorkspace *workspace);
/* Those (ScJob) that are running, oldest first. */
GPtrArray *sc_jobs(const ScWorkspace *workspace);

/* Zeroed, to be filled in and started. */
ScJob *sc_job_new(const ScJobType *type, ScWorkspace *workspace);
/* Takes over the job and the label. */
void sc_job_start(ScJob *job, char *label);

/* A running job of this type, or NULL. */
ScJob *sc_jobs_find(const ScWorkspace *workspace, const ScJobType *type);
/* Cancels that job, if there is one. */
void sc_jobs_cancel(const ScWorkspace *workspace, const ScJobType *type);
