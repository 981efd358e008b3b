/* The hit flash, and the blinking that is made of it, counted in game frames. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The slot of the level's palette whose colour a flashed thing takes. */
#define SC_FLASH_SLOT 7
#define SC_GAME_FRAME_MS 33

/* A bit for each game frame to come, the present one lowest; set where it shows. */
typedef uint32_t ScFlash;

#define SC_FLASH_NONE 0x0U
#define SC_FLASH_HIT 0x1U
/* Three times: four frames on, and four off. */
#define SC_FLASH_BLINK 0xf0f0fU

static inline bool sc_flash_shows(ScFlash flash)
{
    return (flash & 1U) != 0;
}

/* What is left in the next game frame. */
static inline ScFlash sc_flash_next(ScFlash flash)
{
    return flash >> 1U;
}
