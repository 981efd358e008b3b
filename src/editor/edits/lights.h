/* The commands that make lights. Each is one undo step, and leaves its light selected. */
#pragma once

#include "editor/document/document.h"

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
/* An unfinished point light or spot with the preset's colour, strength, radii and flicker, off a
 * surface at `foot`. A spot over the ground shines on it, and any other away from it. */
ScLight *sc_lamp_new_over(const ScProfile *profile, ScLampPreset preset, ScLightType type,
                          vec3s foot, vec3s normal);
/* Turns an unfinished spot to a point that is not its own. */
void sc_spot_aim(ScLight *spot, vec3s target);

/* An unfinished light area with the sun, sky and minimum light of the Cave preset. */
ScLightArea *sc_cave_area_new(ScBounds box);
/* Around the selection, or else at `place`. */
bool sc_add_light_area(ScDocument *document, vec3s place, GError **error);
/* The first shines as the bake's sun does. Each further one is a dimmer light from another side. */
bool sc_add_directional_light(ScDocument *document, GError **error);
