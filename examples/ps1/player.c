#include "player.h"

#include "angles.h"
#include "hardware.h"

#include <stddef.h>

/* Lengths are given in hundredths of a cell. */
#define LENGTH(hundredths) ((hundredths)*SPS_CELL / 100)
#define RADIUS LENGTH(30)
#define HEIGHT LENGTH(170)
#define STEP_HEIGHT LENGTH(57)
#define DROWNING_DEPTH LENGTH(60)
#define DOOR_REACH LENGTH(150)
#define WALK (LENGTH(220) / STEPS_PER_SECOND)
#define RUN (LENGTH(520) / STEPS_PER_SECOND)
#define SLIDE LENGTH(10)
/* In 16ths of a unit. */
#define JUMP (16 * LENGTH(720) / STEPS_PER_SECOND)
#define GRAVITY (16 * LENGTH(2200) / STEPS_PER_SECOND / STEPS_PER_SECOND)
#define FASTEST_FALL (16 * LENGTH(3000) / STEPS_PER_SECOND)
#define LONGEST_FALL (200 * SPS_CELL)
#define MIN_FLOOR_NORMAL (SPS_ONE * 643 / 1000) /* 50 degrees */
#define TURN (4 * QUARTER_TURN / 3 / STEPS_PER_SECOND)
#define MAX_PITCH (QUARTER_TURN * 8 / 9)

static const SpsPoint no_cell = {INT32_MAX, INT32_MAX, INT32_MAX};

static SpsPoint above(SpsPoint point, int32_t height)
{
    return (SpsPoint){point.x, point.y + height, point.z};
}

static SpsPoint moved(SpsPoint point, int32_t facing, int32_t distance)
{
    const int32_t half = 1 << (SINE_BITS - 1);
    point.x += (int32_t)(((int64_t)sine(facing) * distance + half) >> SINE_BITS);
    point.z -= (int32_t)(((int64_t)cosine(facing) * distance + half) >> SINE_BITS);
    return point;
}

static SpsPoint cell_of(SpsPoint point)
{
    return (SpsPoint){point.x >> 8, point.y >> 8, point.z >> 8};
}

/* Arriving on an exit floor fires nothing. */
static void arrive(Player *player, SpsPoint feet)
{
    player->feet = player->entry = feet;
    player->exit_cell = cell_of(feet);
    player->rise = 0;
    player->grounded = true;
}

void player_start(Player *player, const SpsLevel *level)
{
    player->facing = level->start_facing;
    player->pitch = 0;
    player->zone = &SPS_ARRAY(SpsZone, level, zones)[level->start_zone];
    arrive(player, level->start);
    player->waiting = true;
}

static void fire_zone(Player *player, const SpsLevel *level, SpsPoint place)
{
    const SpsZone *zone = sps_zone_fired(level, place);
    if (zone == NULL)
        return;
    const bool moves = zone->kind == SPS_ZONE_TELEPORT;
    player->zone = zone;
    player->facing = moves ? zone->facing : player->facing;
    arrive(player, moved(moves ? zone->target : player->feet, zone->facing, zone->step_forward));
}

static void use_door(Player *player, const SpsLevel *level)
{
    const SpsObject *nearest = NULL;
    int64_t least = DOOR_REACH * DOOR_REACH;
    const SpsObject *object = SPS_ARRAY(SpsObject, level, objects);
    for (const SpsObject *end = object + level->objects.count; object < end; object++) {
        const int64_t x = object->position.x - player->feet.x;
        const int64_t y = object->position.y - player->feet.y;
        const int64_t z = object->position.z - player->feet.z;
        if (object->role == SPS_OBJECT_DOOR && x * x + y * y + z * z < least) {
            nearest = object;
            least = x * x + y * y + z * z;
        }
    }
    if (nearest != NULL)
        fire_zone(player, level, nearest->position);
}

static bool is_floor(const SpsHit *hit)
{
    const int32_t up = hit->face->normal[1];
    return up >= MIN_FLOOR_NORMAL || up <= -MIN_FLOOR_NORMAL;
}

/* Under the middle of the feet, or else under their rim, so that narrow gaps are no holes. */
static bool find_floor(const SpsLevel *level, SpsPoint top, int32_t bottom, SpsHit *hit)
{
    if (sps_cast_down(level, top, bottom, SPS_SOLID, hit))
        return true;
    for (int32_t way = 0; way < 4; way++) {
        const SpsPoint rim = moved(top, way * QUARTER_TURN, RADIUS * 9 / 10);
        if (sps_cast_down(level, rim, bottom, SPS_SOLID, hit) && is_floor(hit))
            return true;
    }
    return false;
}

