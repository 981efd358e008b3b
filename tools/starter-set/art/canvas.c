#include "art/canvas.h"

#define MIDDLE 4
#define DITHER 0.22F
#define STONE_JITTER 0.6F

static vec3s rgb(uint32_t hex)
{
    return sc_color_unit((ScColor){hex >> 16, hex >> 8 & 0xff, hex & 0xff});
}

static int wrap(int value, int count)
{
    return (value % count + count) % count;
}

static Pixel *pixel_at(Canvas *canvas, int x, int y)
{
    return &canvas->pixels[wrap(y, canvas->side) * canvas->side + wrap(x, canvas->side)];
}

void draw_dot(Canvas *canvas, int x, int y, int shade)
{
    *pixel_at(canvas, x, y) = (Pixel){canvas->ramp, shade};
}

void lighten(Canvas *canvas, int x, int y, int shades)
{
    pixel_at(canvas, x, y)->shade += shades;
}

void draw_box(Canvas *canvas, int x, int y, int width, int height, int shade)
{
    for (int i = 0; i < width * height; i++)
        draw_dot(canvas, x + i % width, y + i / width, shade);
}

void draw_block(Canvas *canvas, int x, int y, int width, int height, int shade)
{
    draw_box(canvas, x, y, width, height, shade - 1);
    draw_box(canvas, x, y, width - 1, height - 1, shade + 1);
    draw_box(canvas, x + 1, y + 1, width - 2, height - 2, shade);
}

void draw_board(Canvas *canvas, int x0, int y0, int x1, int y1, int width)
{
    const int steps = MAX(abs(x1 - x0), abs(y1 - y0));
    const int upright = abs(y1 - y0) == steps;
    for (int step = 0; step <= steps; step++) {
        const int x = x0 + (x1 - x0) * step / steps;
        const int y = y0 + (y1 - y0) * step / steps;
        for (int i = 0; i < width; i++) {
            const int grain = pick(x0 + y0 + i, (step + 3 * i) / 5, 3) == 0;
            const int shade = 3 + 2 * (i == 0) - (i == width - 1) + grain;
            draw_dot(canvas, x + i * upright, y + i * !upright, shade);
        }
        lighten(canvas, x + width * upright, y + width * !upright, -2);
    }
}

void draw_stamp(Canvas *canvas, int x, int y, const char *rows, int shade)
{
    for (int column = 0; *rows != '\0'; rows++) {
        if (g_ascii_isdigit(*rows))
            draw_dot(canvas, x + column, y, shade + *rows - '0');
        y += *rows == '/';
        column = *rows == '/' ? 0 : column + 1;
    }
}

static float wrapping_noise(float x, float y, int count)
{
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)x + corner % 2;
        const int row = (int)y + corner / 2;
        sum += ease(1, 0, fabsf(x - column)) * ease(1, 0, fabsf(y - row)) *
               chance(column % count, row % count, count);
    }
    return 2 * sum - 1;
}

void draw_patches(Canvas *canvas, float shade, float depth, int count)
{
    const float scale = (float)count / canvas->side;
    for (int y = 0; y < canvas->side; y++) {
        for (int x = 0; x < canvas->side; x++) {
            const float patch = depth * wrapping_noise(x * scale, y * scale, count);
            draw_dot(canvas, x, y, lroundf(shade + patch + ((x + y) % 2 ? DITHER : -DITHER)));
        }
    }
}

void draw_grain(Canvas *canvas, int count, int dx, int dy)
{
    for (int i = 0; i < count; i++) {
        const int x = pick(i, 1, canvas->side);
        const int y = pick(i, 2, canvas->side);
        for (int step = 0; step < 2 + pick(i, 3, 5); step++)
            lighten(canvas, x + step * dx, y + step * dy, i % 2 ? 1 : -1);
    }
}

Stone stone_at(const Canvas *canvas, int x, int y, int columns, int rows)
{
    const vec2s point = {{(x + 0.5F) * columns / canvas->side, (y + 0.5F) * rows / canvas->side}};
    Stone stone = {0};
    float nearest = INFINITY;
    float second = INFINITY;
    for (int i = 0; i < 15; i++) {
        const int column = (int)point.x + i % 5 - 2;
        const int row = (int)point.y + i / 5 - 1;
        const int id = wrap(row, rows) * columns + wrap(column, columns);
        const vec2s middle = {{column + 0.5F * wrap(row, 2) + STONE_JITTER * chance(id, rows, 1),
                               row + 0.2F + STONE_JITTER * chance(id, rows, 2)}};
        const float distance = glms_vec2_distance(point, middle);
        second = MIN(second, MAX(distance, nearest));
        if (distance < nearest) {
            nearest = distance;
            stone = (Stone){id, glms_vec2_sub(point, middle)};
        }
    }
    stone.joint = second - nearest;
    return stone;
}

static ScColor color_of(const Ramp *ramp, int shade)
{
    const float above = (float)(shade - MIDDLE) / (shade < MIDDLE ? MIDDLE : LIGHTEST - MIDDLE);
    const vec3s end = rgb(shade < MIDDLE ? ramp->dark : ramp->light);
    return sc_color_from_unit(glms_vec3_lerp(rgb(ramp->middle), end, MIN(fabsf(above), 1)));
}

/* In 0..1. Clumps of pixels stand out together. */
static float prominence(const Canvas *canvas, int index)
{
    const int clumps = 16;
    const float scale = (float)clumps / canvas->side;
    const int row = index / canvas->side;
    const float clump = wrapping_noise(index % canvas->side * scale, row * scale, clumps);
    return glm_clamp_zo(0.5F + 0.45F * clump + 0.16F * (canvas->pixels[index].shade - MIDDLE));
}

GBytes *canvas_pixels(const Canvas *canvas, float min_alpha)
{
    const int count = canvas->side * canvas->side;
    ScRgba *pixels = g_new(ScRgba, count);
    for (int i = 0; i < count; i++) {
        const Pixel *pixel = &canvas->pixels[i];
        const bool hole = pixel->ramp == NULL;
        const ScColor color =
            hole ? color_of(canvas->ramp, MIDDLE - 1) : color_of(pixel->ramp, pixel->shade);
        const float alpha = hole ? 0 : glm_lerp(min_alpha, 1, prominence(canvas, i));
        pixels[i] = (ScRgba){color.r, color.g, color.b, sc_byte_round(alpha * UINT8_MAX)};
    }
    return g_bytes_new_take(pixels, count * sizeof(ScRgba));
}
