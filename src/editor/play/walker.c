#include "editor/play/walker.h"

#include "editor/play/body.h"
#include "editor/play/chase-camera.h"
#include "editor/play/movers.h"
#include "model/level/level-query.h"

/* Lengths are in cells, and speeds are for a second. */
#define WALK_SPEED 2.2F
#define RUN_SPEED 5.2F
#define ROLL_SPEED 4.5F
#define ATTACKING_PACE 0.3F
#define SPEED_EASE 14.0F
#define STANDING_SPEED 0.05F
#define TURN_SPEED 720.0F
#define DOOR_REACH 1.5F
#define FADE_MS 220.0F
#define LONGEST_CATCH_UP_MS 250
#define BOTTOMLESS_DEPTH 8.0F
#define CAMERA_EASE 9.0F
typedef enum {
    GAIT_IDLE,
    GAIT_WALK,
    GAIT_RUN,
    GAIT_COUNT,
} Gait;

typedef struct {
    ScStance stance;
    const ScZone *zone;
} Place;

struct ScWalker {
    ScLevel *level;
    ScCollisionWorld *world;
    ScMovers *movers;
    ScActor *actor;
    int frame_rate;
    guint frame;
    double unspent_ms; /* ms */
    float bottom;

    ScBody body;
    float facing;
    vec3s velocity;
    int clips[GAIT_COUNT];

    const ScZone *zone; /* the last that fired */
    Place entered;      /* where the player last arrived, and where a death puts them back */
    bool leaving;       /* for `entered`, once the picture is black */
    float fade;
    bool on_exit;
    ScZone exit; /* only its trigger: the cell of the exit floor underfoot */

    ScChaseCamera camera;
};

static float eased(float rate, float seconds)
{
    return 1 - expf(-rate * seconds);
}

static ScSurroundings surroundings_of(const ScWalker *walker)
{
    return sc_collision_surroundings(walker->world, sc_walker_zone(walker),
                                     sc_walker_stance(walker));
}

static void follow(ScWalker *walker, float share)
{
    sc_chase_camera_follow(&walker->camera, walker->world, walker->body.feet, share);
}

/* Whether the player is now on an exit floor, and in another cell or on another floor before. */
static bool note_exit(ScWalker *walker)
{
    const ScZone before = walker->exit;
    const bool was_on_exit = walker->on_exit;
    if (!walker->body.grounded)
        return false;
    walker->on_exit = walker->body.floor == SC_SURFACE_EXIT_FLOOR;
    sc_zone_set_trigger(&walker->exit, walker->body.feet);
    return walker->on_exit && (!was_on_exit || memcmp(before.trigger, walker->exit.trigger,
                                                      sizeof before.trigger) != 0);
}

static void arrive(ScWalker *walker)
{
    const ScStance stance = walker->entered.stance;
    walker->leaving = false;
    walker->zone = walker->entered.zone;
    walker->body = sc_body_at(walker->world, stance.position);
    walker->facing = stance.facing;
    walker->camera.heading = stance.facing;
    walker->velocity = glms_vec3_zero();
    /* The player counts as already on the exit floor, so that arriving on or above one fires no
     * zone. */
    walker->on_exit = true;
    sc_zone_set_trigger(&walker->exit, walker->body.feet);
    follow(walker, 1);
}

ScWalker *sc_walker_new(const ScLevel *level, ScCharacter *character, int frame_rate,
                        const vec3s *start)
{
    static const char *const gait_words[GAIT_COUNT] = {"idle", "walk", "run"};
    ScWalker *walker = g_new0(ScWalker, 1);
    walker->level = sc_level_copy(level);
    walker->world = sc_collision_new(level);
    walker->movers = sc_movers_new(walker->level, walker->world);
    walker->frame_rate = frame_rate;
    walker->camera = sc_chase_camera_new();
    const ScZone *zone =
        start != NULL ? sc_level_zone_near(level, *start) : sc_level_zone_or_start(level, SC_NO_ID);
    walker->entered = (Place){sc_zone_arrival(level, zone), zone};
    if (start != NULL)
        walker->entered.stance.position = *start;
    walker->bottom = sc_bounds_add(sc_level_bounds(level), walker->entered.stance.position).min.y -
                     BOTTOMLESS_DEPTH;
    for (Gait gait = 0; gait < GAIT_COUNT; gait++) {
        walker->clips[gait] = sc_rig_guess_clip(character->rig, gait_words[gait]);
        if (walker->clips[gait] == SC_NO_CLIP && gait > GAIT_IDLE)
            walker->clips[gait] = walker->clips[gait - 1];
    }
    arrive(walker);
    walker->actor = sc_actor_new(character, sc_level_effects(level), surroundings_of(walker),
                                 walker->clips[GAIT_IDLE]);
    return walker;
}