/* Returns the surface that the player stands on, or NULL. */
static const SpsSurface *fall(Player *player, const SpsLevel *level)
{
    SpsHit hit;
    const SpsPoint before = player->feet;
    if (player->rise > 0 && sps_cast_down(level, above(before, HEIGHT + 2 * player->rise / 16),
                                          before.y + STEP_HEIGHT, SPS_SOLID, &hit))
        player->rise = 0;
    if (!player->grounded) {
        player->feet.y += player->rise / 16;
        player->rise -= player->rise > -FASTEST_FALL ? GRAVITY : 0;
    }
    /* A body that stood follows the floor down a step; one in the air has to reach it. */
    const int32_t bottom = player->feet.y - (player->grounded ? STEP_HEIGHT : 0);
    player->grounded = false;
    if (!find_floor(level, above(before, STEP_HEIGHT), bottom, &hit))
        return NULL;
    player->feet.y = hit.y;
    if (!is_floor(&hit)) {
        const int32_t slide = hit.face->normal[1] > 0 ? 2 * SLIDE : -2 * SLIDE;
        player->feet.x += hit.face->normal[0] * slide / SPS_ONE;
        player->feet.z += hit.face->normal[2] * slide / SPS_ONE;
        player->feet =
            sps_push_out(level, above(player->feet, STEP_HEIGHT), HEIGHT - STEP_HEIGHT, RADIUS);
        player->feet.y = hit.y;
        return NULL;
    }
    player->grounded = player->rise <= 0;
    player->rise = player->grounded ? 0 : player->rise;
    return player->grounded ? hit.surface : NULL;
}

static int32_t axis(uint32_t buttons, uint32_t less, uint32_t more)
{
    return ((buttons & more) != 0) - ((buttons & less) != 0);
}

static void walk(Player *player, const SpsLevel *level, uint32_t buttons)
{
    player->facing = (uint16_t)(player->facing + TURN * axis(buttons, PAD_LEFT, PAD_RIGHT));
    const int32_t pitch = player->pitch + TURN / 2 * axis(buttons, PAD_L2, PAD_R2);
    player->pitch = pitch >= -MAX_PITCH && pitch <= MAX_PITCH ? pitch : player->pitch;
    const int32_t ahead = axis(buttons, PAD_DOWN, PAD_UP);
    const int32_t right = axis(buttons, PAD_L1, PAD_R1);
    if (ahead == 0 && right == 0)
        return;
    /* No step is as long as the radius, so none crosses a wall. */
    const int32_t speed = (buttons & PAD_SQUARE ? RUN : WALK) * (ahead && right ? 7 : 10) / 10;
    SpsPoint knees = moved(above(player->feet, STEP_HEIGHT), player->facing, ahead * speed);
    knees = moved(knees, player->facing + QUARTER_TURN, right * speed);
    /* In a corner, one wall pushes into the other. */
    for (int i = 0; i < 2; i++)
        knees = sps_push_out(level, knees, HEIGHT - STEP_HEIGHT, RADIUS);
    player->feet = above(knees, -STEP_HEIGHT);
}

void player_step(Player *player, const SpsLevel *level, uint32_t buttons)
{
    const uint32_t pressed = buttons & ~player->held;
    player->held = buttons;
    if (pressed & PAD_START)
        player_start(player, level);
    player->waiting &= (buttons & ~(PAD_START | PAD_SELECT)) == 0;
    if (player->waiting)
        return;
    if (pressed & PAD_CIRCLE)
        use_door(player, level);
    if (pressed & PAD_CROSS && player->grounded) {
        player->rise = JUMP;
        player->grounded = false;
    }
    walk(player, level, buttons);
    const int32_t head = player->feet.y + HEIGHT;
    const SpsSurface *floor = fall(player, level);
    const SpsPoint feet = player->feet;
    SpsHit hit;
    if (feet.y < player->entry.y - LONGEST_FALL ||
        sps_cast_down(level, (SpsPoint){feet.x, head, feet.z}, feet.y + DROWNING_DEPTH, SPS_DEADLY,
                      &hit)) {
        arrive(player, player->entry);
        player->waiting = true;
        return;
    }
    if (floor == NULL)
        return;
    const SpsPoint last = player->exit_cell;
    player->exit_cell = floor->role == SPS_SURFACE_EXIT_FLOOR ? cell_of(feet) : no_cell;
    if (floor->role == SPS_SURFACE_EXIT_FLOOR &&
        (player->exit_cell.x != last.x || player->exit_cell.z != last.z))
        fire_zone(player, level, feet);
}
