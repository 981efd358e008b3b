/* Angles have 65,536 to the turn. */
#pragma once

#include <stdint.h>

#define QUARTER_TURN 16384
/* Sines are so many bits up. */
#define SINE_BITS 14

static inline int32_t sine(int32_t angle)
{
    int32_t x = (int16_t)angle;
    if (x > QUARTER_TURN || x < -QUARTER_TURN)
        x = (x > 0 ? 2 * QUARTER_TURN : -2 * QUARTER_TURN) - x;
    /* An odd polynomial in quarter turns, whose coefficients are 16 bits up. */
    const int32_t square = x * x >> SINE_BITS;
    int32_t sum = 5206 - (284 * square >> SINE_BITS);
    sum = 42329 - (sum * square >> SINE_BITS);
    sum = 102943 - (sum * square >> SINE_BITS);
    return (sum * x + 0x8000) >> 16;
}

static inline int32_t cosine(int32_t angle)
{
    return sine(angle + QUARTER_TURN);
}
