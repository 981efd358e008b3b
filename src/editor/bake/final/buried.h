/* Tells a point that is inside other geometry, or under the ground, from one that is only shaded.
 */
#pragma once

#include "editor/bake/final/tracer.h"

bool sc_is_wall(vec3s normal);

/* `origin` lies just off a surface with the unit `normal`. */
bool sc_is_buried(ScTracer *tracer, vec3s origin, vec3s normal);

typedef enum {
    SC_ENCLOSURE_ROOM,   /* or the open air */
    SC_ENCLOSURE_CRACK,  /* too narrow for a room */
    SC_ENCLOSURE_INSIDE, /* narrow and bounded by back faces, as where solids overlap */
} ScEnclosure;

/* What lies in front of a point, going by the first surfaces that rays from it meet. */
ScEnclosure sc_enclosure_in_front(ScTracer *tracer, vec3s origin, vec3s normal);
