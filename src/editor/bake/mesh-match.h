/* Finds what two versions of a mesh have in common, so that a small change to a large mesh costs
 * few rays. */
#pragma once

#include "model/records/mesh.h"

#define SC_NO_MATCH UINT32_MAX

/* For each vertex of `now`, one of `was` with the same position and normal, or SC_NO_MATCH.
 * `changed` is set to the box around the triangles that only one of the two has. */
uint32_t *sc_mesh_match(const ScMesh *was, const ScMesh *now, ScBounds *changed);
/* The same with the vertices that have no match filled in, as far as that is quick: each gets the
 * one that it was before it moved, or else a near one that faces its way. `matches` may be NULL. */
uint32_t *sc_mesh_sources(const ScMesh *was, const ScMesh *now, const uint32_t *matches);