void sc_walker_free(ScWalker *walker)
{
    sc_actor_free(walker->actor);
    sc_movers_free(walker->movers);
    sc_collision_free(walker->world);
    sc_level_free(walker->level);
    g_free(walker);
}

static void fire_at(ScWalker *walker, vec3s position)
{
    const ScZone *zone = sc_level_zone_fired(walker->level, position);
    if (zone == NULL)
        return;
    walker->entered = (Place){sc_zone_carry(zone, sc_walker_stance(walker)), zone};
    /* A zone that does not move the player needs no fade. */
    walker->leaving = zone->moves_player || zone->step_forward != 0;
    if (!walker->leaving)
        walker->zone = zone;
}

static ScPose pose_of(const ScWalker *walker)
{
    return sc_animator_pose(sc_actor_animator(walker->actor));
}

/* Turns the actor towards the input's direction, and returns the wanted velocity. */
static vec3s apply_input(ScWalker *walker, ScWalkerInput steer, float seconds)
{
    const float push = fminf(hypotf(steer.ahead, steer.right), 1);
    const float bearing = walker->camera.heading + glm_deg(atan2f(steer.right, steer.ahead));
    const ScPose pose = pose_of(walker);
    if (pose == SC_POSE_ROLL)
        return glms_vec3_scale(sc_direction_from_angles(walker->facing, 0), ROLL_SPEED);
    if (push > 0) {
        const float turn = remainderf(bearing - walker->facing, 360);
        walker->facing += glm_clamp(turn, -TURN_SPEED * seconds, TURN_SPEED * seconds);
        walker->facing = remainderf(walker->facing, 360);
    }
    const float pace = sc_pose_is_attack(pose) ? ATTACKING_PACE : 1;
    return glms_vec3_scale(sc_direction_from_angles(bearing, 0),
                           push * pace * (steer.run ? RUN_SPEED : WALK_SPEED));
}

static void move(ScWalker *walker, ScWalkerInput steer, float seconds)
{
    const vec3s wanted = apply_input(walker, steer, seconds);
    const float speed = glms_vec3_norm(wanted);
    const Gait gait = speed > (WALK_SPEED + RUN_SPEED) / 2 ? GAIT_RUN : speed > 0;
    const int clip = walker->clips[pose_of(walker) == SC_POSE_ROLL ? GAIT_IDLE : gait];
    if (clip != SC_NO_CLIP && clip != sc_animator_clip(sc_actor_animator(walker->actor)))
        sc_actor_play(walker->actor, (ScCue){.clip = clip});

    walker->velocity = glms_vec3_lerp(walker->velocity, wanted, eased(SPEED_EASE, seconds));
    if (speed == 0 && glms_vec3_norm(walker->velocity) < STANDING_SPEED)
        walker->velocity = glms_vec3_zero();
    if (!sc_body_move(&walker->body, walker->world, walker->velocity, seconds) ||
        walker->body.feet.y < walker->bottom)
        walker->leaving = true;
    else if (note_exit(walker) && glms_vec3_norm2(walker->velocity) > 0)
        fire_at(walker, walker->body.feet);
}

