/* The commands that make lights. Each is one undo step, and leaves its light selected. */
#pragma once

#include "editor/document/document.h"

/* How far over a surface a new point light is put, in cells. */
#define SC_LAMP_HEIGHT 1.0F

typedef enum {
    SC_LAMP_TORCH,
    SC_LAMP_FIRE,
    SC_LAMP_LAMP,
    SC_LAMP_MAGIC,
    SC_LAMP_MOON,
    SC_LAMP_GLOW,
    SC_LAMP_COUNT,
} ScLampPreset;

/* Translated. */
const char *sc_lamp_label(ScLampPreset preset);
/* An unfinished point light with the preset's colour, radii and flicker. */
ScLight *sc_lamp_new(ScLampPreset preset, vec3s position);

bool sc_add_point_light(ScDocument *document, ScLampPreset preset, vec3s position, GError **error);
/* The first shines as the bake's sun does. Each further one is a dimmer light from another side. */
bool sc_add_directional_light(ScDocument *document, GError **error);
