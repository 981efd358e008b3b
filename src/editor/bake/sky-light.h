/* Directional light in a level that has sky faces, and the light of domes. */
#pragma once

#include "editor/spatial/ray-scene.h"
#include "model/level/level.h"

/* A dome is this many suns: one at its top, and four rings. */
#define SC_DOME_SUNS 65

/* The triangles of the tiles and brushes that are `sky`; NULL if there are none. */
ScRayScene *sc_sky_faces_new(const ScLevel *level);

/* Whether light from far away comes along the ray: if the first thing that it meets is a sky face,
 * or, where `sky_faces` is NULL, if it meets nothing. */
bool sc_sky_is_seen(const ScRayScene *sky_faces, const ScRayScene *scene, ScRay ray);

/* Writes the SC_DOME_SUNS directions of the dome whose top is the unit `axis`. */
void sc_dome_directions(vec3s axis, vec3s *directions);
