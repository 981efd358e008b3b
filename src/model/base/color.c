#include "model/base/color.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define UNIT_BYTES 255.0F
#define DOUBLED_BYTES 127.5F
/* Half of an odd byte is common, and must round up even when floats leave it a hair short. */
#define HALF_SLACK 1e-4F

static uint8_t hex_pair(const char *digits)
{
    return (uint8_t)(g_ascii_xdigit_value(digits[0]) * 16 + g_ascii_xdigit_value(digits[1]));
}

bool sc_color_parse(const char *text, ScColor *color)
{
    const size_t digits = strlen("rrggbb");
    if (text[0] != '#' || strspn(text + 1, HEX_DIGITS) != digits || text[digits + 1] != '\0')
        return false;
    *color = (ScColor){hex_pair(text + 1), hex_pair(text + 3), hex_pair(text + 5)};
    return true;
}

void sc_color_format(ScColor color, char text[SC_COLOR_TEXT_SIZE])
{
    g_snprintf(text, SC_COLOR_TEXT_SIZE, "#%02x%02x%02x", color.r, color.g, color.b);
}

bool sc_color_equal(ScColor a, ScColor b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static vec3s divided(ScColor color, float bytes_for_one)
{
    return (vec3s){{color.r / bytes_for_one, color.g / bytes_for_one, color.b / bytes_for_one}};
}

static ScColor rounded(vec3s value, float bytes_for_one)
{
    return (ScColor){sc_byte_round(value.x * bytes_for_one), sc_byte_round(value.y * bytes_for_one),
                     sc_byte_round(value.z * bytes_for_one)};
}

vec3s sc_color_unit(ScColor color)
{
    return divided(color, UNIT_BYTES);
}

ScColor sc_color_from_unit(vec3s value)
{
    return rounded(value, UNIT_BYTES);
}

vec3s sc_color_doubled(ScColor color)
{
    return divided(color, DOUBLED_BYTES);
}

ScColor sc_color_from_doubled(vec3s value)
{
    return rounded(value, DOUBLED_BYTES);
}

ScRgba sc_rgba_lit(ScRgba color, vec3s light)
{
    return (ScRgba){sc_byte_round(color.r * light.x), sc_byte_round(color.g * light.y),
                    sc_byte_round(color.b * light.z), color.a};
}

uint8_t sc_byte_round(float value)
{
    if (value >= UNIT_BYTES)
        return UINT8_MAX;
    const float raised = value + (0.5F + HALF_SLACK);
    return raised >= 1 ? (uint8_t)raised : 0;
}

/* The transfer function of IEC 61966-2-1. */
float sc_srgb_to_linear(float display)
{
    return display <= 0.04045F ? display / 12.92F : powf((display + 0.055F) / 1.055F, 2.4F);
}

float sc_linear_to_srgb(float linear)
{
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}
