/* A scene's lights as the level's. */
#pragma once

#include "editor/exchange/scene/primitive.h"

typedef enum {
    SC_SOURCE_LIGHT_POINT,
    SC_SOURCE_LIGHT_SPOT,
    SC_SOURCE_LIGHT_AREA,
    SC_SOURCE_LIGHT_DIRECTIONAL,
    SC_SOURCE_LIGHT_OTHER,
} ScSourceLightType;

typedef struct {
    ScSourceLightType type;
    vec3s color; /* times the intensity */
    bool is_linear;
    bool is_photometric;       /* in candela, or for a directional light in lux */
    float range;               /* in the file's units; 0 for none */
    vec3s position, direction; /* in the node's space; the way that the light travels */
    float cone[2];             /* of a spot: half-angles in radians */
} ScSourceLight;

void sc_lights_add(ScSource *source, ScSourceNode *node, const ScSourceLight *given);
