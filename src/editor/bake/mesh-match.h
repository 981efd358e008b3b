/* Finds what two versions of a mesh have in common, so that a small change to a large mesh costs
 * few rays. */
#pragma once

#include "model/records/mesh.h"

#define SC_NO_MATCH UINT32_MAX

/* For each vertex of `now`, one of `was` with the same position and normal, or SC_NO_MATCH.
 * `changed` is set to the box around the triangles that only one of the two has. */
uint32_t *sc_mesh_match(const ScMesh *was, const ScMesh *now, ScBounds *changed);
