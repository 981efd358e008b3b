#include "model/effects/take.h"

#define CLOAK_SETTLES_MS 700
/* From the start of a trail's fade, at any alpha and frame rate. */
#define TRAIL_FADES_MS 1500
#define LEAST_LENGTH_MS 1500
#define FRAME_SLACK 1e-6

typedef struct {
    double time;
    ScCue cue;
} TimedCue;

struct ScTake {
    ScTakeSetting setting; /* the actor holds the references */
    int first_clip;
    GArray *cues; /* TimedCue, in order */
    ScActor *actor;
    int64_t frame;
    guint cues_played;
};

static int64_t frame_at(const ScTake *take, double time)
{
    return (int64_t)(time * take->setting.frame_rate / 1000 + FRAME_SLACK);
}

static double time_of(const ScTake *take, int64_t frame)
{
    return (double)frame * 1000 / take->setting.frame_rate;
}

static void play_frame(ScTake *take, int64_t frame)
{
    for (; take->cues_played < take->cues->len; take->cues_played++) {
        const TimedCue *next = &g_array_index(take->cues, TimedCue, take->cues_played);
        if (frame_at(take, next->time) > frame)
            break;
        sc_actor_play(take->actor, next->cue);
    }
    take->frame = frame;
    sc_actor_step(take->actor, time_of(take, frame));
}

static void rewind_take(ScTake *take)
{
    const ScTakeSetting *setting = &take->setting;
    g_autoptr(ScActor) old = take->actor;
    take->actor =
        sc_actor_new(setting->figure, setting->effects, setting->footing, take->first_clip);
    take->cues_played = 0;
    play_frame(take, 0);
}

ScTake *sc_take_new(ScTakeSetting setting)
{
    ScTake *take = g_new0(ScTake, 1);
    take->setting = setting;
    take->first_clip = sc_rig_guess_clip(setting.figure->rig, "idle");
    take->cues = g_array_new(FALSE, FALSE, sizeof(TimedCue));
    rewind_take(take);
    return take;
}

void sc_take_free(ScTake *take)
{
    sc_actor_free(take->actor);
    g_array_unref(take->cues);
    g_free(take);
}

void sc_take_reset(ScTake *take, ScTakeSetting setting)
{
    g_assert(setting.figure == take->setting.figure);
    const double time = sc_take_time(take);
    take->setting = setting;
    rewind_take(take);
    sc_take_seek(take, time);
}

static void add_cue(ScTake *take, double time, ScCue cue)
{
    const TimedCue timed = {time, cue};
    g_array_append_val(take->cues, timed);
}

void sc_take_begin(ScTake *take, ScCue cue)
{
    take->first_clip =
        cue.clip != SC_NO_CLIP ? cue.clip : sc_animator_clip(sc_actor_animator(take->actor));
    g_array_set_size(take->cues, 0);
    add_cue(take, 0, cue);
    rewind_take(take);
}

void sc_take_interrupt(ScTake *take, ScCue cue)
{
    g_array_set_size(take->cues, take->cues_played);
    add_cue(take, time_of(take, take->frame + 1), cue);
}

void sc_take_seek(ScTake *take, double time)
{
    const int64_t frame = frame_at(take, MAX(time, 0));
    if (frame < take->frame)
        rewind_take(take);
    while (take->frame < frame)
        play_frame(take, take->frame + 1);
}

double sc_take_time(const ScTake *take)
{
    return time_of(take, take->frame);
}

/* A clip gets whole cycles, so that looping the take shows no seam. */
static double cue_length(const ScTakeSetting *setting, ScCue cue)
{
    const ScTrail *trail =
        sc_effects_trail_for(setting->effects, sc_cue_name(setting->figure, cue));
    const double least = trail == NULL ? LEAST_LENGTH_MS
                                       : MAX(trail->duration, trail->duration / 2 + TRAIL_FADES_MS);
    if (cue.clip == SC_NO_CLIP)
        return MAX(least, sc_pose_length(cue.pose) + CLOAK_SETTLES_MS);
    const double cycle = sc_rig_clip(setting->figure->rig, cue.clip)->length;
    return cycle > 0 ? ceil(least / cycle) * cycle : least;
}

double sc_take_length(const ScTake *take)
{
    double length = LEAST_LENGTH_MS;
    for (guint i = 0; i < take->cues->len; i++) {
        const TimedCue *timed = &g_array_index(take->cues, TimedCue, i);
        length = fmax(length, timed->time + cue_length(&take->setting, timed->cue));
    }
    return length;
}

int sc_take_last_clip(const ScTake *take)
{
    int clip = take->first_clip;
    for (guint i = 0; i < take->cues->len; i++) {
        const ScCue cue = g_array_index(take->cues, TimedCue, i).cue;
        clip = cue.clip != SC_NO_CLIP ? cue.clip : clip;
    }
    return clip;
}

const ScActor *sc_take_actor(const ScTake *take)
{
    return take->actor;
}
