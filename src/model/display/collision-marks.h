/* How the editor hands a collision mesh to the renderer: as bytes, with three of these for each
 * triangle. */
#pragma once

#include "model/base/color.h"
#include "model/geometry/space.h"

typedef struct {
    vec3s position;
    ScRgba color;
} ScCollisionVertex;
