/* The level that the tests of relighting edit. */
#pragma once

#include "scenes.h"

#define METHOD_COUNT 3
#define BOXES 5
#define RANDOM_STEPS 40
#define BAKE_KEY ((ScKey){SC_KIND_BAKE})
#define BOX_KEY ((ScKey){SC_KIND_BRUSH, 1})
#define FLOOR_KEY ((ScKey){SC_KIND_TILE, 1})
#define LAMP_KEY ((ScKey){SC_KIND_LIGHT, 1})

/* Settings of the bake, as assign() takes them. */
extern const char *const methods[METHOD_COUNT];

/* A wide floor, with boxes and a lamp near one corner. It is baked. */
ScLevel *yard_new(const char *method);
/* The level's file after a fresh bake. */
char *fresh_text(const ScLevel *level);
