/* What the window costs while nobody touches it, on the example with all its animation. */
#include "app/lighting/baking.h"
#include "model/level/level-query.h"
#include "parts.h"
#include "turns.h"

#include <stdio.h>
#include <sys/resource.h>

#define WATCH_SECONDS 3
#define REST_MS 300
/* GLib lets go of its idle threads after 15 s, which wakes them. */
#define CALM_MS 16000
/* Ending the watch takes one wake-up, and a little time. */
#define OWN_WAKE_UPS 1
#define LIMIT_MS 0.5

typedef struct {
    double cpu;
    long wake_ups;
    guint frames;
} Use;

static Use use_so_far(const Session *session)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (Use){process_time(), usage.ru_nvcsw, sc_viewport_frames_drawn(session->viewport)};
}

static Use watch(const Session *session)
{
    const Use before = use_so_far(session);
    run_for(WATCH_SECONDS * 1000);
    const Use after = use_so_far(session);
    return (Use){after.cpu - before.cpu, after.wake_ups - before.wake_ups - OWN_WAKE_UPS,
                 after.frames - before.frames};
}

static void animate_everything(const Session *session)
{
    ScWorkspace *workspace = session->workspace;
    const ScBounds bounds = sc_level_bounds(sc_workspace_level(workspace));
    activate(session, "light-objects");
    sc_set_flicker_frames(workspace, true);
    raise_panel(session, "effects");
    sc_actor_preview_place(sc_workspace_actor_preview(workspace),
                           (ScStance){sc_bounds_center(bounds)});
    sc_actor_preview_play(sc_workspace_actor_preview(workspace), sc_pose_cue(SC_POSE_SPIN));
    ScActorPreviewOptions options = sc_actor_preview_options(sc_workspace_actor_preview(workspace));
    options.loop = true;
    sc_actor_preview_set_options(sc_workspace_actor_preview(workspace), options);
}

bool time_idling(const char *path)
{
    const Session session = session_open(path);
    open_level(&session);
    await_rest(&session, REST_MS);
    animate_everything(&session);
    activate(&session, "paused");
    await_rest(&session, REST_MS);
    activate(&session, "paused");
    const Use playing = watch(&session);
    g_assert_cmpuint(playing.frames, >, 0);
    printf("Playing: %u frames, %.0f ms of CPU, %ld wake-ups\n", playing.frames, playing.cpu,
           playing.wake_ups);

    activate(&session, "paused");
    run_for(CALM_MS);
    const Use paused = watch(&session);
    bool idle = report_against("Paused: frames", paused.frames, 0);
    idle = report_against("Paused: wake-ups of any thread", (double)paused.wake_ups, 0) && idle;
    return report_against("Paused: ms of CPU", paused.cpu, LIMIT_MS) && idle;
}
