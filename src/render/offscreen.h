/* A GL context that needs no display. It is current from its creation until it is freed. */
#pragma once

#include "model/base/error.h"

typedef enum {
    SC_GL_ANY, /* desktop GL, or else GLES */
    SC_GL_DESKTOP,
    SC_GL_ES,
} ScGlApi;

typedef struct ScOffscreen ScOffscreen;

ScOffscreen *sc_offscreen_new(ScGlApi api, GError **error);
void sc_offscreen_free(ScOffscreen *offscreen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOffscreen, sc_offscreen_free)
