/* Byte colours in display (sRGB) space, and what their bytes mean. */
#pragma once

#include <cglm/types-struct.h>
#include <stdbool.h>
#include <stdint.h>

/* The vertex-colour or light-colour byte that leaves a texture as it is. */
#define SC_NEUTRAL_BYTE 128
#define SC_COLOR_TEXT_SIZE sizeof "#rrggbb"

typedef struct {
    uint8_t r, g, b;
} ScColor;

typedef struct {
    uint8_t r, g, b, a;
} ScRgba;

/* Reads "#rrggbb" in either case. */
bool sc_color_parse(const char *text, ScColor *color);
void sc_color_format(ScColor color, char text[SC_COLOR_TEXT_SIZE]);
bool sc_color_equal(ScColor a, ScColor b);

/* c/255: fog, ambient, sun, sky, ground and material colours. */
vec3s sc_color_unit(ScColor color);
ScColor sc_color_from_unit(vec3s value);

/* 2c/255: vertex colours and the colours of lights. */
vec3s sc_color_doubled(ScColor color);
ScColor sc_color_from_doubled(vec3s value);

/* A vertex colour times `light`, with its alpha as it was. */
ScRgba sc_rgba_lit(ScRgba color, vec3s light);

/* Rounds and holds to 0..255. NaN gives 0. */
uint8_t sc_byte_round(float value);

float sc_srgb_to_linear(float display);
float sc_linear_to_srgb(float linear);
