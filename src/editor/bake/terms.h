/* The terms of a vertex are the results of its rays, such as how much sun it sees, before they are
 * multiplied by the settings' colours. So a colour can change without tracing a ray. */
#pragma once

#include "model/geometry/space.h"
#include "model/records/bake-settings.h"

/* Flickering lamps fall into groups, and the frames after the first show every combination of
 * groups that are bright and groups that are dim. */
#define SC_FLICKER_GROUPS 3
#define SC_FLICKER_FRAMES (1 << SC_FLICKER_GROUPS)

/* Ambient occlusion and indirect light, from the hemisphere above a vertex. */
typedef struct {
    float blocked;          /* how many rays hit something within ao_radius */
    float shut_off;         /* the share of ambient light that is lost for want of sky */
    vec3s sky, ground, sun; /* the share of each that arrives; only with bounces */
    vec3s other;            /* bounced lamplight, and glow */
} ScGathered;

typedef struct {
    vec3s steady;
    vec3s flickering[SC_FLICKER_GROUPS]; /* parts of `steady` */
    vec3s minimum, subtracted;           /* of the lamps that blend so; the second is below 0 */
} ScLamplight;

typedef struct {
    ScGathered gathered;
    float sun_seen; /* from 0 in full shadow to 1, or a little beyond beside a shadow's edge */
    ScLamplight lamps;
} ScTerms;

/* Adds `weight` times `more`. */
void sc_gathered_add(ScGathered *sum, const ScGathered *more, float weight);
void sc_terms_add(ScTerms *sum, const ScTerms *more, float weight);

/* The bake settings, ready for use on each vertex. */
typedef struct {
    const ScBakeSettings *settings;
    vec3s to_sun;
    vec3s sun, sky, ground, min_light;
    int rays;     /* what ScGathered.blocked is a part of; 0 when none are traced */
    bool bounced; /* whether the gathered sky and ground take the place of ambient light */
    bool shuts_out_sky;
    bool adjusts; /* by brightness, gamma or hue */
} ScMixer;

ScMixer sc_mixer_of(const ScBakeSettings *settings);

/* The factor on ambient light when `blocked` of `rays` occlusion rays hit something. */
float sc_mixer_occlusion(const ScMixer *mixer, float blocked, int rays);
/* The factor on sunlight, given that factor on ambient light. */
float sc_sun_occlusion(float occlusion);
/* What the sun's colour is multiplied by. */
float sc_mixer_sun(const ScMixer *mixer, vec3s normal, float seen, float occlusion);
/* A vertex's light. Frame 0 is the steady one, and the others go up to SC_FLICKER_FRAMES. */
ScColor sc_mixer_light(const ScMixer *mixer, const ScTerms *terms, vec3s normal, int frame);

/* What a lamp's colour is multiplied by. */
#define SC_LAMP_WEIGHT 0.5F
