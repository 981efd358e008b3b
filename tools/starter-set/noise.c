#include "noise.h"

#include <stdint.h>

#define SEED 1999U
#define CHANCE_BITS 24

static uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return bits ^ (bits >> 16);
}

float chance(int a, int b, int c)
{
    const uint32_t bits = scramble(scramble(scramble(SEED + a) + b) + c);
    return (float)(bits >> (32 - CHANCE_BITS)) / (1 << CHANCE_BITS);
}

int pick(int a, int b, int count)
{
    return (int)(chance(a, b, count) * count);
}

float ease(float from, float to, float value)
{
    return glm_smoothstep(0, 1, (value - from) / (to - from));
}

float noise(vec3s point, float size)
{
    const vec3s scaled = glms_vec3_divs(point, size);
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int cell[3];
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            cell[axis] = (int)floorf(scaled.raw[axis]) + (corner >> axis & 1);
            weight *= ease(1, 0, fabsf(scaled.raw[axis] - cell[axis]));
        }
        sum += weight * chance(cell[0], cell[1], cell[2]);
    }
    return 2 * sum - 1;
}
