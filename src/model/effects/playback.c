#include "model/effects/playback.h"

#define CLOAK_SETTLES_MS 700
/* From the start of a trail's fade, at any alpha and frame rate. */
#define TRAIL_FADES_MS 1500
#define MIN_LENGTH_MS 1500
#define FRAME_SLACK 1e-6

typedef struct {
    double time;
    ScCue cue;
} TimedCue;

struct ScPlayback {
    ScPlaybackSetup setting; /* the actor holds the references */
    int first_clip;
    GArray *cues; /* TimedCue, in order */
    ScActor *actor;
    int64_t frame;
    guint cues_played;
};

static int64_t frame_at(const ScPlayback *playback, double time)
{
    return (int64_t)(time * playback->setting.frame_rate / 1000 + FRAME_SLACK);
}

static double time_of(const ScPlayback *playback, int64_t frame)
{
    return (double)frame * 1000 / playback->setting.frame_rate;
}

static void play_frame(ScPlayback *playback, int64_t frame)
{
    for (; playback->cues_played < playback->cues->len; playback->cues_played++) {
        const TimedCue *next = &g_array_index(playback->cues, TimedCue, playback->cues_played);
        if (frame_at(playback, next->time) > frame)
            break;
        sc_actor_play(playback->actor, next->cue);
    }
    playback->frame = frame;
    sc_actor_step(playback->actor, time_of(playback, frame));
}

static void rewind_playback(ScPlayback *playback)
{
    const ScPlaybackSetup *setting = &playback->setting;
    g_autoptr(ScActor) old = playback->actor;
    playback->actor = sc_actor_new(setting->character, setting->effects, setting->surroundings,
                                   playback->first_clip);
    playback->cues_played = 0;
    play_frame(playback, 0);
}

ScPlayback *sc_playback_new(ScPlaybackSetup setting)
{
    ScPlayback *playback = g_new0(ScPlayback, 1);
    playback->setting = setting;
    playback->first_clip = sc_rig_guess_clip(setting.character->rig, "idle");
    playback->cues = g_array_new(FALSE, FALSE, sizeof(TimedCue));
    rewind_playback(playback);
    return playback;
}

void sc_playback_free(ScPlayback *playback)
{
    sc_actor_free(playback->actor);
    g_array_unref(playback->cues);
    g_free(playback);
}

void sc_playback_reset(ScPlayback *playback, ScPlaybackSetup setting)
{
    g_assert(setting.character == playback->setting.character);
    const double time = sc_playback_time(playback);
    playback->setting = setting;
    rewind_playback(playback);
    sc_playback_seek(playback, time);
}

static void add_cue(ScPlayback *playback, double time, ScCue cue)
{
    const TimedCue timed = {time, cue};
    g_array_append_val(playback->cues, timed);
}

void sc_playback_begin(ScPlayback *playback, ScCue cue)
{
    playback->first_clip =
        cue.clip != SC_NO_CLIP ? cue.clip : sc_animator_clip(sc_actor_animator(playback->actor));
    g_array_set_size(playback->cues, 0);
    add_cue(playback, 0, cue);
    rewind_playback(playback);
}

void sc_playback_interrupt(ScPlayback *playback, ScCue cue)
{
    g_array_set_size(playback->cues, playback->cues_played);
    add_cue(playback, time_of(playback, playback->frame + 1), cue);
}

void sc_playback_seek(ScPlayback *playback, double time)
{
    const int64_t frame = frame_at(playback, MAX(time, 0));
    if (frame < playback->frame)
        rewind_playback(playback);
    while (playback->frame < frame)
        play_frame(playback, playback->frame + 1);
}

double sc_playback_time(const ScPlayback *playback)
{
    return time_of(playback, playback->frame);
}

/* A clip gets whole cycles, so that looping the playback shows no seam. */
static double cue_length(const ScPlaybackSetup *setting, ScCue cue)
{
    const ScTrail *trail =
        sc_effects_trail_for(setting->effects, sc_cue_name(setting->character, cue));
    const double minimum =
        trail == NULL ? MIN_LENGTH_MS : MAX(trail->duration, trail->duration / 2 + TRAIL_FADES_MS);
    if (cue.clip == SC_NO_CLIP)
        return MAX(minimum, sc_pose_length(cue.pose) + CLOAK_SETTLES_MS);
    const double cycle = sc_rig_clip(setting->character->rig, cue.clip)->length;
    return cycle > 0 ? ceil(minimum / cycle) * cycle : minimum;
}

double sc_playback_length(const ScPlayback *playback)
{
    double length = MIN_LENGTH_MS;
    for (guint i = 0; i < playback->cues->len; i++) {
        const TimedCue *timed = &g_array_index(playback->cues, TimedCue, i);
        length = fmax(length, timed->time + cue_length(&playback->setting, timed->cue));
    }
    return length;
}

int sc_playback_last_clip(const ScPlayback *playback)
{
    int clip = playback->first_clip;
    for (guint i = 0; i < playback->cues->len; i++) {
        const ScCue cue = g_array_index(playback->cues, TimedCue, i).cue;
        clip = cue.clip != SC_NO_CLIP ? cue.clip : clip;
    }
    return clip;
}

const ScActor *sc_playback_actor(const ScPlayback *playback)
{
    return playback->actor;
}
