/* The ribbon that a swung blade leaves, frame for frame as the game works it out. */
#pragma once

#include "model/geometry/space.h"
#include "model/records/effects.h"

#define SC_TRAIL_RING 128

/* What is kept of a preset between arming and firing. A duration of zero is no trail. */
typedef struct {
    ScColor color;
    int alpha;
    int duration; /* ms */
    bool legacy_ring;
} ScTrailStyle;

/* All zero is a trail that is over. */
typedef struct {
    bool live;
    ScTrailStyle style;
    int64_t fired_at, stepped_at; /* ms */
    int alpha;                    /* for the next frame */
    int drawn_alpha, step;        /* of this frame */
    guint oldest, added;          /* sample numbers, which count on past the ring */
    vec3s ring[SC_TRAIL_RING];
} ScRibbon;

typedef struct {
    vec3s base, tip;
    uint8_t alpha;
} ScRibbonPair;

ScTrailStyle sc_trail_style(const ScTrail *preset);
/* The first preset that is bound to this pose or clip, or NULL. */
const ScTrail *sc_effects_trail_for(const ScEffects *effects, const char *name);

/* Starts afresh, also when the ribbon is live. The same frame must then step it. */
void sc_ribbon_fire(ScRibbon *ribbon, ScTrailStyle style, int64_t now);
/* Once a game frame, with the blade's markers in the level's space. */
void sc_ribbon_step(ScRibbon *ribbon, int64_t now, vec3s base, vec3s tip);

/* Two are needed to draw. */
guint sc_ribbon_pair_count(const ScRibbon *ribbon);
/* The oldest is number 0. */
ScRibbonPair sc_ribbon_pair(const ScRibbon *ribbon, guint index);

/* What the ambient light that tints a trail tends to under a roof, as a unit colour. */
vec3s sc_trail_ambient_indoors(ScColor floor);
