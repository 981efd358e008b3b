/* Gives places that coincide one number, so that vertices can be matched across seams and tiles. */
#pragma once

#include "model/space.h"

#include <glib.h>

/* Places this close on every axis are one. In cells. */
#define SC_WELD_DISTANCE 1e-3F

typedef struct ScWelder ScWelder;

ScWelder *sc_welder_new(void);
void sc_welder_free(ScWelder *welder);

/* The number of the point at `place`. New points count up from 0. */
guint sc_welder_add(ScWelder *welder, vec3s place);
/* Where the point was first seen. */
vec3s sc_welder_place(const ScWelder *welder, guint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWelder, sc_welder_free)