static void play_frame(ScWalker *walker, ScWalkerInput steer)
{
    const float seconds = 1.0F / walker->frame_rate;
    walker->frame++;
    walker->fade =
        glm_clamp_zo(walker->fade + (walker->leaving ? 1 : -1) * 1000 * seconds / FADE_MS);
    if (!walker->leaving) {
        sc_movers_advance(walker->movers, &walker->body, seconds);
        move(walker, steer, seconds);
    } else if (walker->fade == 1) {
        arrive(walker);
        sc_actor_teleport(walker->actor, surroundings_of(walker));
    }
    follow(walker, eased(CAMERA_EASE, seconds));
    sc_actor_move(walker->actor, surroundings_of(walker));
    sc_actor_step(walker->actor, 1000.0 * walker->frame / walker->frame_rate);
}

bool sc_walker_advance(ScWalker *walker, ScWalkerInput steer, double elapsed)
{
    const double frame_ms = 1000.0 / walker->frame_rate;
    const guint before = walker->frame;
    /* To the nearest frame, so that a display of the same rate gets one each time despite jitter.
     */
    for (walker->unspent_ms += MIN(elapsed, LONGEST_CATCH_UP_MS);
         walker->unspent_ms >= frame_ms / 2;) {
        walker->unspent_ms -= frame_ms;
        play_frame(walker, steer);
    }
    return walker->frame != before;
}

static bool is_zone_door(const ScLevel *level, const ScObject *object)
{
    return sc_profile_class(sc_level_profile(level), object->class_name)->role == SC_OBJECT_DOOR;
}

const ScObject *sc_walker_door(const ScWalker *walker)
{
    const ScLevel *level = walker->level;
    const vec3s feet = walker->body.feet;
    const ScObject *nearest = NULL;
    float minimum = DOOR_REACH;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        const float distance = glms_vec3_distance(object->placed.transform.position, feet);
        if (distance < minimum && is_zone_door(level, object)) {
            nearest = object;
            minimum = distance;
        }
    }
    return nearest != NULL ? nearest : sc_movers_usable(walker->movers, &walker->body, DOOR_REACH);
}

bool sc_walker_door_is_open(const ScWalker *walker, const ScObject *door)
{
    return sc_movers_is_open(walker->movers, door);
}

static void use_door(ScWalker *walker)
{
    const ScObject *door = sc_walker_door(walker);
    if (door == NULL)
        return;
    const vec3s place = door->placed.transform.position;
    sc_movers_use(walker->movers, door);
    if (is_zone_door(walker->level, door))
        fire_at(walker, sc_vec3(place.x, walker->body.feet.y, place.z));
}

void sc_walker_act(ScWalker *walker, ScWalkerAction action)
{
    static const ScPose poses[] = {[SC_WALKER_LIGHT] = SC_POSE_LIGHT,
                                   [SC_WALKER_HEAVY] = SC_POSE_HEAVY,
                                   [SC_WALKER_ROLL] = SC_POSE_ROLL};
    if (walker->leaving)
        return;
    if (action == SC_WALKER_JUMP)
        sc_body_jump(&walker->body);
    else if (action == SC_WALKER_USE)
        use_door(walker);
    else if (pose_of(walker) == SC_POSE_IDLE)
        sc_actor_play(walker->actor, sc_pose_cue(poses[action]));
}

void sc_walker_look(ScWalker *walker, float right, float down)
{
    sc_chase_camera_turn(&walker->camera, right, down);
    follow(walker, 0);
}

const ScLevel *sc_walker_level(const ScWalker *walker)
{
    return walker->level;
}

const ScActor *sc_walker_actor(const ScWalker *walker)
{
    return walker->actor;
}

ScStance sc_walker_stance(const ScWalker *walker)
{
    return (ScStance){walker->body.feet, walker->facing};
}

const ScZone *sc_walker_zone(const ScWalker *walker)
{
    return sc_level_volume_at(walker->level, walker->body.feet, walker->zone);
}

float sc_walker_fade(const ScWalker *walker)
{
    return walker->fade;
}

guint sc_walker_frame(const ScWalker *walker)
{
    return walker->frame + 1;
}

float sc_walker_heading(const ScWalker *walker)
{
    return walker->camera.heading;
}

vec3s sc_walker_eye(const ScWalker *walker)
{
    return sc_chase_camera_eye(&walker->camera);
}

vec3s sc_walker_target(const ScWalker *walker)
{
    return walker->camera.target;
}
