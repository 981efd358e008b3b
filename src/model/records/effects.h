/* The effect presets that a level carries for its game, and the actor that previews them. */
#pragma once

#include "model/base/color.h"
#include "model/geometry/space.h"
#include "model/level/record.h"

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

typedef enum {
    SC_BLADE_NONE,
    SC_BLADE_LEFT,
    SC_BLADE_RIGHT,
} ScActorBlade;

/* A part of the actor's model that was changed or, with a `source` or a `mesh`, was attached. */
typedef struct {
    ScRecord record;
    int32_t namesake;
    char *source;
    int32_t mesh; /* an id, but no reference: the level may lose the mesh */
    char *bone;
    bool hidden;
    ScActorBlade blade;
    vec3s base, tip;
} ScActorPart;

typedef struct {
    ScRecord record;
    GPtrArray *trails; /* ScTrail */
    ScCloak cloak;
    char *model;
    GVariant *bones;
    GPtrArray *parts; /* ScActorPart */
} ScEffects;

SC_DECLARE_RECORD(ScTrail, sc_trail, SC_KIND_TRAIL)
SC_DECLARE_RECORD(ScActorPart, sc_actor_part, SC_KIND_ACTOR_PART)
SC_DECLARE_RECORD(ScEffects, sc_effects, SC_KIND_EFFECTS)
