#include "app/files/signals.h"

#include "app/files/autosave.h"
#include "app/play/playing.h"
#include "app/widgets/entry.h"
#include "app/workspace/job.h"

#include <glib-unix.h>
#include <signal.h>

typedef struct {
    ScWorkspace *workspace;
    int number;
} Handler;

static bool is_writing(const ScWorkspace *workspace)
{
    for (guint i = 0; i < sc_jobs(workspace)->len; i++) {
        if (((const ScJob *)sc_jobs(workspace)->pdata[i])->type->purpose == SC_JOB_FOR_DISK)
            return true;
    }
    return false;
}

static gboolean on_signal(gpointer data)
{
    const Handler *handler = data;
    ScWorkspace *workspace = handler->workspace;
    if (sc_workspace_window(workspace) != NULL) {
        sc_entry_commit_focused(sc_workspace_window(workspace));
        sc_autosave_flush(workspace);
    }
    sc_playing_end_now(workspace);
    while (is_writing(workspace))
        g_main_context_iteration(NULL, TRUE);
    /* Whoever sent it expects the status of a program that it ended. */
    signal(handler->number, SIG_DFL);
    raise(handler->number);
    return G_SOURCE_REMOVE;
}

void sc_draft_on_signals(ScWorkspace *workspace)
{
    static Handler handlers[] = {{.number = SIGTERM}, {.number = SIGHUP}, {.number = SIGINT}};
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++) {
        struct sigaction action;
        /* As under nohup. */
        if (sigaction(handlers[i].number, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
            continue;
        g_set_object(&handlers[i].workspace, workspace);
        g_unix_signal_add(handlers[i].number, on_signal, &handlers[i]);
    }
}
