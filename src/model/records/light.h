/* A light, and the rule by which it reaches a surface. */
#pragma once

#include "model/base/color.h"
#include "model/geometry/space.h"
#include "model/level/record.h"

typedef enum {
    SC_LIGHT_UNKNOWN = SC_UNKNOWN_CHOICE, /* kept in the file, and ignored */
    SC_LIGHT_POINT,
    SC_LIGHT_DIRECTIONAL,
    SC_LIGHT_NEGATIVE,
    SC_LIGHT_SPOT,
} ScLightType;

typedef enum {
    SC_LIGHT_FALLOFF_LINEAR,
    SC_LIGHT_FALLOFF_INVERSE,
    SC_LIGHT_FALLOFF_INVERSE_SQUARE,
    SC_LIGHT_FALLOFF_SOFT_INVERSE_SQUARE,
} ScLightFalloff;

/* How a bake puts a light together with the rest. */
typedef enum {
    SC_LIGHT_ADD,
    SC_LIGHT_SUBTRACT, /* last, so it can go below the minimum light */
    SC_LIGHT_MINIMUM,  /* raises what is darker */
} ScLightBlend;

/* In kelvin: the temperature that leaves a colour as it is. */
#define SC_WHITE_TEMPERATURE 6500
#define SC_MAX_LIGHT_STRENGTH 1000

typedef struct {
    ScRecord record;
    ScLightType type;
    vec3s position;
    ScColor color; /* a byte c means 2c/255 */
    float strength;
    float temperature;
    ScLightFalloff falloff;
    float full_radius, falloff_radius;
    float grazing; /* the share that a surface gets when the light only grazes it */
    ScLightBlend blend;
    bool flicker, off;
    float azimuth, elevation;        /* of the direction to a directional light or a spot */
    float cone[2];                   /* half-angles, in degrees */
    float source_size, source_angle; /* radii, of a local and of a directional light */
    bool casts_shadow;
    bool baked, dome;    /* of a directional light */
    bool hidden, locked; /* in the editor only */
} ScLight;

SC_DECLARE_RECORD(ScLight, sc_light, SC_KIND_LIGHT)

/* Whether it shines from its position: a point light, a spot or a negative light. */
bool sc_light_is_local(const ScLight *light);
/* Whether a bake includes it, given the bake's `point_lights`. */
bool sc_light_is_baked(const ScLight *light, bool point_lights);

/* Its colour at its temperature, times its strength; 1 is full. Below 0 for one that darkens. */
vec3s sc_light_emission(const ScLight *light);
/* The same as a colour at its brightest, for markers. */
ScColor sc_light_tint(const ScLight *light);

/* A light with what is the same for every surface worked out. */
typedef struct {
    ScLightType type;
    ScLightFalloff falloff;
    vec3s emission;
    vec3s position;
    vec3s to_light; /* of a directional light; for a spot, against the way that it points */
    float full_radius, falloff_radius;
    float cone_cosines[2];
    float grazing;
    bool dome;
} ScLightSource;

ScLightSource sc_light_source(const ScLight *light);
/* What a light adds to a surface with the unit `normal`, if nothing is in the way. */
vec3s sc_light_source_at(const ScLightSource *source, vec3s point, vec3s normal);
/* The share of a light that falls on a surface, by the cosine of the angle from its normal. */
float sc_light_slant(const ScLightSource *source, float cosine);
/* Both steps at once. */
vec3s sc_light_at(const ScLight *light, vec3s point, vec3s normal);

/* A light's colour as the editor shows it: a hue at its brightest, and an intensity from 0 to 2.
 * The hue of black is white. */
ScColor sc_light_hue(ScColor color);
float sc_light_intensity(ScColor color);
ScColor sc_light_color(ScColor hue, float intensity);
