/* A screen of the test program's own, with a window manager, and real input on it. */
#pragma once

#include "support/support.h"

/* Gives the program an Xvfb. Each case finds it empty, with no key held and the pointer in the
 * middle, and gets an empty folder as its home and working folder. */
void use_own_screen(TCase *tests);

/* Runs xdotool, and keeps the main loop going meanwhile. */
void xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs the main loop until the condition holds, and fails if that takes far too long. */
#define wait_until(condition)                                                                      \
    for (const gint64 began = g_get_monotonic_time(); !(condition);)                               \
    wait_a_moment(began, #condition)

void wait_a_moment(gint64 began, const char *condition);
