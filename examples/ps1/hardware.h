/* The screen, the pad and the clock, without the BIOS. */
#pragma once

#include "sconce-ps1.h"

#define SCREEN_WIDTH 320
#define SCREEN_HEIGHT 240
/* The clock counts the lines of an NTSC picture. */
#define TICKS_PER_SECOND 15734
/* 1 KiB of fast memory. */
#define SCRATCHPAD 0x1f800000U
#define SCRATCHPAD_BYTES 1024

enum {
    PAD_SELECT = 1 << 0,
    PAD_START = 1 << 3,
    PAD_UP = 1 << 4,
    PAD_RIGHT = 1 << 5,
    PAD_DOWN = 1 << 6,
    PAD_LEFT = 1 << 7,
    PAD_L2 = 1 << 8,
    PAD_R2 = 1 << 9,
    PAD_L1 = 1 << 10,
    PAD_R1 = 1 << 11,
    PAD_CIRCLE = 1 << 13,
    PAD_CROSS = 1 << 14,
    PAD_SQUARE = 1 << 15,
};

void hardware_start(void);
void hardware_upload(const SpsImage *image);
/* The buttons that are held on the first pad. */
uint32_t hardware_buttons(void);
/* Since the last call, which must be under four seconds ago. */
uint32_t hardware_ticks(void);

/* Makes an empty ordering table, which is drawn from its last entry to its first. */
void hardware_clear_table(uint32_t *table, uint32_t count);
/* Shows the frame that was begun last, once it is done, and begins to draw this one. */
void hardware_draw(const uint32_t *last_entry, SpsColor background);
