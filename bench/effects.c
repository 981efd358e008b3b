/* One game frame of the actor, and of walk mode. */
#include "bench.h"
#include "editor/play/walker.h"
#include "model/effects/knight.h"

#include <stdio.h>

#define BUDGET_MS 0.3
#define SECONDS 20
#define SPIN_EVERY_SECONDS 3

/* The knight runs in a circle through wind and spins, so that the trail's ring fills. */
static double time_actor(ScCharacter *knight, int rate)
{
    g_autoptr(ScEffects) effects = sc_effects_new();
    effects->cloak.wind = 4;
    g_autoptr(ScActor) actor =
        sc_actor_new(knight, effects, (ScSurroundings){0}, sc_rig_find_clip(knight->rig, "Run"));
    const double began = thread_time();
    for (int frame = 0; frame < SECONDS * rate; frame++) {
        const float facing = 90.0F * frame / rate;
        const vec3s place = glms_vec3_scale(sc_direction_from_angles(facing - 90, 0), 3);
        if (frame % (SPIN_EVERY_SECONDS * rate) == 0)
            sc_actor_play(actor, sc_pose_cue(SC_POSE_SPIN));
        sc_actor_move(actor, (ScSurroundings){{place, facing}});
        sc_actor_step(actor, 1000.0 * frame / rate);
    }
    return (thread_time() - began) / (SECONDS * rate);
}

static double time_walker(const ScLevel *level, ScCharacter *knight, int rate)
{
    const vec3s start = on_hills(LEVEL_SIDE / 2.0F, LEVEL_SIDE / 2.0F);
    g_autoptr(ScWalker) walker = sc_walker_new(level, knight, rate, &start);
    const double began = thread_time();
    for (int frame = 0; frame < rate; frame++)
        sc_walker_advance(walker, (ScWalkerInput){.ahead = 1, .run = true}, 1000.0 / rate);
    return (thread_time() - began) / rate;
}

bool time_effects(const ScLevel *level)
{
    static const int rates[] = {30, 60, 144};
    g_autoptr(ScCharacter) knight = sc_knight_new();
    bool quick = true;
    printf("\n%-16s %22s %12s\n", "Frames a second", "Pose, trail, cloak ms", "Walking ms");
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        const double actor = time_actor(knight, rates[i]);
        printf("%-16d %22.3f %12.3f\n", rates[i], actor, time_walker(level, knight, rates[i]));
        quick = quick && actor < BUDGET_MS;
    }
    return quick;
}
