/* Tells a point that is inside other geometry, or under the ground, from one that is only shaded.
 */
#pragma once

#include "editor/bake/final/tracer.h"

/* `origin` lies just off a surface with the unit `normal`. */
bool sc_is_buried(ScTracer *tracer, vec3s origin, vec3s normal);
