/* Walks a level with the pad. The level lies right behind the program: see viewer.ld. */
#include "gte.h"
#include "hardware.h"
#include "player.h"
#include "scene.h"
#include "status.h"

#include <stddef.h>

#define TICKS_PER_STEP (TICKS_PER_SECOND / STEPS_PER_SECOND)
/* In a slower frame, time slows down. */
#define MAX_TICKS (6 * TICKS_PER_STEP)
#define DOT 2 /* pixels of the readout's digits */
#define WHITE 0xffffffU
#define RED 0x4040ffU

extern char level_start[], memory_end[];

__attribute__((section(".status"))) static volatile Status status;

/* Right-aligned, in digits of three by five dots. */
static void add_number(uint32_t number, int32_t line, SpsColor color)
{
    static const uint16_t digits[] = {075557, 026227, 071747, 071317, 055711,
                                      074717, 074757, 071111, 075757, 075717};
    int32_t right = 32 * DOT;
    do {
        for (int32_t dot = 0; dot < 15; dot++) {
            uint32_t *words = digits[number % 10] >> dot & 1 ? triangles_add_packet(0, 3) : NULL;
            if (words == NULL)
                continue;
            words[0] = 0x60000000U | color; /* a rectangle */
            words[1] = gte_pair(right - dot % 3 * DOT, (12 + 7 * line - dot / 3) * DOT);
            words[2] = gte_pair(DOT, DOT);
        }
        right -= 4 * DOT;
        number /= 10;
    } while (number != 0);
}

/* Of the last frame, and before this one's triangles can use up the memory. */
static void add_readout(void)
{
    add_number(status.sent, 0, WHITE);
    add_number(status.frames_per_second, 1, WHITE);
    if (status.dropped > 0)
        add_number(status.dropped, 2, RED);
}

static void draw(const SpsLevel *level, const Player *player, uint32_t time, bool readout)
{
    const SpsPoint eye = {player->feet.x, player->feet.y + EYE_HEIGHT, player->feet.z};
    const Camera camera = {eye, player->facing, player->pitch,
                           sps_volume_at(level, player->feet, player->zone), time};
    const Batch *batch = scene_begin(level, &camera);
    if (readout || status.dropped > 0)
        add_readout();
    scene_finish(level, &camera);
    status.mark = STATUS_MARK;
    status.eye = eye;
    status.facing = camera.facing;
    status.pitch = camera.pitch;
    status.zone = camera.zone - SPS_ARRAY(SpsZone, level, zones);
    status.drawn = batch->drawn;
    status.sent = batch->sent;
    status.dropped = batch->dropped;
    status.frames++;
}

int main(void)
{
    static Player player;
    hardware_start();
    const SpsLevel *level = sps_open(level_start, memory_end - level_start);
    if (level == NULL)
        return 1;
    scene_start(level, memory_end);
    player_start(&player, level);
    bool readout = false;
    uint32_t steps = 0;
    uint32_t pending = 0;
    hardware_ticks();
    for (;;) {
        draw(level, &player, steps * 256 / STEPS_PER_SECOND, readout);
        const uint32_t ticks = hardware_ticks();
        status.frames_per_second = (TICKS_PER_SECOND + ticks / 2) / (ticks + 1);
        const uint32_t buttons = hardware_buttons();
        for (pending += ticks < MAX_TICKS ? ticks : MAX_TICKS; pending >= TICKS_PER_STEP;
             pending -= TICKS_PER_STEP, steps++) {
            readout ^= (buttons & ~player.held & PAD_SELECT) != 0;
            player_step(&player, level, buttons);
        }
    }
}
