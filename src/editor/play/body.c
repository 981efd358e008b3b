#include "editor/play/body.h"

#define GRAVITY 22.0F /* a game's, and not the Earth's */
#define JUMP_SPEED 7.2F
#define FASTEST_FALL 30.0F
/* The longest physics step: short enough that no wall is crossed in one, and the same at any frame
 * rate. */
#define LONGEST_SLICE (1.0F / 120)
#define HEAD_HEIGHT 1.7F
/* A deadly surface has to reach this far up the body, so that shallow water can be waded. */
#define DROWNING_DEPTH 0.6F
#define LONGEST_SLIDE 0.1F
/* Just inside the body, so that the feet reach no floor behind a wall. */
#define FOOT_RADIUS (0.97F * SC_BODY_RADIUS)
#define FOOT_PROBES 8

static ScCollisionHit cast_down(const ScCollisionWorld *world, ScCollisionMask kind, vec3s feet,
                                float above, float below)
{
    const ScRay ray = {sc_vec3(feet.x, feet.y + above, feet.z), sc_vec3(0, -1, 0)};
    return sc_collision_cast(world, kind, ray, above + below);
}

static void keep_off_walls(ScBody *body, const ScCollisionWorld *world)
{
    const float lowest = SC_STEP_HEIGHT + SC_BODY_RADIUS;
    const float highest = HEAD_HEIGHT - SC_BODY_RADIUS;
    const float heights[] = {lowest, highest, (lowest + highest) / 2};
    for (size_t i = 0; i < G_N_ELEMENTS(heights); i++) {
        const vec3s ball = sc_vec3(body->feet.x, body->feet.y + heights[i], body->feet.z);
        const vec3s pushed = sc_collision_push(world, ball, SC_BODY_RADIUS);
        body->feet.x = pushed.x;
        body->feet.z = pushed.z;
    }
}

/* The floor under the middle of the feet, or else under their rim, so that the body does not fall
 * into gaps narrower than itself. */
static ScCollisionHit floor_under(const ScCollisionWorld *world, vec3s feet, float below)
{
    const ScCollisionHit middle = cast_down(world, SC_COLLISION_SOLID, feet, SC_STEP_HEIGHT, below);
    for (int i = 0; !middle.found && i < FOOT_PROBES; i++) {
        const vec3s rim =
            sc_vec3_step(feet, sc_direction_from_angles(360.0F * i / FOOT_PROBES, 0), FOOT_RADIUS);
        const ScCollisionHit floor =
            cast_down(world, SC_COLLISION_SOLID, rim, SC_STEP_HEIGHT, below);
        if (floor.found && floor.normal.y >= SC_MIN_FLOOR_NORMAL_Y)
            return floor;
    }
    return middle;
}

/* A body that stood follows the floor down a step; one in the air has to reach it. */
static void find_floor(ScBody *body, const ScCollisionWorld *world)
{
    const ScCollisionHit floor =
        floor_under(world, body->feet, body->grounded ? SC_STEP_HEIGHT : 0);
    body->collider = floor.collider;
    body->grounded = floor.found && floor.normal.y >= SC_MIN_FLOOR_NORMAL_Y && body->rise <= 0;
    body->floor = body->grounded ? floor.role : SC_SURFACE_PLAIN;
    const float depth = floor.found ? floor.point.y - body->feet.y : 0;
    if (body->grounded) {
        body->feet.y = floor.point.y;
        body->rise = 0;
    } else if (depth > 0 && floor.normal.y >= SC_MIN_FLOOR_NORMAL_Y) {
        body->feet.y = floor.point.y;
    } else if (depth > 0) {
        /* The floor is too steep to stand on. Pushing the body out sideways makes it slide down
         * under gravity. */
        const vec3s downhill = sc_vec3(floor.normal.x, 0, floor.normal.z);
        const float way_out = depth * floor.normal.y / glms_vec3_norm(downhill);
        body->feet =
            glms_vec3_add(body->feet, glms_vec3_scale_as(downhill, fminf(way_out, LONGEST_SLIDE)));
        /* Where two such slopes meet there is no way out, and the body stands in their crease. */
        if (depth > SC_STEP_HEIGHT / 2) {
            body->feet.y = floor.point.y - SC_STEP_HEIGHT / 2;
            body->rise = fmaxf(body->rise, 0);
            body->grounded = body->rise == 0;
        }
    }
}

ScBody sc_body_at(const ScCollisionWorld *world, vec3s feet)
{
    ScBody body = {feet, .grounded = true};
    find_floor(&body, world);
    return body;
}

void sc_body_jump(ScBody *body)
{
    if (body->grounded)
        body->rise = JUMP_SPEED;
    body->grounded = false;
}

static bool meets_ceiling(const ScBody *body, const ScCollisionWorld *world)
{
    const ScRay upward = {sc_vec3(body->feet.x, body->feet.y + SC_STEP_HEIGHT, body->feet.z),
                          sc_vec3(0, 1, 0)};
    return sc_collision_cast(world, SC_COLLISION_SOLID, upward,
                             SC_CHARACTER_HEIGHT - SC_STEP_HEIGHT)
        .found;
}

bool sc_body_carry(ScBody *body, const ScCollisionWorld *world, vec3s way)
{
    ScBody carried = *body;
    carried.feet = glms_vec3_add(body->feet, way);
    if (way.y > 0 && meets_ceiling(&carried, world))
        return false;
    *body = carried;
    return true;
}

bool sc_body_move(ScBody *body, const ScCollisionWorld *world, vec3s velocity, float seconds)
{
    const int slices = (int)ceilf(seconds / LONGEST_SLICE);
    for (int i = 0; i < slices; i++) {
        const float slice = seconds / slices;
        body->feet = sc_vec3_step(body->feet, velocity, slice);
        keep_off_walls(body, world);
        if (body->rise > 0 && meets_ceiling(body, world))
            body->rise = 0;
        if (!body->grounded) {
            body->rise = fmaxf(body->rise - GRAVITY * slice, -FASTEST_FALL);
            body->feet.y += body->rise * slice;
        }
        find_floor(body, world);
        if (cast_down(world, SC_COLLISION_DEADLY, body->feet, HEAD_HEIGHT, -DROWNING_DEPTH).found)
            return false;
    }
    return true;
}
