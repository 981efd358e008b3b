/* A light, and the rule by which a point light reaches a surface. */
#pragma once

#include "model/base/color.h"
#include "model/geometry/space.h"
#include "model/level/record.h"

typedef enum {
    SC_LIGHT_UNKNOWN = SC_UNKNOWN_CHOICE, /* kept in the file, and ignored */
    SC_LIGHT_POINT,
    SC_LIGHT_DIRECTIONAL,
    SC_LIGHT_NEGATIVE,
} ScLightType;

typedef struct {
    ScRecord record;
    ScLightType type;
    vec3s position;
    ScColor color; /* a byte c means 2c/255 */
    float full_radius, falloff_radius;
    bool flicker;
    float azimuth, elevation; /* of the direction to a directional light */
    bool hidden, locked;      /* in the editor only */
} ScLight;

SC_DECLARE_RECORD(ScLight, sc_light, SC_KIND_LIGHT)

/* Whether it shines from its position: a point or a negative light. */
bool sc_light_is_local(const ScLight *light);

/* What a local light adds to a surface with the unit `normal`, if nothing is in the way. */
vec3s sc_light_at(const ScLight *light, vec3s point, vec3s normal);

/* A light's colour as the editor shows it: a hue at its brightest, and an intensity from 0 to 2.
 * The hue of black is white. */
ScColor sc_light_hue(ScColor color);
float sc_light_intensity(ScColor color);
ScColor sc_light_color(ScColor hue, float intensity);
