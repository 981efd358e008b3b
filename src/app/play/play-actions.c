/* The Play menu. */
#include "app/actions/actions.h"
#include "app/play/playing.h"

static void walk(const ScActions *actions)
{
    sc_viewport_toggle_walk(actions->viewport, false);
}

static void walk_here(const ScActions *actions)
{
    sc_viewport_toggle_walk(actions->viewport, true);
}

static void play_from(const ScActions *actions, bool here)
{
    if (sc_playing_settings(actions->workspace)->with == SC_PLAY_WALK) {
        sc_viewport_toggle_walk(actions->viewport, here);
        return;
    }
    /* A walk would take the processor from the game. */
    sc_viewport_stop_playing(actions->viewport);
    ScPlayCamera camera = {sc_viewport_view(actions->viewport)};
    camera.sees = here && sc_viewport_middle_place(actions->viewport, &camera.seen);
    sc_dock_show_temporarily(actions->dock, "play", true);
    sc_playing_start(actions->workspace, here ? &camera : NULL);
}

static void play(const ScActions *actions)
{
    play_from(actions, false);
}

static void play_here(const ScActions *actions)
{
    play_from(actions, true);
}

const ScAction sc_play_actions[] = {
    {"play", play}, {"play-here", play_here}, {"walk", walk}, {"walk-here", walk_here}, {0},
};

static void update_stop(GSimpleAction *stop, ScWorkspace *workspace)
{
    g_simple_action_set_enabled(stop, sc_playing_is_active(workspace));
}

void sc_play_actions_add_others(const ScActions *actions)
{
    g_autoptr(GSimpleAction) stop = g_simple_action_new("stop-playing", NULL);
    g_signal_connect_swapped(stop, "activate", G_CALLBACK(sc_playing_stop), actions->workspace);
    g_signal_connect_object(actions->workspace, "playing-changed", G_CALLBACK(update_stop), stop,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(actions->workspace, "jobs-changed", G_CALLBACK(update_stop), stop,
                            G_CONNECT_SWAPPED);
    update_stop(stop, actions->workspace);
    g_action_map_add_action(actions->map, G_ACTION(stop));
}
