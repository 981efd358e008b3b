/* The effect presets that a level carries for its game. */
#pragma once

#include "model/color.h"
#include "model/record.h"

typedef struct {
    ScRecord record;
    ScColor color;
    int32_t alpha;
    int32_t duration; /* ms */
    bool legacy_ring;
    GVariant *bound_to;
} ScTrail;

typedef struct {
    bool worn;
    float length; /* in heights of the wearer's shoulders */
    float width;  /* in spans of them */
    float stiffness, damping;
    ScColor color;
    float wind, wind_azimuth;
} ScCloak;

typedef struct {
    ScRecord record;
    GPtrArray *trails; /* ScTrail */
    ScCloak cloak;
} ScEffects;

SC_DECLARE_RECORD(ScTrail, sc_trail, SC_KIND_TRAIL)
SC_DECLARE_RECORD(ScEffects, sc_effects, SC_KIND_EFFECTS)
