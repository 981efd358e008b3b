/* Seeded randomness without state, so that changing one texture or piece moves no other. */
#pragma once

#include "model/geometry/space.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* In 0..1, and always the same for the same three numbers. */
float chance(int a, int b, int c);
/* A whole number in 0..count-1. */
int pick(int a, int b, int count);
/* In -1..1, with bumps about `size` cells apart. */
float noise(vec3s point, float size);
/* Eases from 0 where `value` is `from` to 1 where it is `to`. Either may be the greater. */
float ease(float from, float to, float value);
