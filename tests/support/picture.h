/* A renderer without a display, and the pixels of what it last drew. */
#pragma once

#include "render/offscreen.h"
#include "render/renderer.h"
#include "support/support.h"

#define SIDE 16

/* Top row first. */
extern ScRgba pixels[SIDE * SIDE];

/* Runs each test twice, with SC_GL_DESKTOP and SC_GL_ES as `_i`. */
void add_picture_tests(TCase *tests, const TTest *const *cases, size_t count);
void start_renderer(ScGlApi api);
/* From now on the driver seems to take no larger texture or framebuffer, and one that is sent to it
 * fails the test. */
void limit_driver(int side);
void prepare_level(const ScLevel *level);
ScFrameStats draw_frame(const ScFrame *frame);

/* Without perspective, on a square from (0, 0, 0) to (side, 0, side), north up. */
ScView view_on_square(float side);
/* Whether it is opaque, and no channel is further than `slack` from what is wanted. */
bool pixel_is_near(ScRgba pixel, ScColor wanted, int slack);

#define assert_pixel_within(slack, at, ...)                                                        \
    ck_assert_msg(pixel_is_near(pixels[at], (ScColor){__VA_ARGS__}, slack),                        \
                  "%s is (%d, %d, %d, %d)", #at, pixels[at].r, pixels[at].g, pixels[at].b,         \
                  pixels[at].a)
/* Drivers may round the last bit either way. */
#define assert_pixel(at, ...) assert_pixel_within(1, at, __VA_ARGS__)
