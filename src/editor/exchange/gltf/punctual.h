/* A level's lights as those of KHR_lights_punctual. */
#pragma once

#include "editor/exchange/gltf/writer.h"
#include "model/records/light.h"

/* Whether glTF has its like: not for a negative light, nor for one that lights nothing. */
bool sc_punctual_can_hold(const ScLight *light);
/* Where its node is, in cells. */
ScTransform sc_punctual_transform(const ScLight *light);
/* Writes the light, and makes `node` refer to it. */
void sc_punctual_add(ScGltfWriter *writer, const ScLight *light, float metres_per_cell,
                     json_object *node);
